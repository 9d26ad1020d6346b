function [V, lam] = eig_descend(S)
% The eigenpairs of a symmetric positive semi-definite matrix, largest first.
%   S  d x d      V  d x d, orthonormal columns with MATLAB's signs      lam  d x 1, never negative
[Q, D] = eig((S + S') / 2);  % eig sorts, and stays real, only for a matrix that equals its transpose
V = orient_columns(Q(:, end:-1:1));
ascending = diag(D);
lam = max(ascending(end:-1:1), 0);
end
