function varargout = pyport_run(job_file)
% Run one instrumented program as the job describes, and write its trace beside the job. The output, if asked for,
% is the message of the error that stopped the program.
mlock;
home = fileparts(job_file);
job = pyport_unpack(getfield(load(job_file), 'job'), home);
if job.is_movable
    job = settled(job, home);
end
varargout(1:nargout) = {''};
job.fid = fopen([job_file(1:end - 3), 'trace'], 'w', 'ieee-le');
job.written = {};
job.busy = false;
job.start = pwd;
job.readings = 0;
pyport_attach(job.fid, job);
pyport_job(job);
warnings = warning();
finish = onCleanup(@() leave(job, warnings));
pyport_write(0, 'start', exist('OCTAVE_VERSION', 'builtin') > 0, version);
folders = path;
try
    prepare(job);
    folders = path;
    if job.is_script
        evalc('evalin(''base'', [job.entry '';'']);');
    else
        outputs = cell(1, job.outputs);
        evalc('[outputs{:}] = feval(job.entry, job.arguments{:});');
        pyport_write(0, 'outputs', outputs{1:job.outputs});
    end
    pyport_write(0, 'end');
catch problem
    if strcmp(problem.identifier, 'pyport:finished')
        pyport_write(0, 'end');
    else
        pyport_write(0, 'error', problem.message, {problem.stack.file}, [problem.stack.line]);
        varargout(1:nargout) = {problem.message};
        note_missing(problem.message, job);
    end
end
if ~strcmp(path, folders)
    note_own(pyport_note_folders(folders), job);
end
if job.is_script && job.recording
    write_workspace();
end
if job.keeps_files
    write_files();
end
end

function job = settled(job, home)
% An emitted job names folders from its own. Where the project has not come along, the data must be beside the job.
job.folder = fullfile(home, job.folder);
job.sources = fullfile(home, job.sources);
job.paths = job.paths(cellfun(@(each) isfolder(fullfile(home, each)), job.paths));
job.paths = cellfun(@(each) fullfile(home, each), job.paths, 'UniformOutput', false);
if ~isfile([job.sources{1}, '.m'])
    job.folder = home;
    job.sources = fullfile(home, regexprep(job.sources, '.*[/\\]', ''));
end
end

function write_files()
% Without a scratch view, the files that the run wrote are those that its statements named.
fclose('all');
job = pyport_job();
for name = job.written
    if isfile(name{1})
        fid = fopen(name{1}, 'r');
        pyport_write(0, 'file', name{1}, fread(fid, Inf, '*uint8'));
        fclose(fid);
    end
end
end

function note_missing(message, job)
% A function that the source does not name, such as one that eval calls, may be in an installed package too.
name = regexp(message, '^''(\w+)'' undefined', 'tokens', 'once');
if ~isempty(name) && ~isempty(job.compat) && ~any(strcmp(name{1}, job.wanted)) && ~isempty(pyport_package(name{1}))
    pyport_write(0, 'finding', 'missing', name{1});
end
end

function note_own(folders, job)
% A stand-in must give way to the user's function in a folder that the run itself put on the path.
folders = folders(cellfun('isempty', regexp(folders, '[/\\]packages[/\\]', 'once')));
for name = job.stand_ins
    if any(cellfun(@(folder) exist(fullfile(folder, [name{1}, '.m']), 'file'), folders))
        pyport_write(0, 'finding', 'own', name{1});
    end
end
end

function write_workspace()
evalin('base', 'pyport_workspace();');
variables = pyport_hold();
for name = fieldnames(variables).'
    value = variables.(name{1});
    % An error that was caught is no result.
    if ~isa(value, 'MException') && ~(isstruct(value) && all(isfield(value, {'message', 'identifier', 'stack'})))
        pyport_write(0, 'final', name{1}, value);
    end
end
end

function prepare(job)
pyport_prepare_path(job);
if job.is_new
    rehash;
end
if ~isempty(job.stateful)
    builtin('clear', job.stateful{:});
end
clear_workspace();
pyport_counters([job.counters, {'pp__file'}], [strncmp(job.counters, 'pp__left', 8), job.fid]);
lastwarn('');
pyport_seed(job.seed, 0);
pyport_due(0, job);
if job.is_movable
    cd(job.folder);
end
end

function leave(job, warnings)
% One engine serves many runs, and what a script switched off must not stay off for the next.
warning('on', 'all');
warning(warnings);
pyport_write(0, 'counts', job.thinned, job.tallied, pyport_counters(job.counters), pyport_lambda(0, 0));
pyport_job([]);
pyport_single_draw(0, 0);
fclose('all');
if ~strcmp(pwd, job.start)
    cd(job.start);
end
clear_workspace();
end

function clear_workspace()
evalin('base', 'builtin(''clear''); builtin(''clear'', ''global'');');
end
