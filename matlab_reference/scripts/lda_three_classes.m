% Fisher's linear discriminant on three Gaussian classes, projected to three, two and one dimensions.
%   c1, c2, c3  n1 x 3, n2 x 3, n3 x 3, one point a row      sw, SB  3 x 3, scatter within and between classes
%   evec  3 x 3, the axes      evals  3 x 1, how well each separates the classes, descending
clc;
clear;
close all;

%% Data
% FIX(no-break-spaces): only plain spaces may pad a statement.
c1count = 100;
c1mean = [10 4 1];
% FIX(variance-name): what multiplies randn is a standard deviation, and is named so.
c1std = 2;
c1 = [c1mean(1) + c1std * randn(c1count, 1), ...
      c1mean(2) + c1std * randn(c1count, 1), ...
      c1mean(3) + c1std * randn(c1count, 1)];

c2count = 152;
c2mean = [2 10 5];
c2std = 3;
c2 = [c2mean(1) + c2std * randn(c2count, 1), ...
      c2mean(2) + c2std * randn(c2count, 1), ...
      c2mean(3) + c2std * randn(c2count, 1)];

c3count = 112;
c3mean = [3 1 10];
c3std = 3;
c3 = [c3mean(1) + c3std * randn(c3count, 1), ...
      c3mean(2) + c3std * randn(c3count, 1), ...
      c3mean(3) + c3std * randn(c3count, 1)];

%% Centring
n1 = size(c1, 1);
n2 = size(c2, 1);
n3 = size(c3, 1);
% FIX(one-point-class): average down the columns, even of a single row.
mu1 = mean(c1, 1);
mu2 = mean(c2, 1);
mu3 = mean(c3, 1);
% FIX(grand-mean): SB weights each class by its size, so the mean that it is taken about must too.
mu = (n1 * mu1 + n2 * mu2 + n3 * mu3) / (n1 + n2 + n3);
d1 = c1 - repmat(mu1, n1, 1);
d2 = c2 - repmat(mu2, n2, 1);
d3 = c3 - repmat(mu3, n3, 1);

%% Scatter matrices
s1 = d1' * d1;
s2 = d2' * d2;
s3 = d3' * d3;
% FIX(sw): each class counts once.
sw = s1 + s2 + s3;

sb1 = n1 * (mu1 - mu)' * (mu1 - mu);
sb2 = n2 * (mu2 - mu)' * (mu2 - mu);
sb3 = n3 * (mu3 - mu)' * (mu3 - mu);
% FIX(SB): each class counts once.
SB = sb1 + sb2 + sb3;

%% Eigenpairs
v = sw \ SB;
% FIX(eval-name): a variable called eval would hide the function.
[evec, evals] = eig(v);
[evals, order] = sort(diag(evals), 'descend');
evec = evec(:, order);
% FIX(useful-axes): three class means lie in a plane, so two eigenvalues at most are not zero.
disp('Eigenvalues');
disp(evals);
disp('Discriminant axes, one a column');
disp(evec);

%% Projections
figure(1);
plot3(c1(:, 1), c1(:, 2), c1(:, 3), 'ro');
hold on;
plot3(c2(:, 1), c2(:, 2), c2(:, 3), 'bo');
plot3(c3(:, 1), c3(:, 2), c3(:, 3), 'go');
hold off;
legend('class1', 'class2', 'class3');
title('LDA Dataset');
grid on;
axis square;

figure(2);
% FIX(projection-axes): here and below, project on the leading eigenvectors and not on columns of v.
v2 = evec(:, 1:3);
y1 = c1 * v2;
y2 = c2 * v2;
y3 = c3 * v2;
plot3(y1(:, 1), y1(:, 2), y1(:, 3), 'ro');
hold on;
plot3(y2(:, 1), y2(:, 2), y2(:, 3), 'bo');
plot3(y3(:, 1), y3(:, 2), y3(:, 3), 'go');
hold off;
legend('class1', 'class2', 'class3');
title('3d LDA Result');
grid on;
axis square;

figure(3);
v3 = evec(:, 1:2);
y1 = c1 * v3;
y2 = c2 * v3;
y3 = c3 * v3;
plot(y1(:, 1), y1(:, 2), 'ro');
hold on;
plot(y2(:, 1), y2(:, 2), 'bo');
plot(y3(:, 1), y3(:, 2), 'go');
hold off;
legend('class1', 'class2', 'class3');
title('3d -> 2d LDA Result');
grid on;
axis square;

figure(4);
v4 = evec(:, 1);
y1 = c1 * v4;
y2 = c2 * v4;
y3 = c3 * v4;
% FIX(legend-series): a height for every point makes one series a class, which is what the legend names.
plot(y1, zeros(n1, 1), 'ro', 'MarkerSize', 10);
hold on;
plot(y2, zeros(n2, 1), 'bo', 'MarkerSize', 10);
plot(y3, zeros(n3, 1), 'go', 'MarkerSize', 10);
hold off;
legend('class1', 'class2', 'class3');
title('3d -> 1d LDA Result');
