function pyport_shaken(statement, count, varargin)
% Record what a statement gave in a run whose earlier statements were nudged too.
if count
    pyport_write(0, 'probe', statement, count, varargin);
    pyport_count_down();
end
end
