function [model, weights] = eigenfaces_fit(S, keep)
% Turk and Pentland's eigenfaces, in the paper's seven steps.
%   S  n x pixels, the collected faces (step 1)      keep  as in pca_fit
%   model  as from pca_fit: mu is the mean face, and the columns of W are the eigenfaces      weights  n x k
X = normalize_faces(S);  % step 2
% Steps 3 to 7: mean face, differences, covariance, leading eigenvectors, weights.
[model, weights] = pca_fit_project(X, keep);
end
