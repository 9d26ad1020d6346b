% Edges of a synthetic image of a disc and a bar
n = 32;
[X, Y] = meshgrid(1:n, 1:n);
img = 0.2 + 0.6 * ((X - 12).^2 + (Y - 14).^2 < 49);
img(22:27, 8:28) = 0.9;
img = img + 0.02 * randn(n);
g = exp(-(-2:2).^2 / 2);
G = g' * g;
G = G / sum(G(:));
blurred = conv2(img, G, 'same');
Kx = [1 0 -1; 2 0 -2; 1 0 -1];
Gx = conv2(blurred, Kx, 'valid');
Gy = conv2(blurred, Kx', 'valid');
mag = sqrt(Gx.^2 + Gy.^2);
ang = atan2(Gy, Gx);
thr = mean(mag(:)) + std(mag(:));
edges = mag > thr;
nEdge = nnz(edges);
orient = zeros(1, 4);
for b = 1:4
    lo = -pi + (b-1) * pi/2;
    orient(b) = sum(mag(edges & ang > lo & ang <= lo + pi/2));
end
orient = orient / sum(orient);
fprintf('%d edge pixels; first quadrant holds %.3f\n', nEdge, orient(3));
imagesc(mag); colormap gray; axis image
