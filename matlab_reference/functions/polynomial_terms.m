function P = polynomial_terms(X, degree)
% The terms of a constant, linear or quadratic polynomial, weighted so that P * P' = (1 + X * X') .^ degree.
%   X  n x d      degree  0, 1 or 2      P  n x nchoosek(d + degree, degree)
% Supplied: equations 9 to 11, whose constant factors change no polynomial that can be learnt.
Z = [ones(size(X, 1), 1), X];
if degree == 0
    P = Z(:, 1);
elseif degree == 1
    P = Z;
else
    [i, j] = find(tril(ones(size(Z, 2)), -1));
    P = [Z .^ 2, sqrt(2) * Z(:, i) .* Z(:, j)];
end
end
