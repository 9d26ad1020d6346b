function model = lda_fit(X, y, keep, shrinkage)
% Fisher's discriminant axes for c classes, scaled so that a class has unit variance along each.
%   X  n x d      y  n x 1, labels      shrinkage  in [0, 1]
%   keep  a count (at most c - 1 are kept), or below 1 a share of the eigenvalue sum
%   model.mu  1 x d      model.W  d x k      model.lam  k x 1, descending      model.total  the sum of all c - 1
%   model.classes  c x 1      model.centres  c x k, the projected class means
[n, d] = size(X);
classes = unique(y);
c = numel(classes);
if d > n
    % The axes lie in the span of the rows, where the scatter matrices are small.
    [span, Y] = pca_fit_project(X, 1 - 1e-12);
    [Sw, Sb, M, mu] = class_scatter(Y, y, classes);
else
    [Sw, Sb, M, mu] = class_scatter(X, y, classes);
end
[V, lam] = lda_axes(shrink_scatter(Sw, Sb, shrinkage, d), Sb, min(c - 1, size(Sw, 1)));
k = count_components(lam, keep);
if d > n
    W = orient_columns(span.W * V(:, 1:k)) * sqrt(max(n - c, 1));
    centres = (M - mu) * (span.W' * W);
    mu = span.mu;
else
    W = orient_columns(V(:, 1:k)) * sqrt(max(n - c, 1));
    centres = (M - mu) * W;
end
model = struct('mu', mu, 'W', W, 'lam', lam(1:k), 'total', sum(lam), 'classes', classes, 'centres', centres);
end
