% Discrete LQR for a cart-pole, with a saturating motor
Ac = [0 1 0 0; 0 -0.1 -1.2 0; 0 0 0 1; 0 0.2 14 0];
Bc = [0; 1; 0; -1.5];
Ts = 0.05;
big = expm([Ac Bc; zeros(1, 5)] * Ts);
A = big(1:4, 1:4);
B = big(1:4, 5);
Q = diag([5 1 20 1]);
R = 0.1;
P = Q;
for k = 1:80
    K = (R + B' * P * B) \ (B' * P * A);
    P = Q + A' * P * (A - B * K);
end
poles = eig(A - B * K);
slowest = max(abs(poles));
uMax = 4;
x = [0.3; 0; -0.2; 0];
nSim = 60;
X = zeros(4, nSim);
U = zeros(1, nSim);
J = 0;
for k = 1:nSim
    u = -K * x;
    u = max(min(u, uMax), -uMax);
    J = J + x' * Q * x + R * u^2;
    X(:, k) = x;
    U(k) = u;
    x = A * x + B * u;
end
saturated = sum(abs(U) >= uMax);
fprintf('Cost %.3f, slowest pole %.4f, %d saturated steps\n', J, slowest, saturated);
stairs(U);
