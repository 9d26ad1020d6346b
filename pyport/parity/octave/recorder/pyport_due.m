function due = pyport_due(statement)
% Count a statement's executions; return the count if this one is to be probed, else 0. No argument: start again.
persistent counts
if nargin == 0
    mlock;
    counts = sparse(1, 1e6);
    return
end
job = pyport_job();
due = 0;
if ~job.busy
    counts(statement) = counts(statement) + 1;
    if any(job.due{job.probed == statement} == counts(statement))
        due = full(counts(statement));
    end
end
end
