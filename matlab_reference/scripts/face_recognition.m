% Kim, Yoo and Oh's face recogniser as published: eigenfaces, LDA, and a polynomial RBF network tuned by PSO.
% Our copy of the paper has lost its equations. "Supplied" marks each formula and number that its text leaves open.
% Each person's last image is kept for the test. The search is far shorter than a real one, so that it reads quickly.
%   folder  holds 001.bmp, 002.bmp ..., one person after another
addpath(fullfile(fileparts(fileparts(mfilename('fullpath'))), 'functions'), '-end');

%% Reading
folder = fullfile(fileparts(fileparts(mfilename('fullpath'))), 'faces');
people = 5;
per_person = 6;
irow = 112;
icol = 92;
n = people * per_person;
faces = zeros(n, irow * icol);
for i = 1:n
    file = [folder '/' num2str(i, '%03g') '.bmp'];
    img = imread(file);
    assert(isequal(size(img), [irow icol]), '%s is not a grey image of %d rows and %d columns', file, irow, icol);
    faces(i, :) = reshape(double(img)', 1, []);
end
person = ceil((1:n)' / per_person);
is_test = mod((1:n)', per_person) == 0;
y = person(~is_test);
M = numel(y);

%% Eigenfaces in seven steps
% 1. Collect the faces, one a row.
S = faces(~is_test, :);
% 2. Normalise each. Supplied: to mean 0 and standard deviation 1.
X = normalize_faces(S);
% 3. The mean face.
Psi = mean(X, 1);
% 4. Each face's difference from it.
Phi = X - Psi;
% 5. The covariance, in its M x M form: the same nonzero eigenvalues as the one of pixels by pixels.
C = Phi * Phi' / (M - 1);
% 6. The leading eigenvectors, taken back to pixels. Supplied: few enough to leave LDA two faces for each.
[V, lam] = eig_descend(C);
k = ceil((M - people) / 2);
U = orient_columns(Phi' * V(:, 1:k) ./ sqrt((M - 1) * lam(1:k))');
% 7. Each face's weights.
Omega = Phi * U;
fprintf('%d eigenfaces hold %.1f%% of the variance\n', k, 100 * sum(lam(1:k)) / sum(lam));

%% LDA on the weights
% Supplied: Fisher's criterion, with every axis kept and no shrinkage.
fisher = lda_fit(Omega, y, Inf, 0);
Z = project(fisher, Omega);
Z_test = project(fisher, (normalize_faces(faces(is_test, :)) - Psi) * U);

%% The network, with each of the three consequents
% Supplied: the number of rules, their random start, the number of epochs, and a first guess at the three settings.
rules = people;
start = rand(rules, M);
epochs = 10;
guess = [0.5, 0.5, 1.5];
for degree = 0:2
    untuned = paper_network_fit(Z, y, start, degree, guess, epochs);
    share = mean(paper_network_predict(untuned, Z_test) == person(is_test));
    fprintf('Consequents of degree %d recognise %.0f%% of the test faces\n', degree, 100 * share);
end

%% Particle swarm search
% Supplied: a particle is scored on a third of the training faces, which its eigenfaces and LDA have not seen either.
held = mod((1:M)', 3) == 0;
[fold_eigen, fold_fisher] = fisherfaces_fit(S(~held, :), y(~held), ceil((sum(~held) - people) / 2), 0);
Zf = project(fold_fisher, project(fold_eigen, X));
fold = struct('X', Zf(~held, :), 'y', y(~held), 'start', start(:, ~held), 'X_held', Zf(held, :), 'y_held', y(held));
[lo, hi] = paper_ranges();
particles = 3;
iterations = 3;
% The swarm scores networks with quadratic consequents.
[best, history] = pso_minimize(@(P) paper_network_costs(P, fold, 2, epochs), lo, hi, guess, particles, iterations);
fprintf('Learning rate %.3f, momentum %.3f, fuzzifier %.3f\n', best(1), best(2), best(3));

%% Recognition
network = paper_network_fit(Z, y, start, 2, best, epochs);
[named, outputs] = paper_network_predict(network, Z_test);
accuracy = mean(named == person(is_test));
disp('The output for each person (columns) on each test face (rows)');
disp(outputs);
fprintf('%.0f%% of the test faces are recognised\n', 100 * accuracy);

%% Pictures
fisherfaces = U * fisher.W;
mean_face = reshape(Psi, icol, irow)';
eigenface = reshape(U(:, 1), icol, irow)';
fisherface = reshape(fisherfaces(:, 1), icol, irow)';

figure(1);
subplot(1, 3, 1);
imshow(mean_face, []);
title('Mean face');
subplot(1, 3, 2);
imshow(eigenface, []);
title('First eigenface');
subplot(1, 3, 3);
imshow(fisherface, []);
title('First Fisherface');

figure(2);
plot(1:numel(history), history, 'bo-');
title('Particle swarm search');
xlabel('Iteration');
ylabel('Least cost');
