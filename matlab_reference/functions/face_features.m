function [S, shape] = face_features(images, shifts)
% Ours: describes each face by a small grey picture and by its edges in about 8 x 8 cells, whatever the image's size.
%   images  n x rows x cols, double      shifts  copies x 2, how far to move each copy; [0 0] for the face itself
%   S  (n * copies) x features, one copy after another      shape  1 x 2, of the picture that starts each row
n = size(images, 1);
[levels, cells] = face_levels(images);
shape = 4 * cells;
E = edge_maps(log(levels + 0.05));  % light multiplies, so in the logarithm an edge is as steep in shadow as in light
S = [];
for j = 1:size(shifts, 1)
    grey = reshape(permute(resample_images(levels, shape(1), shape(2), shifts(j, :)), [1 3 2]), n, []);
    edges = reshape(sqrt(resample_images(E, cells(1), cells(2), shifts(j, :)) + 1e-4), n, []);
    S = [S; 0.2 * normalize_faces(grey), normalize_faces(edges)];
end
end
