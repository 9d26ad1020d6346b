function varargout = pyport_decompose(site, name, varargin)
% Stands in for eig, svd, qr, null and orth, whose signs and bases are the library's free choice.
varargout = cell(1, max(nargout, 1));
[varargout{:}] = feval(name, varargin{:});
job = pyport_job();
has_vectors = nargout > 1 || any(strcmp(name, {'null', 'orth'}));
if has_vectors && job.reversed
    varargout = turned(name, varargout, -ones(1, size(varargout{1}, 2)));
end
if has_vectors && job.busy
    varargout = as_unnudged(name, varargout, job.trial);
end
if job.recording
    pyport_write(0, 'decomposition', site, name, varargin, varargout);
end
end

function outputs = as_unnudged(name, outputs, trial)
% A nudge may flip a vector, which is no measure of noise: turn it back to the run that had no nudge.
persistent vectors
if trial == 0
    vectors = outputs{1};
elseif isequal(size(vectors), size(outputs{1}))
    phases = sign(sum(conj(outputs{1}) .* vectors, 1));
    phases(phases == 0) = 1;
    outputs = turned(name, outputs, phases);
end
end

function outputs = turned(name, outputs, phases)
outputs{1} = outputs{1} * diag(phases);
if strcmp(name, 'qr')
    outputs{2} = diag(conj(phases)) * outputs{2};
elseif numel(outputs) == 3 && ~strcmp(name, 'eigs')
    shared = 1:min(numel(phases), size(outputs{3}, 2));
    outputs{3}(:, shared) = outputs{3}(:, shared) * diag(phases(shared));
end
end
