function [coeff, score, latent, tsquared, explained] = pca(X)
% Stands in for the Statistics Toolbox's pca, with its default options.
%   X  n x p, one observation a row, n >= 2      k = min(n - 1, p) components are kept
%   coeff  p x k, each column's largest entry positive      score  n x k      latent  k x 1, descending
%   tsquared  n x 1, Hotelling's statistic                   explained  k x 1, percent of the variance
[n, p] = size(X);
k = min(n - 1, p);
Xc = X - mean(X, 1);
[~, S, V] = svd(Xc, 'econ');
latent = diag(S(1:k, 1:k)) .^ 2 / (n - 1);
% Entries that tie up to rounding count as equal, so that the first wins on every machine.
[~, lead] = max(abs(V(:, 1:k)) >= (1 - 1e-9) * max(abs(V(:, 1:k)), [], 1), [], 1);
coeff = V(:, 1:k) .* sign(V(sub2ind(size(V), lead, 1:k)));
score = Xc * coeff;
q = sum(latent > max(n - 1, p) * eps * latent(1));  % components without variance have no standard score
tsquared = sum(score(:, 1:q) .^ 2 ./ reshape(latent(1:q), 1, q), 2);
explained = 100 * latent / sum(latent);
end
