function y = nearest(x)
% nearest([1.2 3.4 2.9])
y = round(x);
end
