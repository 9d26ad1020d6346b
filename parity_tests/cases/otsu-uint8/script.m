% Stretch a dull image and threshold it by Otsu's rule
[cols, rows] = meshgrid(1:24, 1:18);
scene = 90 + 35*exp(-((cols - 8).^2 + (rows - 7).^2) / 21) + 28*exp(-((cols - 18).^2 + (rows - 12).^2) / 13);
I = uint8(scene + 3*randn(size(scene)));
lo = double(min(I(:)));
hi = double(max(I(:)));
J = uint8(255 * ((double(I) - lo) / (hi - lo)).^0.8);
counts = accumarray(double(J(:)) + 1, 1, [256 1]);
p = counts / numel(J);
levels = (0:255)';
bestVar = 0;
thresh = 0;
for k = 1:255
    if counts(k) == 0, continue; end
    w0 = sum(p(1:k));
    m0 = sum(levels(1:k) .* p(1:k)) / w0;
    m1 = sum(levels(k+1:end) .* p(k+1:end)) / (1 - w0);
    between = w0 * (1 - w0) * (m0 - m1)^2;
    if between > bestVar
        bestVar = between;
        thresh = k - 1;
    end
end
mask = J > thresh;
area = sum(mask(:));
centroid = [mean(cols(mask)), mean(rows(mask))];
fprintf('Threshold %d, area %d, centre (%.2f, %.2f)\n', thresh, area, centroid);
