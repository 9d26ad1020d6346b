function S = shrink_scatter(Sw, Sb, shrinkage, d)
% A within-class scatter that can be inverted: Sw pulled towards a sphere of the same trace.
%   Sw, Sb, S  r x r      shrinkage  in [0, 1]      d  the dimension of the data, d >= r
S = (1 - shrinkage) * Sw + shrinkage * trace(Sw) / d * eye(size(Sw));
% Each variable is measured against its own spread, so that its unit has no say.
spread = max(diag(S), 1e-12 * diag(Sb));
spread(spread == 0) = 1;
% Ours: a scatter that is still singular gets a trace of its diagonal, where the textbook's LDA would stop.
if min(eig(S ./ (sqrt(spread) * sqrt(spread)'))) < 1e-10
    S = S + 1e-6 * diag(spread);
end
end
