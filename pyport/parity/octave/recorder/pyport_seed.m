function state = pyport_seed(seed, offset)
% pyport_seed(seed, offset) starts the generators; state = pyport_seed() and pyport_seed(state) save and restore them.
if ~exist('OCTAVE_VERSION', 'builtin')
    stream = RandStream.getGlobalStream();
    if nargin == 0
        state = stream.State;
    elseif nargin == 1
        stream.State = seed;
    else
        reset(stream, mod(seed + 7919 * offset, 2 ^ 32));
    end
elseif nargin == 0
    state = {builtin('rand', 'state'), builtin('randn', 'state')};
elseif nargin == 1
    builtin('rand', 'state', seed{1});
    builtin('randn', 'state', seed{2});
else
    for generator = {'rand', 'randn', 'rande', 'randg', 'randp'}
        builtin(generator{1}, 'state', seed + 7919 * offset);
    end
end
end
