function y = doubled(x)
% doubled(3)
y = 2 * x;
end
