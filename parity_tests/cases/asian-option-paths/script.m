% Arithmetic Asian call with a geometric control variate
rng(42);
S0 = 100; strike = 98;
r = 0.03; sigma = 0.25;
T = 1; nStep = 12; nPath = 150;
dt = T / nStep;
Z = randn(nPath, nStep);
S = zeros(nPath, nStep + 1);
S(:, 1) = S0;
for k = 1:nStep
    S(:, k+1) = S(:, k) .* exp((r - sigma^2/2)*dt + sigma*sqrt(dt)*Z(:, k));
end
arith = mean(S(:, 2:end), 2);
geo = exp(mean(log(S(:, 2:end)), 2));
payA = exp(-r*T) * max(arith - strike, 0);
payG = exp(-r*T) * max(geo - strike, 0);
Phi = @(z) 0.5 * erfc(-z / sqrt(2));
muG = log(S0) + (r - sigma^2/2) * dt * (nStep + 1) / 2;
sdG = sigma * sqrt(dt * (nStep + 1) * (2*nStep + 1) / (6*nStep));
d2 = (muG - log(strike)) / sdG;
exactG = exp(-r*T) * (exp(muG + sdG^2/2) * Phi(d2 + sdG) - strike * Phi(d2));
C = cov([payA payG]);
beta = C(1, 2) / C(2, 2);
adjusted = payA - beta * (payG - exactG);
price = mean(adjusted);
stderr = std(adjusted) / sqrt(nPath);
fprintf('Price %.4f (%.4f), crude %.4f\n', price, stderr, mean(payA));
