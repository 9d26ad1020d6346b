function varargout = randn(varargin)
% Recorded normal draws.
[varargout{1:nargout}] = pyport_random('randn', 'normal', varargin{:});
end
