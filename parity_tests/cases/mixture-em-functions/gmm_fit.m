function [model, R, llh] = gmm_fit(X, model, tol)
llh = [];
converged = false;
while ~converged
    [R, ll] = expectation(X, model);
    llh = [llh ll];
    model = maximisation(X, R, model);
    converged = numel(llh) > 1 && llh(end) - llh(end-1) < tol;
end
end

function [R, ll] = expectation(X, model)
[n, d] = size(X);
K = numel(model.w);
logR = zeros(n, K);
for k = 1:K
    U = chol(model.Sigma(:, :, k));
    Z = (X - model.mu(k, :)) / U;
    logR(:, k) = log(model.w(k)) - 0.5 * sum(Z.^2, 2) - sum(log(diag(U))) - d / 2 * log(2 * pi);
end
top = max(logR, [], 2);
norms = top + log(sum(exp(logR - top), 2));
R = exp(logR - norms);
ll = sum(norms);
end

function model = maximisation(X, R, model)
nk = sum(R, 1);
model.w = nk / size(X, 1);
model.mu = (R' * X) ./ nk';
for k = 1:numel(nk)
    Xc = X - model.mu(k, :);
    model.Sigma(:, :, k) = Xc' * (Xc .* R(:, k)) / nk(k) + 1e-6 * eye(2);
end
end
