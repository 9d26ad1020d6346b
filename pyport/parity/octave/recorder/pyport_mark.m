function pyport_mark(site, new_fid)
% Record a new pass of a loop, or the end of a call.
persistent fid
if site
    fwrite(fid, site, 'double');
else
    mlock;
    fid = new_fid;
end
end
