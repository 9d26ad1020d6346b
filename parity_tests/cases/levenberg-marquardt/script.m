% Fit a damped oscillation
t = linspace(0, 4, 30)';
pTrue = [2; 0.7; 3];
y = decay(pTrue, t) + 0.03 * randn(size(t));
p = [0.3; 2.5; 1.2];
damping = 1e-3;
[yhat, J] = decay(p, t);
cost = sum((y - yhat).^2);
for iter = 1:60
    A = J' * J;
    g = J' * (y - yhat);
    step = (A + damping * diag(diag(A))) \ g;
    trial = p + step;
    trialCost = sum((y - decay(trial, t)).^2);
    if trialCost < cost
        drop = cost - trialCost;
        p = trial;
        cost = trialCost;
        [yhat, J] = decay(p, t);
        damping = damping / 10;
        if drop < 1e-5, break, end
    else
        damping = damping * 10;
    end
end
sigma2 = cost / (numel(t) - numel(p));
stdErr = sqrt(sigma2 * diag(inv(J' * J)));
for k = 1:3
    fprintf('%.5f +- %.5f\n', p(k), stdErr(k));
end

function [f, J] = decay(p, t)
env = exp(-p(2) * t);
f = p(1) * env .* cos(p(3) * t);
J = [env .* cos(p(3) * t), -t .* f, -p(1) * t .* env .* sin(p(3) * t)];
end
