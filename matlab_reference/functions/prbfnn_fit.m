function model = prbfnn_fit(X, y, start, options)
% Ours: trains the polynomial RBF network: fuzzy c-means for the rules, gradient descent for their polynomials.
%   X  n x d      y  n x 1, labels      start  rules x n, the first memberships, as from prbfnn_start
%   options.degree  0, 1 or 2      .m  the fuzzifier      .rate, .momentum, .epochs  as in gradient_descent
%   options.standardize  whether to scale the columns      .form  'primal', 'dual', or 'auto' for the smaller
% These may be left out:
%   options.lower  whether to lower m until the rules are distinct      .stop  whether to use stopped_descent
%   options.weights  c x 2, each label and what the error on one of its rows weighs
%   options.focus  the spread along the discriminant axes that the rules see, relative to that of the inputs
[n, d] = size(X);
classes = unique(y);
T = double(y == classes');
[Z, mu, s, W] = prbfnn_inputs(X, y, options);
if isfield(options, 'lower') && options.lower
    [rules, m] = fcm_fit_distinct([Z, Z * W], start, options.m, 30, 1e-5);
else
    m = options.m;
    rules = fcm_fit([Z, Z * W], start, m, 30, 1e-5);
end
U = rules.U;
if isfield(options, 'weights')
    % Scaling a row's memberships and its targets scales its error.
    weight = sqrt((y == options.weights(:, 1)') * options.weights(:, 2));
    U = U .* weight';
    T = T .* weight;
end
p = size(start, 1) * nchoosek(d + options.degree, options.degree);
dual = strcmp(options.form, 'dual') || (strcmp(options.form, 'auto') && n < p);
distinct = count_distinct(rules.U);
model = struct('classes', classes, 'mu', mu, 's', s, 'W', W, 'V', rules.V, 'm', m, 'distinct', distinct, ...
    'degree', options.degree, 'dual', dual);
if dual
    % From zero, the primal coefficients stay Phi' * A, and A follows the same descent with Phi * Phi' and T.
    model.Z = Z;
    model.U = U;
    H = prbfnn_basis(model, Z, U);
    B = T;
else
    H = zeros(p, p);
    B = zeros(p, numel(classes));
    for done = 0:2048:n - 1
        last = min(done + 2048, n);
        Phi = prbfnn_basis(model, Z(done + 1:last, :), U(:, done + 1:last));
        H = H + Phi' * Phi;
        B = B + Phi' * T(done + 1:last, :);
    end
end
if isfield(options, 'stop') && options.stop
    [A, epochs] = stopped_descent(H, B, T, dual, options.rate, options.momentum, options.epochs);
else
    epochs = options.epochs;
    A = gradient_descent(H, B, options.rate, options.momentum, epochs);
end
model.A = A;
model.epochs = epochs;
end
