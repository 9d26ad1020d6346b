function [mu, s] = column_scale(X)
% The mean and standard deviation of each column; 1 for a constant column, which dividing must leave alone.
%   X  n x d      mu, s  1 x d
D = X - X(1, :);  % exactly zero in a constant column
mu = X(1, :) + mean(D, 1);
s = std(D, 0, 1);
s(s == 0) = 1;
end
