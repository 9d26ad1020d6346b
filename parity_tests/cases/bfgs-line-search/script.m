% BFGS with backtracking on a smooth, convex bowl
x = [1.5; -1; 0.5];
H = eye(3);
[fx, g] = bowl(x);
hist = fx;
iter = 0;
while norm(g) > 1e-4 && iter < 50
    p = -H * g;
    alpha = 1;
    while bowl(x + alpha*p) > fx + 1e-4 * alpha * (g' * p)
        alpha = alpha / 2;
    end
    s = alpha * p;
    x = x + s;
    [fx, gnew] = bowl(x);
    y = gnew - g;
    g = gnew;
    rho = 1 / (y' * s);
    V = eye(3) - rho * s * y';
    H = V * H * V' + rho * (s * s');
    hist = [hist; fx];
    iter = iter + 1;
end
fprintf('Minimum %.6f after %d iterations\n', fx, iter);
fprintf('%.4f\n', x);
