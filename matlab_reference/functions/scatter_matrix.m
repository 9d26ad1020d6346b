function [mu, S] = scatter_matrix(X)
% The mean of the rows and their scatter about it, in one pass and with no copy of X.
%   X  n x d      mu  1 x d      S  d x d, (X - mu)' * (X - mu)
n = size(X, 1);
% Products are taken about a point near the mean, or a large offset would cancel all their digits.
% Going through the first row keeps a constant column exact.
sample = X(1:ceil(n / 64):n, :) - X(1, :);
near = X(1, :) + sum(sample, 1) / size(sample, 1);
if n <= 64  % the sample is all of X
    mu = near;
    B = X - mu;
    S = B' * B;
else
    total = zeros(size(near));
    S = zeros(numel(near));
    for done = 0:4096:n - 1
        B = X(done + 1:min(done + 4096, n), :) - near;
        total = total + ones(1, size(B, 1)) * B;
        S = S + B' * B;
    end
    mu = near + total / n;
    S = S - total' * total / n;
end
end
