% Extended Kalman filter for a radar at the origin
clear; clc;
dt = 0.5;
nSteps = 30;
model.F = [1 0 dt 0; 0 1 0 dt; 0 0 1 0; 0 0 0 1];
model.Q = diag([0.01 0.01 0.02 0.02]);
model.R = diag([0.3 0.02].^2);
target = [-20; 7.5; 0.2; -1];
meas = zeros(2, nSteps);
track = zeros(4, nSteps);
for k = 1:nSteps
    target = model.F * target;
    track(:, k) = target;
    meas(:, k) = [norm(target(1:2)); atan2(target(2), target(1))] + sqrt(diag(model.R)) .* randn(2, 1);
end
meas(2, :) = mod(meas(2, :), 2*pi);
x = [-19; 8; 0; 0];
P = diag([4 4 1 1]);
nis = zeros(1, nSteps);
posErr = zeros(1, nSteps);
for k = 1:nSteps
    x = model.F * x;
    P = model.F * P * model.F' + model.Q;
    [x, P, nis(k)] = ekf_update(x, P, meas(:, k), model.R);
    posErr(k) = norm(x(1:2) - track(1:2, k));
end
fprintf('Mean NIS %.3f, final error %.3f\n', mean(nis), posErr(end));
