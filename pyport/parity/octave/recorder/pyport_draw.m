function varargout = pyport_draw(site, name, varargin)
% Stands in for every graphics function: record the call and open no window.
if site
    pyport_write(site, name, varargin{:});
end
if nargout > 0
    varargout(1:nargout) = {1};
    if any(strcmp(name, {'xlim', 'ylim', 'zlim', 'caxis', 'clim', 'axis', 'get'}))
        varargout{1} = repmat([0 1], 1, 1 + any(strcmp(name, {'axis', 'get'})));
    end
end
end
