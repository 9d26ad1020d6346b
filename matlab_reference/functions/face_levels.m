function [levels, cells] = face_levels(images)
% Ours: brings each face to grey levels in [0, 1] and to about 50 x 50 pixels, in its own proportions.
%   images  n x rows x cols, double      cells  1 x 2, a grid of about 8 x 8 cells, each of 6 x 6 pixels
%   levels  n x (6 * cells(1) + 2) x (6 * cells(2) + 2)
[~, nrows, ncols] = size(images);
cells = ceil(8 * sqrt([nrows / ncols, ncols / nrows]));
darkest = min(min(images, [], 3), [], 2);
contrast = max(max(images, [], 3), [], 2) - darkest;
levels = resample_images(images - darkest, 6 * cells(1) + 2, 6 * cells(2) + 2, [0 0]) ./ max(contrast, realmin);
end
