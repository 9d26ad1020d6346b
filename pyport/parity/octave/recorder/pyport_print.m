function pyport_print(site, name, varargin)
% Stands in for fprintf, disp and the like: record what would be shown. Output to a file is written as usual.
if strcmp(name, 'fprintf') && isnumeric(varargin{1}) && numel(varargin) > 1
    if varargin{1} > 2
        fprintf(varargin{:});
        return
    end
    varargin(1) = [];
end
if site
    pyport_write(site, varargin{:});
end
end
