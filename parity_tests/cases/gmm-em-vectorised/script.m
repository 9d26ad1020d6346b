% EM for a mixture of two Gaussians on the line
n1 = 70; n2 = 50;
x = [-1.5 + 0.7*randn(n1, 1); 2 + 1.1*randn(n2, 1)];
n = numel(x);
K = 2;
mu = [-0.5 0.5];
s2 = [1 1];
w = [0.5 0.5];
llh = [];
for iter = 1:100
    dens = zeros(n, K);
    for k = 1:K
        dens(:, k) = w(k) * exp(-(x - mu(k)).^2 / (2*s2(k))) / sqrt(2*pi*s2(k));
    end
    total = sum(dens, 2);
    resp = dens ./ repmat(total, 1, K);
    llh(end+1) = sum(log(total));
    Nk = sum(resp, 1);
    for k = 1:K
        mu(k) = resp(:, k)' * x / Nk(k);
        s2(k) = resp(:, k)' * (x - mu(k)).^2 / Nk(k);
    end
    w = Nk / n;
    if iter > 1 && abs(llh(end) - llh(end-1)) < 1e-4
        break
    end
end
bic = -2*llh(end) + (3*K - 1) * log(n);
fprintf('%d iterations, BIC %.3f\n', iter, bic);
