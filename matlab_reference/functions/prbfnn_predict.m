function [y, Y] = prbfnn_predict(model, X)
% Ours: the network's output for each class, and the class whose output is largest.
%   model  from prbfnn_fit      X  n x d      y  n x 1      Y  n x c
Z = (X - model.mu) ./ model.s;
C = [Z, Z * model.W];
U = fcm_memberships(squared_distances(model.V, C, sum(C .^ 2, 2)'), model.m);
Y = prbfnn_basis(model, Z, U) * model.A;
[~, best] = max(Y, [], 2);
y = model.classes(best);
end
