function cost = held_out_cost(y, Y, truth, classes)
% How badly a network does on rows that it was not trained on.
%   y, truth  n x 1, the labels that it gave and the right ones      Y  n x c, its outputs      classes  c x 1
% Supplied: the share of errors alone is flat over most of the range, so the squared error gives the swarm a slope.
squared_error = mean(sum((Y - (truth == classes')) .^ 2, 2));
cost = mean(y ~= truth) + 0.1 * min(squared_error, 1);
end
