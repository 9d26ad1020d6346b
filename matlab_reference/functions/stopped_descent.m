function [A, best_epoch] = stopped_descent(H, B, T, dual, rate, momentum, epochs)
% Ours: gradient_descent, stopped where the error on unseen rows promises to be least. That error is
% estimated every tenth epoch by generalised cross-validation: the training error over (1 - degrees of freedom / rows) ^ 2.
%   H, B, rate, momentum, A  as in gradient_descent      epochs  at most this many, and at least 10
%   T  n x c, the targets      dual  true for H = Phi * Phi' and B = T; false for H = Phi' * Phi and B = Phi' * T
step = rate / norm(H, 'fro');
[V, lam] = eig_descend(H);
along = V' * B;
energy = sum(along .^ 2, 2);
if dual
    energy = energy .* lam;
end
total = norm(T, 'fro') ^ 2;
a = zeros(size(lam));
change = zeros(size(lam));
least = Inf;
for epoch = 1:epochs
    [a, change] = momentum_step(a, change, lam .* a - 1, step, momentum);
    if mod(epoch, 10) == 0
        residual = total - sum(energy .* a .* (2 - lam .* a));
        estimate = (residual + 1e-6 * total) / max(1 - sum(lam .* a) / size(T, 1), 0.02) ^ 2;
        if estimate < 0.9999 * least  % a gain, and not the rounding of a descent that has ended
            least = estimate;
            best = a;
            best_epoch = epoch;
        end
    end
end
A = V * (best .* along);
end
