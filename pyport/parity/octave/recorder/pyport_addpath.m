function varargout = pyport_addpath(folder, varargin)
% Stands in for addpath. A folder that the job has put on the path is left there: a rebuild costs more than a check.
job = pyport_job();
if nargout > 0 || ~any(strcmp(folder, job.paths)) || ~all(strncmp(varargin, '-', 1))
    before = path;
    [varargout{1:nargout}] = addpath(folder, varargin{:});
    pyport_note_folders(before);
end
end
