function pyport_write(site, varargin)
% Record any values in the long form. Site 0 is an event, named by its first value.
persistent fid
if site < 0
    mlock;
    fid = varargin{1};
    return
end
parts = cellfun(@pyport_encode, varargin, 'UniformOutput', false);
fwrite(fid, [-site, numel(parts), parts{:}], 'double');
end
