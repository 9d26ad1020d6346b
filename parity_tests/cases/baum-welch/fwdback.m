function [alpha, beta, c] = fwdback(obs, A, B, p0)
T = numel(obs);
alpha = zeros(2, T);
beta = ones(2, T);
c = zeros(1, T);
for t = 1:T
    if t == 1
        a = p0 .* B(:, obs(1));
    else
        a = (A' * alpha(:, t-1)) .* B(:, obs(t));
    end
    c(t) = sum(a);
    alpha(:, t) = a / c(t);
end
for t = T-1:-1:1
    beta(:, t) = A * (B(:, obs(t+1)) .* beta(:, t+1)) / c(t+1);
end
end
