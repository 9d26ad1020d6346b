function small = resample_images(images, h, w, shift)
% Smooths and resamples a stack of images.
%   images  n x rows x cols      shift  1 x 2, shares of the height and the width      small  n x h x w
[n, nrows, ncols] = size(images);
A = gaussian_weights(nrows, h, shift(1));
B = gaussian_weights(ncols, w, shift(2));
narrow = reshape(reshape(images, [], ncols) * B', n, nrows, w);
small = permute(reshape(A * reshape(permute(narrow, [2 1 3]), nrows, []), h, n, w), [2 1 3]);
end
