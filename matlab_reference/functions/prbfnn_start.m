function start = prbfnn_start(X, y, draws, options)
% Ours: where the rules start: with one for each class if there are that many, and the others far from those.
%   X, y, options  as in prbfnn_fit      draws  rules x 1 in [0, 1), such as rand(rules, 1)      start  as from fcm_start
[Z, ~, ~, W] = prbfnn_inputs(X, y, options);
C = [Z, Z * W];
members = double(unique(y) == y');
if numel(draws) >= size(members, 1)
    V = members * C ./ sum(members, 2);
else
    V = C(floor(draws(1) * numel(y)) + 1, :);
end
start = fcm_start(C, V, draws);
end
