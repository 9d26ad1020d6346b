function [model, converged] = pca_iterate(X, k, width, passes)
% A few principal components of a large matrix, by subspace iteration. Gives up early on a flat spectrum.
%   X  n x d      width  how many directions to carry, k < width <= min(n, d)      passes  at most this many
%   model  as from pca_fit, and right only if converged
[n, d] = size(X);
mu = mean(X, 1);
Xc = X - mu;
Y = cos((1:d)' .^ 2 * sqrt(2:width + 1));  % as good a start as random numbers, and the same every time
for t = 1:passes
    [Q, ~] = qr(Y, 0);
    Z = Xc * Q;
    Y = (Z' * Xc)';
    [R, lam] = eig_descend(Z' * Z);
    V = Q * R(:, 1:k);
    converged = norm(Y * R(:, 1:k) - V .* lam(1:k)', 'fro') < 1e-13 * lam(1) && lam(k) > 1e-5 * lam(1);
    % Each pass shrinks the error by about lam(width) / lam(k).
    hopeless = lam(width) >= 1e-13 ^ (1 / passes) * lam(k) || lam(k) <= 1e-5 * lam(1);
    if converged || (t > 2 && hopeless)
        break
    end
end
total = norm(Xc, 'fro') ^ 2 / (n - 1);
model = struct('mu', mu, 'W', orient_columns(V), 'lam', lam(1:k) / (n - 1), 'total', total, 'Y', []);
end
