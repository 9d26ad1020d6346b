function [W, lam] = lda_axes(Sw, Sb, k)
% Fisher's k best axes: those along which Sb is largest relative to Sw.
%   Sw, Sb  d x d, Sw positive definite      W  d x k, W' * Sw * W = I      lam  k x 1, the ratios
s = sqrt(diag(Sw));
R = chol(Sw ./ (s * s'));  % on a unit diagonal, columns in very different units do not look singular
[V, ratios] = eig_descend(R' \ (Sb ./ (s * s')) / R);
W = (R \ V(:, 1:k)) ./ s;
lam = ratios(1:k);
end
