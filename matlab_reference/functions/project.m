function Y = project(model, X)
% The coordinates of the rows of X on a model's axes.
%   model  from pca_fit, lda_fit or fisherfaces_fit      X  n x d      Y  n x k
Y = (X - model.mu) * model.W;
end
