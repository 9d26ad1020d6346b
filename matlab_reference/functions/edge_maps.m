function E = edge_maps(images)
% Ours: how steeply each image brightens in each of eight directions.
%   images  n x rows x cols      E  8n x (rows - 2) x (cols - 2), one direction after another
gx = images(:, 2:end - 1, 3:end) - images(:, 2:end - 1, 1:end - 2);
gy = images(:, 3:end, 2:end - 1) - images(:, 1:end - 2, 2:end - 1);
weight = 1 ./ (gx .^ 2 + gy .^ 2 + 1e-12);
% The cube of a slope over its squared length is length * cos(angle) ^ 3: an edge counts mostly for one direction.
slopes = [gx .* gx .* gx .* weight; gy .* gy .* gy .* weight; ...
    (gx + gy) .^ 2 .* (gx + gy) .* weight / sqrt(8); (gx - gy) .^ 2 .* (gx - gy) .* weight / sqrt(8)];
E = max([slopes; -slopes], 0);
end
