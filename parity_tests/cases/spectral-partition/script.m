% Split two noisy rings with the normalised Laplacian
n = 18;
theta = 2 * pi * (0:n-1)' / n;
inner = 0.6 * [cos(theta) sin(theta)];
outer = 2.2 * [cos(theta + 0.1) sin(theta + 0.1)];
X = [inner; outer] + 0.05 * randn(2*n, 2);
truth = [ones(n, 1); 2 * ones(n, 1)];
sigma = 0.6;
W = zeros(2*n);
for i = 1:2*n
    for j = 1:2*n
        W(i, j) = exp(-norm(X(i, :) - X(j, :))^2 / (2 * sigma^2));
    end
end
W = W - diag(diag(W));
deg = sum(W, 2);
L = eye(2*n) - W ./ sqrt(deg * deg');
[vecs, vals] = eig((L + L') / 2);
vals = diag(vals);
fiedler = vecs(:, 2) ./ sqrt(deg);
if fiedler(1) > 0
    fiedler = -fiedler;
end
group = 1 + (fiedler > 0);
cut = sum(sum(W(group == 1, group == 2)));
ncut = cut / sum(deg(group == 1)) + cut / sum(deg(group == 2));
agreement = mean(group == truth);
fprintf('Gap %.5f, normalised cut %.5f, agreement %.2f\n', vals(3) - vals(2), ncut, agreement);
scatter(X(:, 1), X(:, 2), 20, group);
