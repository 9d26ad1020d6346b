function values = randperm(n, k)
% A recorded permutation, or its first k entries.
[~, values] = sort(builtin('rand', 1, n));
if nargin > 1
    values = values(1:k);
end
job = pyport_job();
if ~isempty(job) && job.recording
    pyport_write(0, 'draw', 'permutation', values, [1, n]);
end
end
