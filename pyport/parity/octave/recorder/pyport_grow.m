function pyport_grow(site, value, dimension)
% Called before x = [x, more] without a dimension and after it with one, to record only what was added.
persistent before
if nargin < 3
    before{site} = size(value);
    return
end
old = before{site};
if numel(old) > 2 || ~all(old) || ischar(value) || isstruct(value) || size(value, 3 - dimension) ~= old(3 - dimension)
    pyport_step(site, value);
elseif dimension == 1
    added = old(1) + 1:size(value, 1);
    pyport_part(site, value(added, :), added, ':');
else
    added = old(2) + 1:size(value, 2);
    pyport_part(site, value(:, added), ':', added);
end
end
