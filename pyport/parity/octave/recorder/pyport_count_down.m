function pyport_count_down()
% End the run after its last probe.
job = pyport_job();
job.remaining = job.remaining - 1;
pyport_job(job);
if job.remaining == 0
    error('pyport:finished', 'Every probe has been taken.');
end
end
