function value = pyport_input(name, value)
% The caller's value for a variable, the first time that it is assigned.
job = pyport_job();
if isfield(job.inputs, name)
    keep_row = any(strcmp(name, job.flat)) && isrow(value) && ~isscalar(value);
    value = job.inputs.(name);
    if keep_row
        value = value.';
    end
    job.inputs = rmfield(job.inputs, name);
    pyport_job(job);
    pyport_write(0, 'input', name, value);
end
end
