function pyport_print(place, file_place, name, varargin)
% Stands in for fprintf, disp and the like: record what would be shown. Output to a file is written as usual.
if place(1) && nargin > 4 && strcmp(name, 'fprintf') && ischar(varargin{1}) && isrow(varargin{1}) && ...
        pyport_print_numbers(place, varargin{1}, varargin(2:end))
    return
elseif pyport_is_method(name, varargin)
    feval(name, varargin{:});
    return
elseif strcmp(name, 'warning')
    warning(varargin{:});
    write_warning(place, varargin);
    return
end
if strcmp(name, 'fprintf') && isnumeric(varargin{1}) && numel(varargin) > 1
    fid = varargin{1};
    varargin(1) = [];
    if fid ~= 1 && fid ~= 2
        fprintf(fid, '%s', feval(pyport_function('sprintf'), varargin{:}));
        pyport_wrote(file_place, fopen(fid), varargin{:});
        return
    end
end
if place(1)
    text = '';
    if any(strcmp(name, {'fprintf', 'printf'}))
        text = feval(pyport_function('sprintf'), varargin{:});
    end
    pyport_write(place, text, varargin{:});
end
end

function write_warning(place, given)
if ~place(1) || ~ischar(given{1}) || any(strcmpi(given{1}, {'on', 'off', 'error', 'query'}))
    return
end
has_identifier = numel(given) > 1 && ~isempty(regexp(given{1}, '^[\w-]+(:[\w-]+)+$', 'once'));
% A message that stands alone is no template.
text = strrep(given{1}, '\n', ' ');
if numel(given) > 1
    given = given(1 + has_identifier:end);
    text = feval(pyport_function('sprintf'), given{:});
end
pyport_write(place, [text char(10)], given{:});
end
