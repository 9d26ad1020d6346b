function due = pyport_due(statement, job)
% Count a statement's executions; return the count if this one is to be probed, else 0.
% pyport_due(0, job) starts again. pyport_due(-1) pauses or resumes the counting, around a probe.
persistent counts wanted paused
due = 0;
if statement > 0
    if ~paused
        count = counts(statement) + 1;
        counts(statement) = count;
        if count <= numel(wanted{statement}) && wanted{statement}(count)
            due = count;
        end
    end
elseif statement < 0
    paused = ~paused;
else
    mlock;
    counts = zeros(1, max([0; job.probed(:)]));
    wanted = cell(size(counts));
    paused = false;
    for k = 1:numel(job.probed)
        wanted{job.probed(k)}(job.due{k}) = true;
    end
end
end
