function time_calls(request, reply, least_seconds)
% Makes each call in the file request, again and again for least_seconds, and saves its outputs and its best time.
calls = load(request).calls;
for i = 1:numel(calls)
    name = calls{i}.name;
    args = calls{i}.args;
    outputs = cell(1, nargout(name));
    best = Inf;
    began = tic;
    while isinf(best) || toc(began) < least_seconds
        rand('twister', 0);
        started = tic;
        [outputs{:}] = feval(name, args{:});
        best = min(best, toc(started));
    end
    results.(sprintf('seconds%d', i)) = best;
    results.(sprintf('outputs%d', i)) = cell2struct(outputs', cellstr(char('a' + (0:numel(outputs) - 1)')));
end
save('-v6', reply, '-struct', 'results');
end
