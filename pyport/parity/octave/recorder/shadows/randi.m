function values = randi(bounds, varargin)
% Recorded integer draws, with their range: the port's must be as wide.
if isscalar(bounds)
    bounds = [1, bounds];
end
bounds = double(bounds);
if any(bounds ~= round(bounds)) || bounds(2) < bounds(1)
    error('randi: the limits must be integers, the lower one first');
end
type = 'double';
if ~isempty(varargin) && ischar(varargin{end})
    type = varargin{end};
    varargin(end) = [];
end
values = bounds(1) + floor((bounds(2) - bounds(1) + 1) * builtin('rand', varargin{:}));
job = pyport_job();
if ~isempty(job) && job.recording
    pyport_write(0, 'draw', 'integer', values, bounds);
end
values = feval(type, values);
end
