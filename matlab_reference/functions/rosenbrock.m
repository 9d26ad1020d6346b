function cost = rosenbrock(P)
% Rosenbrock's curved valley, the usual trial for a minimiser. Its least value is 0, where every coordinate is 1.
%   P  particles x d, d >= 2      cost  particles x 1
cost = sum(100 * (P(:, 2:end) - P(:, 1:end - 1) .^ 2) .^ 2 + (1 - P(:, 1:end - 1)) .^ 2, 2);
end
