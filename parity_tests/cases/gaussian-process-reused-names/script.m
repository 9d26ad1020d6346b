% Gaussian-process regression with a grid search on the length scale
xs = [-3.6 -2.9 -1.7 -1.1 -0.2 0.6 1.4 2.3 2.8 3.7]';
ys = [0.42 -0.21 -1.03 -0.85 -0.16 0.61 0.95 0.78 0.29 -0.55]';
n = numel(xs);
kern = @(a, b, ell) exp(-0.5 * (a - b').^2 / ell^2);
noiseVar = 0.01;
ells = logspace(-0.5, 0.6, 8);
evidence = zeros(size(ells));
for i = 1:numel(ells)
    K = kern(xs, xs, ells(i)) + noiseVar * eye(n);
    L = chol(K, 'lower');
    alpha = L' \ (L \ ys);
    fitTerm = -0.5 * ys' * alpha;
    sizeTerm = -sum(log(diag(L)));
    evidence(i) = fitTerm + sizeTerm - n / 2 * log(2 * pi);
end
[top, where] = max(evidence);
ell = ells(where);
xq = linspace(-4, 4, 21)';
Kbest = kern(xs, xs, ell) + noiseVar * eye(n);
Kq = kern(xq, xs, ell);
postMean = Kq * (Kbest \ ys);
postVar = 1 - sum(Kq .* (Kbest \ Kq')', 2);
upperBand = postMean + 2 * sqrt(postVar);
fprintf('Length scale %.3f, evidence %.4f, highest bound %.4f\n', ell, top, max(upperBand));
plot(xq, postMean, xq, upperBand, '--');
