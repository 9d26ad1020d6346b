function given = pyport_route(name, given)
% The arguments to give one of Octave's file functions, so that it stays in the view. pyport is asked through files.
% In a watched session the call is logged too.
% pyport_route() gives the last arguments again, for a function that must be called in its caller's workspace.
persistent last folder routes logs
if nargin == 0
    given = last;
    return
end
if isempty(folder)
    folder = getappdata(0, 'pyport_hooks');
    routes = getappdata(0, 'pyport_routes');
    logs = getappdata(0, 'pyport_logs');
end
texts = find(cellfun('isclass', given, 'char') & cellfun('size', given, 1) == 1);
if ~isempty(texts) && ~is_about_no_users_file(name, given(texts), folder)
    if logs
        add_to_log(folder, [{name, pwd}, given(texts)]);
    end
    if routes && ~is_settled(name, given{texts(1)})
        given(texts) = ask(folder, [{name, pwd}, given(texts)]);
    end
end
if ~isempty(given) && iscellstr(given{1})
    given{1} = cellfun(@(each) pyport_route(name, {each}){1}, given{1}, 'UniformOutput', false);
elseif logs && strcmp(name, 'file_in_path') && numel(given) > 1 && iscellstr(given{2})
    cellfun(@(each) add_to_log(folder, {name, pwd, given{1}, each}), given{2});
end
last = given;
end

function answer = is_about_no_users_file(name, texts, folder)
% The commonest cases: the session's own files, and whether there is a variable.
is_own = strncmp(texts, folder, numel(folder) - numel('hooks'));
answer = (is_own(1) && ~any(strcmp(name, {'rename', 'link', 'symlink', 'addpath', 'system', 'popen'}))) ...
    || (strcmp(name, 'exist') && numel(texts) > 1 && any(strcmp(texts{2}, {'var', 'builtin'})));
end

function add_to_log(folder, texts)
fid = builtin('fopen', [folder '/log'], 'a');
fwrite(fid, [sprintf('%s\0', texts{:}), 0, 10]);
builtin('fclose', fid);
end

function answer = is_settled(name, file)
% A look at a name in a complete folder needs no question.
answer = strcmp(name, 'exist') && ~any(file == '/' | file == '\') && isempty(builtin('stat', '.pyport-more'));
end

function answers = ask(folder, texts)
fid = builtin('fopen', [folder '/draft'], 'w');
fwrite(fid, [sprintf('%s\0', texts{:})]);
fclose(fid);
builtin('rename', [folder '/draft'], [folder '/question']);
while isempty(builtin('stat', [folder '/answer']))
    builtin('pause', 0.0002);
end
fid = builtin('fopen', [folder '/answer'], 'r');
answers = ostrsplit(fread(fid, [1 Inf], '*char'), char(0));
fclose(fid);
builtin('unlink', [folder '/answer']);
end
