function [model, Y] = pca_fit_project(X, keep)
% pca_fit, and the coordinates of the same rows on its axes.
%   X, keep, model  as in pca_fit      Y  n x k
model = pca_fit(X, keep);
if numel(model.Y) == 0
    Y = project(model, X);
else
    Y = model.Y;
    model.Y = [];
end
end
