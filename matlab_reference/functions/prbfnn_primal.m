function A = prbfnn_primal(model)
% Ours: the coefficients of the polynomials, from a network in dual form. With them it needs no training row.
%   model  from prbfnn_fit, in dual form      A  (rules * terms) x c
P = polynomial_terms(model.Z, model.degree);
terms = size(P, 2);
A = zeros(size(model.U, 1) * terms, size(model.A, 2));
for i = 1:size(model.U, 1)
    A((i - 1) * terms + 1:i * terms, :) = P' * (model.U(i, :)' .* model.A);
end
end
