function [y, D] = lda_predict(model, X)
% Gives each row the class whose projected mean is nearest.
%   model  from lda_fit or fisherfaces_fit      X  n x d      y  n x 1      D  c x n, squared distances
Y = project(model, X);
D = squared_distances(model.centres, Y, sum(Y .^ 2, 2)');
[~, nearest] = min(D, [], 1);
y = model.classes(nearest);
end
