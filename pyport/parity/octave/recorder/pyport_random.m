function varargout = pyport_random(generator, kind, varargin)
% Draw as rand or randn would, and record the draw for the port.
job = pyport_job();
if isempty(varargin) || ~ischar(varargin{1}) || any(strcmp(varargin{1}, {'single', 'double'}))
    varargout{1} = builtin(generator, varargin{:});
    if ~isempty(job) && job.recording
        pyport_write(0, 'draw', kind, varargout{1});
    end
elseif numel(varargin) == 2 && isnumeric(varargin{2}) && isscalar(varargin{2}) && ~isempty(job)
    % The old 'seed' generators cannot be saved and restored, so every form starts the current one.
    pyport_seed(varargin{2}, job.seed);
else
    [varargout{1:nargout}] = builtin(generator, varargin{:});
end
end
