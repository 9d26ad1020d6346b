function pyport_probe(statement, count, outputs, evaluate)
% Evaluate a statement's right side as it is, then under each nudge. The run itself goes on with exact values.
if ~count
    return
end
job = pyport_job();
resting = job;
job.busy = true;
pyport_due(-1);
draws = pyport_seed();
results = cell(1, numel(job.ulps) + 1);
for trial = 0:numel(job.ulps)
    job.trial = trial;
    pyport_job(job);
    try
        values = cell(1, outputs);
        [values{:}] = evaluate();
        results{trial + 1} = values;
    catch
        % This nudge made the statement fail, so it measures nothing.
    end
    pyport_seed(draws);
end
pyport_job(resting);
pyport_due(-1);
pyport_write(0, 'probe', statement, count, results{:});
pyport_count_down();
end
