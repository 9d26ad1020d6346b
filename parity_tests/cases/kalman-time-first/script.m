%% Constant-velocity tracking
dt = 0.1;
T = 60;
F = [1 dt; 0 1];
H = [1 0];
Q = 0.05 * [dt^3/3 dt^2/2; dt^2/2 dt];
R = 0.25;
Lq = chol(Q, 'lower');
xtrue = zeros(2, T);
xtrue(:, 1) = [0; 1];
for k = 2:T
    xtrue(:, k) = F * xtrue(:, k-1) + Lq * randn(2, 1);
end
z = H * xtrue + sqrt(R) * randn(1, T);
%% Filter
x = [0; 0];
P = eye(2);
xest = zeros(2, T);
loglik = 0;
for k = 1:T
    x = F * x;
    P = F * P * F' + Q;
    innov = z(k) - H * x;
    S = H * P * H' + R;
    K = P * H' / S;
    x = x + K * innov;
    P = (eye(2) - K * H) * P;
    xest(:, k) = x;
    loglik = loglik - 0.5 * (log(2*pi*S) + innov^2 / S);
end
rmse = sqrt(mean((xest - xtrue).^2, 2));
fprintf('RMSE %.4f %.4f, log-likelihood %.3f\n', rmse(1), rmse(2), loglik);
