function saved = rng(seed, ~)
% Seed repeatably, since a check runs the reference more than once: 'shuffle' changes nothing.
if nargout > 0
    saved.State = pyport_seed();
end
job = pyport_job();
offset = 0;
if ~isempty(job)
    offset = job.seed;
end
if nargin == 0
    return
elseif isstruct(seed)
    pyport_seed(seed.State);
elseif isnumeric(seed)
    pyport_seed(double(seed), offset);
elseif strcmp(seed, 'default')
    pyport_seed(0, offset);
end
end
