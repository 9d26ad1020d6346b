% Fill the gaps in a tide record three ways and score each
t = 0:0.5:18;
truth = 1.4*sin(2*pi*t/12.42) + 0.35*cos(2*pi*t/6.1 + 0.4);
level = truth;
level([2 9 10 11 20 27 28 36]) = NaN;
missing = isnan(level);
tk = t(~missing);
yk = level(~missing);
methods = {'linear', 'spline', 'pchip'};
err = zeros(1, numel(methods));
filled = zeros(numel(methods), numel(t));
for m = 1:numel(methods)
    guess = interp1(tk, yk, t(missing), methods{m});
    row = level;
    row(missing) = guess;
    filled(m, :) = row;
    err(m) = sqrt(mean((guess - truth(missing)).^2));
end
[bestErr, best] = min(err);
winner = methods{best};
rate = gradient(filled(best, :), 0.5);
volume = cumtrapz(t, filled(best, :));
fprintf('%s wins with %.5f\n', winner, bestErr);
fprintf('Fastest rise %.4f, net %.4f\n', max(rate), volume(end));
plot(t, filled(best, :), '-', tk, yk, 'o');
