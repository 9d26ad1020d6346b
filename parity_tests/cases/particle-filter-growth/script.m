% Bootstrap particle filter on the nonlinear growth model
T = 20;
Np = 60;
q = 2; r = 1;
f = @(x, t) 0.5*x + 25*x ./ (1 + x.^2) + 8*cos(1.2*t);
xt = 0.1;
truth = zeros(1, T);
y = zeros(1, T);
for t = 1:T
    xt = f(xt, t) + sqrt(q) * randn;
    truth(t) = xt;
    y(t) = xt^2 / 20 + sqrt(r) * randn;
end
particles = 2 * randn(1, Np);
est = zeros(1, T);
ess = zeros(1, T);
for t = 1:T
    particles = f(particles, t) + sqrt(q) * randn(1, Np);
    logw = -0.5 * (y(t) - particles.^2 / 20).^2 / r;
    w = exp(logw - max(logw));
    w = w / sum(w);
    est(t) = sum(w .* particles);
    ess(t) = 1 / sum(w.^2);
    keep = systematic(w);
    particles = particles(keep);
end
rmse = sqrt(mean((est - truth).^2));
fprintf('RMSE %.3f, mean ESS %.1f\n', rmse, mean(ess));
