function varargout = pause(varargin)
% Nobody is watching, so there is nothing to wait for.
varargout(1:nargout) = {'off'};
end
