function folders = pyport_note_folders(before)
% Report the folders that the run has put on the path since it was `before`, so that their functions can be traced.
folders = setdiff(strsplit(path, pathsep), strsplit(before, pathsep));
for k = 1:numel(folders)
    if isempty(regexp(folders{k}, '^([A-Za-z]:)?[/\\]', 'once'))
        folders{k} = fullfile(pwd, folders{k});
    end
    pyport_write(0, 'finding', 'folder', folders{k});
end
end
