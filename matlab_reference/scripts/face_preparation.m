% Reads grey face images into the columns of a matrix, and gives each the same brightness and contrast.
%   folder  holds 001.bmp, 002.bmp ...      S  N x M, the pixels as read      X  N x M, normalised

%% Reading
folder = fullfile(fileparts(fileparts(mfilename('fullpath'))), 'faces');
M = 25;
icol = 92;
irow = 112;
N = icol * irow;
S = [];
for i = 1:M
    % FIX(curly-quote): a string opens with a straight quote.
    % FIX(backslashes): a forward slash separates folders on every system.
    % FIX(line-break): inside brackets, a new line would start a second row.
    file = [folder '/' num2str(i, '%03g') '.bmp'];
    img = imread(file);
    assert(isequal(size(img), [irow icol]), '%s is not a grey image of %d rows and %d columns', file, irow, icol);
    % FIX(stray-size): the size N x 1 belongs in a comment, like this one.
    temp = reshape(img', N, 1);
    temp = double(temp);
    S = [S temp];
end

%% Normalising
X = zeros(N, M);
for i = 1:M
    temp = S(:, i);
    m = mean(temp);
    st = std(temp);
    % FIX(flat-image): an image of one shade has no spread, and becomes plain mid-grey.
    Z = (temp - m) / max(st, eps);
    X(:, i) = Z * 128 + 128;
end
disp('Mean of each image, before and after');
disp([mean(S); mean(X)]');
disp('Standard deviation of each image, before and after');
disp([std(S); std(X)]');

%% Faces before and after
% Every fifth image, side by side.
before = reshape(permute(reshape(S(:, 1:5:M), icol, irow, []), [2 1 3]), irow, []);
after = reshape(permute(reshape(X(:, 1:5:M), icol, irow, []), [2 1 3]), irow, []);

figure(1);
subplot(2, 1, 1);
imshow(before, [0 255]);
title('Faces as read');
subplot(2, 1, 2);
imshow(after, [0 255]);
title('Faces normalised');
