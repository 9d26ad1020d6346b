% Remove salt noise, then measure the bright regions
img = zeros(14, 16);
img(1:5, 2:6) = 0.8;
img(8:13, 9:15) = 0.7;
img = img + 0.1 * rand(size(img));
salt = rand(size(img)) < 0.06;
img(salt) = 1;
[h, w] = size(img);
padded = img([1 1:h h], [1 1:w w]);
clean = zeros(h, w);
for r = 1:h
    for c = 1:w
        patch = padded(r:r+2, c:c+2);
        clean(r, c) = median(patch(:));
    end
end
bw = clean > 0.5;
labels = zeros(h, w);
count = 0;
for seed = find(bw)'
    if labels(seed), continue; end
    count = count + 1;
    region = false(h, w);
    region(seed) = true;
    grown = true;
    while grown
        wider = conv2(double(region), [0 1 0; 1 1 1; 0 1 0], 'same') > 0 & bw;
        grown = nnz(wider) > nnz(region);
        region = wider;
    end
    labels(region) = count;
end
areas = arrayfun(@(k) nnz(labels == k), 1:count);
brightness = arrayfun(@(k) mean(clean(labels == k)), 1:count);
fprintf('%d regions, largest %d pixels, brightest %.4f\n', count, max(areas), max(brightness));
