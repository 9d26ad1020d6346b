function pyport_attach(fid)
% Hand the trace file to the writers. Each keeps its own copy: asking for it would double the cost of a step.
pyport_step(0, fid);
pyport_part(0, fid, 0, 0);
pyport_mark(0, fid);
pyport_write(-1, fid);
end
