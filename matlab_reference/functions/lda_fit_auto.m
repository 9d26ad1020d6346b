function model = lda_fit_auto(X, y, keep)
% Ours: lda_fit, shrunk as far as the number of rows calls for. The units of the columns have no say.
%   X, y, keep, model  as in lda_fit
[n, d] = size(X);
classes = unique(y);
freedom = n - numel(classes);
% The shrinkage fades out, so that with 12 rows for each column the result is Fisher's own.
need = 1 - (freedom / (12 * d)) ^ 2;
if need > 0
    [mu, spread] = column_scale(X);
    Z = (X - mu) ./ spread;
    members = double(classes == y');
    R = Z - members' * (members * Z ./ sum(members, 2));
    % Each column's spread within the classes. Its whole spread counts as half a row, so that none is zero.
    s = sqrt((sum(R .^ 2, 1) + 0.5) / (freedom + 0.5));
    a = ledoit_wolf(R ./ s, freedom);
    % Twice their odds: they aim at the best scatter, and the noise in the class means calls for more.
    model = lda_fit(Z ./ s, y, keep, need * 2 * a / (1 + a));
    model.mu = mu + model.mu .* s .* spread;
    model.W = model.W ./ (s .* spread)';
else
    model = lda_fit(X, y, keep, 0);
end
end
