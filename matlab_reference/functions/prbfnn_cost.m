function cost = prbfnn_cost(particle, folds, options)
% Ours: the cross-validated cost of a learning rate, a momentum and a fuzzifier.
%   particle  those three numbers      options  the rest of prbfnn_fit's
%   folds  a cell of structs: X, y and start to train on, X_held and y_held to score
options.rate = particle(1);
options.momentum = particle(2);
options.m = particle(3);
costs = zeros(numel(folds), 1);
for i = 1:numel(folds)
    model = prbfnn_fit(folds{i}.X, folds{i}.y, folds{i}.start, options);
    [y, Y] = prbfnn_predict(model, folds{i}.X_held);
    merged = 1 - model.distinct / size(model.V, 1);  % keeps the swarm from fuzzifiers that collapse the rules
    costs(i) = held_out_cost(y, Y, folds{i}.y_held, model.classes) + merged;
end
cost = mean(costs);
end
