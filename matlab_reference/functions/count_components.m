function k = count_components(lam, keep)
% How many leading eigenvalues to keep.
%   lam  r x 1, descending      keep  a count (Inf for all), or below 1 the share of sum(lam) to reach
if keep < 1
    wanted = 1 + sum(cumsum(lam) < keep * sum(lam));
else
    wanted = keep;
end
k = min(wanted, numel(lam));
end
