function [model, m] = fcm_fit_distinct(X, start, m, iterations, tol)
% Ours: fuzzy c-means, with the fuzzifier lowered from m until the clusters are distinct, or it is all but k-means.
% In many dimensions all points are about equally far apart, and too large an m draws every centre to the mean.
%   X, start, iterations, tol, model  as in fcm_fit
model = fcm_fit(X, start, m, iterations, tol);
while count_distinct(model.U) < size(start, 1) && m > 1.02
    m = 1 + 0.7 * (m - 1);
    model = fcm_fit(X, start, m, iterations, tol);
end
end
