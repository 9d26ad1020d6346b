function varargout = rand(varargin)
% Recorded uniform draws.
[varargout{1:nargout}] = pyport_random('rand', 'uniform', varargin{:});
end
