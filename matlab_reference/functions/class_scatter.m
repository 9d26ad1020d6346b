function [Sw, Sb, M, mu] = class_scatter(X, y, classes)
% The scatter of the rows within their classes and between them. Sw + Sb is the total scatter.
%   X  n x d      y  n x 1, labels      classes  c x 1, each label once
%   Sw, Sb  d x d      M  c x d, class means      mu  1 x d, the mean of all rows
[n, d] = size(X);
c = numel(classes);
M = zeros(c, d);
counts = zeros(c, 1);
Sw = zeros(d, d);
for j = 1:c
    Xj = X(y == classes(j), :);
    counts(j) = size(Xj, 1);
    [M(j, :), S] = scatter_matrix(Xj);
    Sw = Sw + S;
end
mu = M(1, :) + counts' * (M - M(1, :)) / n;  % exact in a constant column
B = sqrt(counts) .* (M - mu);
Sb = B' * B;
end
