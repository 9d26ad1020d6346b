% Permutation test and Welch's t for two diets
a = [23.1 25.4 21.9 27.2 24.8 26.3 22.7 25.9];
b = [22.03 20.41 23.87 21.19 24.05 19.66 22.52];
na = numel(a);
nb = numel(b);
pooled = [a b];
observed = mean(a) - mean(b);
va = var(a) / na;
vb = var(b) / nb;
tWelch = observed / sqrt(va + vb);
df = (va + vb)^2 / (va^2 / (na - 1) + vb^2 / (nb - 1));
pWelch = betainc(df / (df + tWelch^2), df / 2, 0.5);
nPerm = 300;
null = zeros(nPerm, 1);
for k = 1:nPerm
    order = randperm(na + nb);
    mixed = pooled(order);
    null(k) = mean(mixed(1:na)) - mean(mixed(na+1:end));
end
extreme = sum(abs(null) >= abs(observed) - 1e-9);
sp = sqrt(((na - 1) * var(a) + (nb - 1) * var(b)) / (na + nb - 2));
cohen = observed / sp;
fprintf('Difference %.3f, d = %.3f\n', observed, cohen);
fprintf('Welch t(%.1f) = %.3f, p = %.4f\n', df, tWelch, pWelch);
fprintf('Permutation p = %.4f\n', (extreme + 1) / (nPerm + 1));
