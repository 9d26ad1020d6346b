function U = fcm_memberships(D, m)
% The fuzzy membership of each point in each cluster.
%   D  c x n, squared distances      m  the fuzzifier, above 1      U  c x n, each column sums to 1
% Ratios to the nearest centre are at most 1, so that no power overflows when m is near 1.
% A point on a centre gives 0 / 0 there, which min turns into 1.
R = min(min(D, [], 1) ./ D, 1) .^ (1 / (m - 1));
U = R ./ sum(R, 1);
end
