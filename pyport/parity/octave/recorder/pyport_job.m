function job = pyport_job(new_job)
% The running job, or [] between runs. It is kept here so that the user's "clear all" cannot reach it.
persistent current
if nargin > 0
    mlock;
    current = new_job;
end
job = current;
end
