X = rand(6, 3);
C = scatter_of(X);
[V, D] = eig(C);
fit.axis = V(:, 3);
fit.share = D(3, 3) / trace(C);
scores = X * fit.axis;
fprintf('share %.4f\n', fit.share);
