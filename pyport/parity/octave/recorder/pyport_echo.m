function pyport_echo(site, is_after)
% Called before and after a call that has no semicolon, to record its value if it had one to show.
persistent before
% Asking whether ans exists would itself set it.
now = evalin('caller', '{ans}', '{}');
if ~is_after
    before{site} = now;
elseif ~isequaln(now, before{site})
    pyport_write(site, now{:});
end
end
