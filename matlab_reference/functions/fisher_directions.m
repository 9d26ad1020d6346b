function Z = fisher_directions(eigen, fisher, S)
% Ours: the network's inputs: each face's direction in Fisher space, seen from the middle of the class means.
% An unseen face lands nearer the middle than the training faces do, but in the same direction.
%   eigen, fisher  from fisherfaces_fit      S  n x pixels      Z  n x (c - 1), rows of nearly unit length
middle = mean(fisher.centres, 1);
Y = project(fisher, project(eigen, normalize_faces(S))) - middle;
radius2 = mean(sum((fisher.centres - middle) .^ 2, 2));
Z = Y ./ sqrt(sum(Y .^ 2, 2) + 0.01 * radius2 + realmin);  % a face near the middle has no clear direction, and stays short
end
