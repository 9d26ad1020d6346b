function [y, Y] = paper_network_predict(model, X)
% The output of the paper's network for each class, and the class whose output is largest.
%   model  from paper_network_fit      X  n x d      y  n x 1      Y  n x c
Z = X / model.s;
U = fcm_memberships(squared_distances(model.V, Z, sum(Z .^ 2, 2)'), model.m);
% Supplied: the output is the sum of the rules' polynomials, each weighted by its membership.
Y = rule_terms(Z, U, model.degree) * model.A;
[~, best] = max(Y, [], 2);
y = model.classes(best);
end
