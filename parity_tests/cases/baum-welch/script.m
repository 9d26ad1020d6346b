% Re-estimate a two-state HMM from one sequence
obs = [1 1 2 1 3 3 3 2 3 1 1 1 2 3 3 2 1 1 3 3];
A = [0.7 0.3; 0.4 0.6];
B = [0.5 0.3 0.2; 0.15 0.35 0.5];
p0 = [0.6; 0.4];
T = numel(obs);
nIter = 5;
LL = zeros(1, nIter);
for iter = 1:nIter
    [alpha, beta, c] = fwdback(obs, A, B, p0);
    LL(iter) = sum(log(c));
    gamma = alpha .* beta;
    xi = zeros(2);
    for t = 1:T-1
        xi = xi + A .* (alpha(:, t) * (B(:, obs(t+1)) .* beta(:, t+1))') / c(t+1);
    end
    p0 = gamma(:, 1);
    A = bsxfun(@rdivide, xi, sum(xi, 2));
    for s = 1:3
        B(:, s) = sum(gamma(:, obs == s), 2) ./ sum(gamma, 2);
    end
end
gainLL = LL(end) - LL(1);
fprintf('Log-likelihood %.5f, up by %.5f\n', LL(end), gainLL);
