function R = even_edges(images)
% Ours: each edge's strength relative to the edges around it, so that dim parts count as much as bright ones.
%   images  n x rows x cols      R  8n x (rows - 2) x (cols - 2), as from edge_maps
[n, nrows, ncols] = size(images);
E = edge_maps(images);
around = smooth_images(reshape(sum(reshape(E, n, 8, nrows - 2, ncols - 2), 2), n, nrows - 2, ncols - 2), 6);
least = 0.25 * mean(mean(around, 3), 2) + 1e-3;  % or the noise in a flat region would become edges
R = E ./ repmat(around + least, 8, 1, 1);
end
