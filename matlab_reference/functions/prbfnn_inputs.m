function [Z, mu, s, W] = prbfnn_inputs(X, y, options)
% Ours: the network's scaled inputs Z, and the discriminant axes W of Z. The rules are clusters of [Z, Z * W]: with
% those axes counted twice, the clusters follow the classes, and not the columns that say nothing about them.
%   X, y, options  as in prbfnn_fit      Z  n x d, (X - mu) ./ s      W  d x k, with no columns without a focus
d = size(X, 2);
if options.standardize
    [mu, s] = column_scale(X);
    s = s * sqrt(d);  % rows of about unit length, so that no degree outweighs the others
else
    mu = zeros(1, d);
    s = ones(1, d);
end
Z = (X - mu) ./ s;
W = zeros(d, 0);
if isfield(options, 'focus') && options.focus
    fisher = lda_fit(Z, y, Inf, 0.2);
    W = fisher.W .* (fisher.lam ./ (1 + fisher.lam))';  % the share of each axis's scatter that lies between classes
    Zc = Z - fisher.mu;
    W = W * options.focus * norm(Zc, 'fro') / (norm(Zc * W, 'fro') + 1e-12);
end
end
