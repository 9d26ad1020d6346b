function value = pyport_nudge(value, even_if_exact)
% Move each element by a few ulps, as a function of its value, so that equal elements stay equal.
% Short binary fractions (integers, halves) carry no rounding error and are spared, except in a solver's matrix.
job = pyport_job();
if job.trial == 0
    return
elseif isstruct(value) && isscalar(value)
    value = structfun(@(field) pyport_nudge(field, false), value, 'UniformOutput', false);
elseif issparse(value) && isfloat(value)
    value = spfun(@(entries) pyport_nudge(entries, even_if_exact), value);
elseif isfloat(value) && ~isreal(value)
    value = complex(pyport_nudge(real(value), even_if_exact), pyport_nudge(imag(value), even_if_exact));
elseif isfloat(value)
    [mantissa, exponent] = log2(abs(double(value)));
    short = mantissa * 2 ^ (12 + 12 * isa(value, 'double'));
    moves = isfinite(value) & value ~= 0;
    if ~even_if_exact || isscalar(value)
        moves = moves & short ~= round(short) & (value ~= round(value) | exponent > 40);
    end
    % The low bits of the mantissa, then the high ones, scrambled into [-1, 1].
    scrambled = mod(mod(mantissa * 2 ^ 53, 65521) * 0.7548776662 * job.trial + ...
        mantissa * 7919 * sqrt(job.trial + 1) + exponent * 0.5698402910, 1);
    change = (2 * scrambled - 1) * job.ulps(job.trial) * double(eps(class(value)));
    value(moves) = value(moves) .* (1 + change(moves));
end
end
