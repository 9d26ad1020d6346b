function [eigen, fisher] = fisherfaces_fit(S, y, keep, shrinkage)
% PCA then LDA: the discriminant axes of the eigenface weights. The Fisherfaces are eigen.W * fisher.W.
%   S  n x pixels      y  n x 1, labels      keep  how many eigenfaces      shrinkage  as in lda_fit
[eigen, weights] = eigenfaces_fit(S, keep);
fisher = lda_fit(weights, y, Inf, shrinkage);
end
