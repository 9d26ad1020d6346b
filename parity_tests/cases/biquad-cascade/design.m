function [b, a] = design(kind, f0, Q, fs)
w = 2*pi*f0/fs;
alpha = sin(w) / (2*Q);
switch lower(kind)
    case 'notch'
        b = [1, -2*cos(w), 1];
    case {'lowpass', 'lp'}
        b = (1 - cos(w)) * [0.5 1 0.5];
    otherwise
        error('Unknown filter %s', kind);
end
a = [1 + alpha, -2*cos(w), 1 - alpha];
b = b / a(1);
a = a / a(1);
end
