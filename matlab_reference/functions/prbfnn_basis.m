function Phi = prbfnn_basis(model, Z, U)
% Ours: what the network's coefficients multiply. In primal form, every rule's membership times every polynomial term.
% In dual form, the inner products of those with the training rows' own, which need no term written out.
%   Z  n x d, scaled inputs      U  rules x n, their memberships      Phi  n x size(model.A, 1)
if model.dual
    Phi = (1 + Z * model.Z') .^ model.degree .* (U' * model.U);
else
    Phi = rule_terms(Z, U, model.degree);
end
end
