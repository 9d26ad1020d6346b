function [V, lam] = eig_descend(S)
% The eigenpairs of a symmetric positive semi-definite matrix, largest first.
%   S  d x d      V  d x d, orthonormal columns      lam  d x 1, never negative
[Q, D] = eig((S + S') / 2);  % exactly symmetric, or eig takes its unordered, complex route
V = fliplr(Q);
lam = max(flipud(diag(D)), 0);
end
