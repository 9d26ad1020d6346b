function [x, P, nis] = ekf_update(x, P, z, R)
% One measurement update in Joseph form.
[zhat, H] = observe(x);
v = z - zhat;
v(2) = mod(v(2) + pi, 2*pi) - pi;
S = H * P * H' + R;
K = (P * H') / S;
x = x + K * v;
J = eye(4) - K * H;
P = J * P * J' + K * R * K';
nis = v' * (S \ v);
end

function [zhat, H] = observe(x)
r = hypot(x(1), x(2));
zhat = [r; atan2(x(2), x(1))];
H = [x(1)/r, x(2)/r, 0, 0; ...
     -x(2)/r^2, x(1)/r^2, 0, 0];
end
