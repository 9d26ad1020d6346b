% Ridge logistic regression by Newton's method
n = 80;
d = 3;
raw = randn(n, d) .* [1 10 0.2] + [0 50 1];
mu = mean(raw);
sd = std(raw);
X = [ones(n, 1), (raw - mu) ./ sd];
sigmoid = @(a) 1 ./ (1 + exp(-a));
wTrue = [0.6; 1.5; -1; 0];
y = double(rand(n, 1) < sigmoid(X * wTrue));
lambda = 0.5;
Lam = lambda * eye(d + 1);
Lam(1, 1) = 0;
w = zeros(d + 1, 1);
for it = 1:25
    p = sigmoid(X * w);
    grad = X' * (p - y) + Lam * w;
    W = diag(p .* (1 - p));
    Hess = X' * W * X + Lam;
    dw = Hess \ grad;
    w = w - dw;
    if max(abs(dw)) < 1e-6
        fprintf('Converged in %d steps\n', it);
        break;
    end
end
se = sqrt(diag(inv(Hess)));
zscores = w ./ se;
pvals = erfc(abs(zscores) / sqrt(2));
pred = sigmoid(X * w) > 0.5;
confusion = [sum(~pred & ~y), sum(pred & ~y); sum(~pred & y), sum(pred & y)];
accuracy = trace(confusion) / n;
fprintf('Accuracy %.1f%%, smallest p %.2e\n', 100 * accuracy, min(pvals));
