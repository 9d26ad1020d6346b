function [S, shape] = face_details(images, shifts)
% Ours: as face_features, with edges of two kinds: fine ones, which lighting hardly moves, and broad ones.
%   images, shifts, S, shape  as in face_features
n = size(images, 1);
[levels, cells] = face_levels(images);
shape = 4 * cells;
L = log(levels + 0.02);  % light multiplies, so in the logarithm it is a smooth term that can be taken away
F = even_edges(L - smooth_images(L, 2));
B = even_edges(L);
S = [];
for j = 1:size(shifts, 1)
    grey = reshape(permute(resample_images(levels, shape(1), shape(2), shifts(j, :)), [1 3 2]), n, []);
    fine = reshape((resample_images(F, cells(1), cells(2), shifts(j, :)) + 1e-4) .^ (1 / 3), n, []);
    broad = reshape((resample_images(B, cells(1), cells(2), shifts(j, :)) + 1e-4) .^ (1 / 3), n, []);
    S = [S; 0.1 * normalize_faces(grey), normalize_faces(fine), 0.5 * normalize_faces(broad)];
end
end
