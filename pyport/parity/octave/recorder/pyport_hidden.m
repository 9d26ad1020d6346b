function pyport_hidden(site, is_after)
% Called before and after load or eval, to record the variables that it changed.
persistent before
names = evalin('caller', 'who');
after = struct();
for k = 1:numel(names)
    after.(names{k}) = evalin('caller', names{k});
end
if ~is_after
    before{site} = after;
    return
end
for k = 1:numel(names)
    name = names{k};
    if ~strcmp(name, 'ans') && ~(isfield(before{site}, name) && isequaln(before{site}.(name), after.(name)))
        pyport_write(site, name, after.(name));
    end
end
before{site} = [];
end
