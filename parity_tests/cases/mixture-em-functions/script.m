% Two-dimensional Gaussian mixture, fitted by EM
n = 35;
X = [randn(n, 2) * [1 0.5; 0 0.6]; randn(n, 2) * [0.6 -0.3; 0 0.9] + [3 2]];
init.mu = [-1 0; 2 3];
init.Sigma = cat(3, eye(2), eye(2));
init.w = [0.5 0.5];
[model, R, llh] = gmm_fit(X, init, 1e-3);
[~, label] = max(R, [], 2);
sizes = accumarray(label, 1)';
separation = norm(model.mu(1, :) - model.mu(2, :));
fprintf('%d iterations, log-likelihood %.4f\n', numel(llh), llh(end));
fprintf('Sizes %d and %d, separation %.4f\n', sizes, separation);
