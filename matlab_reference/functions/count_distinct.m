function count = count_distinct(U)
% Ours: how many clusters have a point of their own: one that belongs to them over twice as much as to any other.
% Clusters whose centres coincide have none.
%   U  c x n, memberships
top = max(U, [], 1);
alone = sum(2 * U >= top, 1) == 1;
count = sum(any((U == top) & alone, 2));
end
