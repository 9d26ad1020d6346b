% Brusselator with an embedded Heun-Euler pair
a = 1; b = 2.6;
f = @(y) [a + y(1)^2*y(2) - (b + 1)*y(1); b*y(1) - y(1)^2*y(2)];
t = 0; tEnd = 7;
y = [1.2; 2.5];
h = 0.05;
tol = 4e-3;
ts = t; ys = y';
rejected = 0;
while t < tEnd - 1e-9
    h = min(h, tEnd - t);
    k1 = f(y);
    k2 = f(y + h*k1);
    err = norm(h/2 * (k2 - k1), inf);
    if err > tol
        rejected = rejected + 1;
        h = 0.9 * h * sqrt(tol / err);
        continue
    end
    y = y + h/2 * (k1 + k2);
    t = t + h;
    ts(end+1, 1) = t;
    ys(end+1, :) = y';
    h = h * min(2, 0.95 * sqrt(tol / err));
end
peak = max(ys(:, 1));
fprintf('%d steps, %d rejected, peak %.4f\n', numel(ts) - 1, rejected, peak);
plot(ts, ys);
