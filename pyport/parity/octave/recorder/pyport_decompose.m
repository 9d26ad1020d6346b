function varargout = pyport_decompose(site, name, varargin)
% Stands in for eig, svd, qr, null and orth, whose signs and bases are the library's free choice.
varargout = cell(1, max(nargout, 1));
[varargout{:}] = feval(name, varargin{:});
job = pyport_job();
has_vectors = nargout > 1 || any(strcmp(name, {'null', 'orth'}));
if has_vectors && job.reversed
    phases = -ones(1, size(varargout{1}, 2));
    if job.turns_determinant && ~isempty(phases) && mod(numel(phases), 2) == 0
        phases(1) = 1;
    end
    varargout = turned(name, varargout, phases);
end
if job.busy
    varargout = as_unnudged(name, varargout, has_vectors, job.trial);
end
if job.recording
    pyport_write(0, 'decomposition', site, name, varargin, varargout);
end
end

function outputs = as_unnudged(name, outputs, has_vectors, trial)
% A nudge may flip a vector or reorder the eigenpairs, which is no measure of noise: undo that.
persistent unnudged
if trial == 0
    unnudged = outputs;
end
if trial == 0 || numel(unnudged) ~= numel(outputs) || ~isequal(size(unnudged{1}), size(outputs{1}))
    return
end
if any(strcmp(name, {'eig', 'eigs'}))
    outputs = reordered(name, outputs, eigenvalues(unnudged));
end
if has_vectors
    phases = sign(sum(conj(outputs{1}) .* unnudged{1}, 1));
    phases(phases == 0) = 1;
    outputs = turned(name, outputs, phases);
end
end

function values = eigenvalues(outputs)
values = outputs{min(2, numel(outputs))};
if ~isvector(values)
    values = diag(values);
end
end

function outputs = reordered(name, outputs, wanted)
% Each wanted eigenvalue, largest first, takes the nearest that is left. Its vectors move with it.
values = eigenvalues(outputs);
if numel(values) ~= numel(wanted)
    return
end
order = zeros(1, numel(wanted));
left = 1:numel(values);
[~, largest_first] = sort(abs(wanted(:)'), 'descend');
for k = largest_first
    [~, nearest] = min(abs(values(left) - wanted(k)));
    order(k) = left(nearest);
    left(nearest) = [];
end
at = min(2, numel(outputs));
if isvector(outputs{at})
    outputs{at} = outputs{at}(order);
else
    outputs{at} = diag(values(order));
end
if numel(outputs) > 1
    outputs{1} = outputs{1}(:, order);
end
if numel(outputs) == 3 && strcmp(name, 'eig')
    outputs{3} = outputs{3}(:, order);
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
