% Three blobs, clustered by Lloyd's method
m = 30;
X = [randn(m, 2); randn(m, 2) + 3; randn(m, 2) * 0.7 + repmat([4 -2], m, 1)];
K = 3;
[labels, C, sse] = lloyd(X, K, 50);
counts = zeros(1, K);
for k = 1:K
    counts(k) = sum(labels == k);
end
explained = 1 - sse / sum(sum((X - mean(X)).^2));
fprintf('Explained %.4f, largest cluster %d\n', explained, max(counts));
