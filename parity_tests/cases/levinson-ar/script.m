% Autoregressive model by Levinson-Durbin, order by AIC
N = 256;
x = filter(1, [1 -1.2 0.7 -0.1], randn(1, N));
x = x - mean(x);
maxOrder = 6;
r = zeros(1, maxOrder + 1);
for lag = 0:maxOrder
    r(lag+1) = sum(x(1:N-lag) .* x(1+lag:N)) / N;
end
a = 1;
E = r(1);
aic = zeros(1, maxOrder);
refl = zeros(1, maxOrder);
models = cell(1, maxOrder);
for m = 1:maxOrder
    k = -(a * r(m+1:-1:2)') / E;
    a = [a 0] + k * [0 fliplr(a)];
    E = E * (1 - k^2);
    refl(m) = k;
    models{m} = a;
    aic(m) = N * log(E) + 2 * m;
end
[~, order] = min(aic);
best = models{order};
radius = max(abs(roots(best)));
resid = filter(best, 1, x);
spec = var(resid) ./ abs(fft(best, 64)).^2;
fprintf('Order %d, pole radius %.4f, peak %.3f\n', order, radius, max(spec));
stem(refl);
