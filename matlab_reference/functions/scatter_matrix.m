function [mu, S] = scatter_matrix(X)
% The mean of the rows and their scatter about it, in one pass and with no copy of X.
%   X  n x d      mu  1 x d      S  d x d, (X - mu)' * (X - mu)
[n, d] = size(X);
% Products are taken about a point near the mean, or a large offset would cancel all their digits.
% Going through the first row keeps a constant column exact.
near = X(1, :) + mean(X(1:ceil(n / 64):n, :) - X(1, :), 1);
total = zeros(1, d);
S = zeros(d, d);
for done = 0:4096:n - 1
    B = X(done + 1:min(done + 4096, n), :) - near;
    total = total + ones(1, size(B, 1)) * B;
    S = S + B' * B;
end
mu = near + total / n;
S = S - total' * total / n;
end
