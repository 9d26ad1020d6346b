% Choose a polynomial degree by five-fold cross-validation
n = 40;
x = linspace(-1, 1, n)';
y = sin(2.5 * x) + 0.3 * x.^2 + 0.1 * randn(n, 1);
shuffle = randperm(n);
x = x(shuffle);
y = y(shuffle);
folds = 5;
per = n / folds;
degrees = 1:5;
mse = zeros(numel(degrees), folds);
for d = degrees
    V = ones(n, d + 1);
    for j = 1:d
        V(:, j+1) = V(:, j) .* x;
    end
    for f = 1:folds
        train = true(n, 1);
        train((f-1)*per+1 : f*per) = false;
        [Q, R] = qr(V(train, :), 0);
        c = R \ (Q' * y(train));
        resid = y(~train) - V(~train, :) * c;
        mse(d, f) = mean(resid.^2);
    end
end
cvErr = mean(mse, 2);
cvSe = std(mse, 0, 2) / sqrt(folds);
[minErr, iBest] = min(cvErr);
chosen = degrees(find(cvErr <= minErr + cvSe(iBest), 1));
fprintf('Degree %d (lowest error %.5f)\n', chosen, minErr);
errorbar(degrees, cvErr, cvSe);
