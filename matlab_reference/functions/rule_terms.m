function Phi = rule_terms(Z, U, degree)
% Each rule's membership times each term of its polynomial. The network's outputs are Phi times its coefficients.
%   Z  n x d, inputs      U  rules x n, their memberships      degree  0, 1 or 2      Phi  n x (rules * terms)
P = polynomial_terms(Z, degree);
Phi = reshape(permute(U, [2 3 1]) .* P, size(Z, 1), []);
end
