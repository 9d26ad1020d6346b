function W = orient_columns(V)
% MATLAB's sign rule: in each column, the entry of largest magnitude is positive.
%   V, W  d x k
magnitude = abs(V);
% Entries that tie up to rounding count as equal, so that the first wins on every machine.
[~, lead] = max(magnitude >= (1 - 1e-9) * max(magnitude, [], 1), [], 1);
W = V .* sign(V(sub2ind(size(V), lead, 1:size(V, 2))));
end
