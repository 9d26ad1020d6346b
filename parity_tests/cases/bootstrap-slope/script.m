% Pairs bootstrap for a dose-response slope
dose = [0.5 1 1.5 2 3 4 5 6 8 10 12 15]';
resp = [2.1 2.9 3.1 4.4 5.2 7.3 7.9 10.4 12.1 16.2 17.5 23.8]';
n = length(dose);
coef = polyfit(dose, resp, 1);
fitted = polyval(coef, dose);
r2 = 1 - sum((resp - fitted).^2) / sum((resp - mean(resp)).^2);
B = 200;
slopes = zeros(B, 1);
for b = 1:B
    idx = randi(n, n, 1);
    xb = dose(idx);
    yb = resp(idx);
    c = [xb ones(n, 1)] \ yb;
    slopes(b) = c(1);
end
se = std(slopes);
bias = mean(slopes) - coef(1);
sorted = sort(slopes);
alpha = 0.05;
ciLow = sorted(round(B * alpha / 2));
ciHigh = sorted(round(B * (1 - alpha / 2)));
fprintf('slope %.4f (R2 %.4f)\n', coef(1), r2);
fprintf('se %.4f, bias %.4f\n', se, bias);
fprintf('CI [%.4f, %.4f]\n', ciLow, ciHigh);
