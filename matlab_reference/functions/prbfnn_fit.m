function model = prbfnn_fit(X, y, start, options)
% Trains the polynomial RBF network: fuzzy c-means for the rules, gradient descent for their polynomials.
%   X  n x d      y  n x 1, labels      start  rules x n, positive, such as rand(rules, n)
%   options.degree  0, 1 or 2      .m  the fuzzifier      .rate, .momentum, .epochs  as in gradient_descent
%   options.standardize  whether to scale the columns      .form  'primal', 'dual', or 'auto' for the smaller
[n, d] = size(X);
classes = unique(y);
T = double(y == classes');
if options.standardize
    [mu, s] = column_scale(X);
    s = s * sqrt(d);  % rows of about unit length, so that no degree outweighs the others
else
    mu = zeros(1, d);
    s = ones(1, d);
end
Z = (X - mu) ./ s;
rules = fcm_fit(Z, start, options.m, 30, 1e-5);
p = size(start, 1) * nchoosek(d + options.degree, options.degree);
dual = strcmp(options.form, 'dual') || (strcmp(options.form, 'auto') && n < p);
model = struct('classes', classes, 'mu', mu, 's', s, 'V', rules.V, 'm', options.m, 'degree', options.degree, 'dual', dual);
if dual
    % From zero, the primal coefficients stay Phi' * A, and A follows the same descent with Phi * Phi' and T.
    model.Z = Z;
    model.U = rules.U;
    H = prbfnn_basis(model, Z, rules.U);
    B = T;
else
    H = zeros(p, p);
    B = zeros(p, numel(classes));
    for done = 0:2048:n - 1
        last = min(done + 2048, n);
        Phi = prbfnn_basis(model, Z(done + 1:last, :), rules.U(:, done + 1:last));
        H = H + Phi' * Phi;
        B = B + Phi' * T(done + 1:last, :);
    end
end
model.A = gradient_descent(H, B, options.rate, options.momentum, options.epochs);
end
