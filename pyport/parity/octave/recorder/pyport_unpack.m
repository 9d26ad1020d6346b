function value = pyport_unpack(value)
% Turn the byte strings of a job back into text: other than ASCII does not survive a .mat file.
if isstruct(value) && isfield(value, 'pyport_utf8')
    bytes = reshape(value.pyport_utf8, 1, []);
    if isempty(bytes)
        value = '';
    elseif exist('OCTAVE_VERSION', 'builtin')
        value = char(bytes);
    else
        value = native2unicode(bytes, 'UTF-8');
    end
elseif isstruct(value)
    value = cell2struct(pyport_unpack(struct2cell(value)), fieldnames(value), 1);
elseif iscell(value)
    for k = reshape(find(cellfun('isclass', value, 'struct') | cellfun('isclass', value, 'cell')), 1, [])
        value{k} = pyport_unpack(value{k});
    end
end
end
