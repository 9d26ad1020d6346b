function [y, D] = nearest_neighbour(gallery, labels, Y)
% Gives each row of Y the label of the nearest row of gallery.
%   gallery  g x k      labels  g x 1      Y  n x k
%   y  n x 1      D  c x n, the squared distance to each class's nearest member
classes = unique(labels);
distances = squared_distances(gallery, Y, sum(Y .^ 2, 2)');
D = zeros(numel(classes), size(Y, 1));
for j = 1:numel(classes)
    D(j, :) = min(distances(labels == classes(j), :), [], 1);
end
[~, nearest] = min(D, [], 1);
y = classes(nearest);
end
