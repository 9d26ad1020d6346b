function pyport_part(site, value, i, j)
% Record the elements that x(i) or x(i, j) = ... wrote; j is 0 for one subscript.
% One real element takes the short form [site + 0.5, value, i, j].
persistent fid
if site && isscalar(value) && isreal(value)
    try
        record = [site + 0.5, value, i, j];
        if numel(record) == 4 && isa(record, 'double')
            fwrite(fid, record, 'double');
            return
        end
    catch
        % A mask that is not a row: the long form takes it.
    end
end
if ~site
    mlock;
    fid = value;
elseif ischar(j) && isscalar(i) && isa(i, 'double') && isa(value, 'double') && isreal(value) && ~issparse(value)
    % A whole row, encoded here: three calls of pyport_encode would cost more than the rest of the step.
    fwrite(fid, [-site, 3, 1, 2, 1, numel(value), value, 1, 2, 1, 1, i, 20, 2, 1, 1, 58], 'double');
elseif ischar(i) && isscalar(j) && isa(j, 'double') && j && isa(value, 'double') && isreal(value) && ~issparse(value)
    fwrite(fid, [-site, 3, 1, 2, numel(value), 1, value.', 20, 2, 1, 1, 58, 1, 2, 1, 1, j], 'double');
elseif isscalar(j) && isa(j, 'double') && j == 0
    fwrite(fid, [-site, 2, pyport_encode(value), pyport_encode(positions(i))], 'double');
else
    fwrite(fid, [-site, 3, pyport_encode(value), pyport_encode(positions(i)), pyport_encode(positions(j))], 'double');
end
end

function subscript = positions(subscript)
if islogical(subscript)
    subscript = find(subscript);
end
end
