function A = gradient_descent(H, B, rate, momentum, epochs)
% Ours: batch gradient descent with momentum, from zero, on a loss whose gradient is H * A - B.
%   H  p x p, positive semi-definite      B, A  p x c      rate  in (0, 2)      momentum  in [0, 1)
step = rate / norm(H, 'fro');  % no eigenvalue exceeds this norm, so any rate below 2 is stable
% Along an eigenvector of H, every column descends alike: one number for each gives the same iterates.
by_eigenvectors = epochs * size(B, 2) > 8 * size(B, 1);
if by_eigenvectors
    [V, lam] = eig_descend(H);
    A = zeros(size(lam));
else
    A = zeros(size(B));
end
change = zeros(size(A));
for epoch = 1:epochs
    if by_eigenvectors
        slope = lam .* A - 1;
    else
        slope = H * A - B;
    end
    [A, change] = momentum_step(A, change, slope, step, momentum);
end
if by_eigenvectors
    A = V * (A .* (V' * B));
end
end
