function model = pca_direct(X, keep)
% Principal components of the rows of X, from the smaller of the scatter and the Gram matrix.
%   X, keep, model  as in pca_fit
[n, d] = size(X);
if n > d
    [mu, S] = scatter_matrix(X);
else
    mu = mean(X, 1);
    Xc = X - mu;
    S = Xc * Xc';
end
[V, lam] = eig_descend(S);
k = count_components(lam, keep);
Y = [];
if lam(k) <= 1e-7 * lam(1)
    % Squaring X has cost the smallest axes half their digits or more; the SVD keeps them.
    [~, s, V] = svd(X - mu, 'econ');
    lam = diag(s) .^ 2;
    W = orient_columns(V(:, 1:k));
elseif n > d
    W = V(:, 1:k);
else
    E = ((V(:, 1:k) ./ sqrt(lam(1:k))')' * Xc)';
    W = orient_columns(E);
    Y = V(:, 1:k) .* sqrt(lam(1:k))' .* sign(sum(W .* E, 1));
end
model = struct('mu', mu, 'W', W, 'lam', lam(1:k) / (n - 1), 'total', trace(S) / (n - 1), 'Y', Y);
end
