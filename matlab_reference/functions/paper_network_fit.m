function model = paper_network_fit(X, y, start, degree, particle, epochs)
% Trains the paper's polynomial RBF network: fuzzy c-means for the rules, back-propagation for their polynomials.
%   X  n x d      y  n x 1, labels      start  rules x n, the first memberships, such as rand(rules, n)
%   degree  0, 1 or 2: constant, linear or quadratic consequents      particle  learning rate, momentum and fuzzifier
rate = particle(1);
momentum = particle(2);
m = particle(3);
% Supplied: inputs of about unit length, so that no degree outweighs the others.
s = norm(X, 'fro') / sqrt(size(X, 1)) + realmin;
Z = X / s;
% The conditions of the rules (equation 8). Supplied: Bezdek's updates, until they settle or at most 30 times.
rules = fcm_fit(Z, start, m, 30, 1e-5);
% Their consequents (equations 9 to 11).
Phi = rule_terms(Z, rules.U, degree);
% Supplied: one output for each class, trained towards 1 for its own rows and 0 for the others.
classes = unique(y);
T = double(y == classes');
A = back_propagation(Phi, T, rate, momentum, epochs);
model = struct('classes', classes, 's', s, 'V', rules.V, 'm', m, 'degree', degree, 'A', A);
end
