function [W, lam] = lda_axes(Sw, Sb)
% The directions that maximise between-class over within-class scatter, best first.
%   Sw, Sb  d x d, Sw positive definite      W  d x d, W' * Sw * W = I      lam  d x 1, the ratios
s = sqrt(diag(Sw));
R = chol(Sw ./ (s * s'));  % on a unit diagonal, columns in very different units do not look singular
[V, lam] = eig_descend(R' \ (Sb ./ (s * s')) / R);
W = (R \ V) ./ s;
end
