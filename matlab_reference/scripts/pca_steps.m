% Principal component analysis in six steps, on the ten points of Lindsay Smith's tutorial.
% x1, x2 (n x 1) are the data, C (2 x 2) their covariance, E and D (2 x 2) its eigenpairs, largest first.
% Y_all (n x 2) and y_pca (n x 1) are the projections, and X_hat (n x 2) is the data rebuilt from one axis.
addpath(fullfile(fileparts(fileparts(mfilename('fullpath'))), 'toolbox'), '-end');

%% Data
x1 = [2.5 0.5 2.2 1.9 3.1 2.3 2.0 1.0 1.5 1.1]';
x2 = [2.4 0.7 2.9 2.2 3.0 2.7 1.6 1.1 1.6 0.9]';

%% Centring
x1_p = x1 - mean(x1);
x2_p = x2 - mean(x2);

figure(1);
plot(x1, x2, 'b+');
hold on;
plot([-1 4], [0 0], 'k:');
plot([0 0], [-1 4], 'k:');
title('Original data');
xlim([-1 4]);
ylim([-1 4]);
axis square;

figure(2);
plot(x1_p, x2_p, 'b+');
hold on;
plot([-1.5 1.5], [0 0], 'k:');
plot([0 0], [-1.5 1.5], 'k:');
title('Data with the means subtracted');
axis square;

%% Covariance
X_p = [x1_p x2_p];
C = cov(X_p);
disp('Covariance');
disp(C);

%% Eigenpairs
[E, D] = eig(C);
% FIX(eigenvalue-order): one ordering moves both the vectors and their values.
[lambda, order] = sort(diag(D), 'descend');
E = E(:, order);
D = diag(lambda);
disp('Eigenvectors, one a column');
disp(E);
disp('Eigenvalues, on the diagonal');
disp(D);

figure(3);
plot(X_p(:, 1), X_p(:, 2), 'b+');
hold on;
plot([-2 2], [0 0], 'k:');
plot([0 0], [-2 2], 'k:');
% FIX(vertical-axis): each axis is drawn along its vector, since a vertical one has no slope.
plot(E(1, 1) * [-2 2], E(2, 1) * [-2 2], 'r:');
plot(E(1, 2) * [-2 2], E(2, 2) * [-2 2], 'r:');
title('Centred data and its principal axes');
xlim([-2 2]);
ylim([-2 2]);
axis square;

%% Projections
Y_all = X_p * E;

% FIX(capitals): function names are case-sensitive.
figure(4);
plot(Y_all(:, 1), Y_all(:, 2), 'b+');
hold on;
plot([-2 2], [0 0], 'k:');
plot([0 0], [-2 2], 'k:');
xlim([-2 2]);
ylim([-2 2]);
title('Data transformed with 2 eigenvectors');
% FIX(stray-prompt): the command window's prompt is not code.
axis square;

% The same result in one call, up to the sign of each column.
% FIX(pca-overwrites): the cross-check gets names of its own, so E and D survive it.
[E_func, Y_all_func, D_func] = pca([x1, x2]);

% FIX(e-max): the leading axis has to be assigned before it is used.
e_max = E(:, 1);
y_pca = X_p * e_max;

figure(5);
plot(y_pca, zeros(size(y_pca)), 'b+');
hold on;
plot([-2 2], [0 0], 'k:');
plot([0 0], [-2 2], 'k:');
title('Data transformed with 1 eigenvector');
xlim([-2 2]);
ylim([-2 2]);
axis square;

%% Reconstruction
X_p_new = y_pca * e_max';
% FIX(ten-points): as many rows as there are points.
x1_mean = mean(x1) * ones(size(x1));
x2_mean = mean(x2) * ones(size(x2));
x_mean = [x1_mean x2_mean];
X_hat = zeros(size(X_p));
X_hat(:, 1) = X_p_new(:, 1) + x1_mean;
X_hat(:, 2) = X_p_new(:, 2) + x2_mean;
disp('Data restored from the leading axis');
disp(X_hat);

figure(6);
plot(X_hat(:, 1), X_hat(:, 2), 'b+');
hold on;
plot([-1 4], [0 0], 'k:');
plot([0 0], [-1 4], 'k:');
xlim([-1 4]);
ylim([-1 4]);
axis square;
title('Original data restored using only a single eigenvector');
