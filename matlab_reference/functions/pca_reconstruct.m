function X = pca_reconstruct(model, Y)
% The points that have coordinates Y on the leading principal axes.
%   model  from pca_fit      Y  n x j, j <= k      X  n x d
X = Y * model.W(:, 1:size(Y, 2))' + model.mu;
end
