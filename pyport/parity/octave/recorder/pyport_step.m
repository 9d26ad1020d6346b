function pyport_step(site, value)
% Record the whole value that a statement assigned. A real scalar takes the short form [site, value].
persistent fid
if site && isscalar(value) && isa(value, 'double') && isreal(value)
    try
        fwrite(fid, [site, value], 'double');
        return
    catch
        % A sparse scalar: the long form takes it.
    end
end
if site
    fwrite(fid, [-site, 1, pyport_encode(value)], 'double');
else
    mlock;
    fid = value;
end
end
