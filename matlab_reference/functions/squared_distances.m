function D = squared_distances(V, X, xx)
% The squared distance from each row of V to each row of X. Fastest when both lie about the origin.
%   V  c x d      X  n x d      xx  1 x n, sum(X .^ 2, 2)', which a loop need compute only once      D  c x n
D = (-2 * V) * X' + sum(V .^ 2, 2) + xx;
% That sum cancels for a point close to a centre: take those differences directly.
close_by = min(D, [], 1) <= 1e-4 * xx;
if any(close_by)
    Xn = X(close_by, :);
    for i = 1:size(V, 1)
        D(i, close_by) = sum((Xn - V(i, :)) .^ 2, 2)';
    end
end
end
