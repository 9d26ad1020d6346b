function costs = paper_network_costs(P, fold, degree, epochs)
% What the swarm minimises: for each particle, how badly its network does on faces that it has not seen.
%   P  particles x 3      degree, epochs  as in paper_network_fit      costs  particles x 1
%   fold  a struct: X, y and start to train on, X_held and y_held to score
costs = zeros(size(P, 1), 1);
for i = 1:size(P, 1)
    model = paper_network_fit(fold.X, fold.y, fold.start, degree, P(i, :), epochs);
    [y, Y] = paper_network_predict(model, fold.X_held);
    costs(i) = held_out_cost(y, Y, fold.y_held, model.classes);
end
end
