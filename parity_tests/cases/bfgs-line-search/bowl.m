function [f, g] = bowl(x)
A = [1 2 0; -1 0.5 1; 0 -2 -1.5; 0.7 0 0.4];
z = exp(A * x);
f = log(sum(z)) + 0.1 * (x' * x);
if nargout > 1
    g = A' * z / sum(z) + 0.2 * x;
end
end
