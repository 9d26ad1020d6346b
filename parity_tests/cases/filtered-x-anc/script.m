% Filtered x anc
clc;
N = 150;
Ni = 120;
M = 8;
Ms = 4;
mus = 0.1;
mu = 0.02;
leak = 0.999;
Pz = [0 0 0.2 0.7 0.4 -0.1];
Sz = [0 0.8 0.3 -0.1];

%% Identify the secondary path
x = randn(Ni, 1);
d = filter(Sz, 1, x) + 0.01 * randn(Ni, 1);
sh = zeros(Ms, 1);
buf = zeros(Ms, 1);
for k = 1:Ni
    buf = push(buf, x(k));
    y = sh' * buf;
    err = d(k) - y;
    sh = sh + mus * err * buf;
end
mis = norm(sh - Sz');

%% Control
t = (1:N)';
x = sin(0.3 * t) + 0.6 * sin(0.8 * t + 1) + 0.1 * randn(N, 1);
d = filter(Pz, 1, x);
w = zeros(M, 1);
xb = zeros(M, 1);
fb = zeros(M, 1);
yb = zeros(Ms, 1);
e = zeros(N, 1);
for k = 1:N
    xb = push(xb, x(k));
    y = w' * xb;
    y = max(min(y, 1.5), -1.5);
    yb = push(yb, y);
    e(k) = d(k) - Sz * yb;
    tmp = sh' * xb(1:Ms);
    fb = push(fb, tmp);
    w = leak * w + mu * e(k) * fb;
end

%% Attenuation by block and by tone
att = zeros(1, 5);
for k = 1:5
    i = (k - 1) * 30 + 1:k * 30;
    att(k) = 10 * log10(sum(d(i).^2) / sum(e(i).^2));
end
om = [0.3 0.8];
tone = zeros(1, 2);
for k = 1:2
    tmp = exp(-1i * om(k) * t(i));
    tone(k) = 20 * log10(abs(tmp.' * d(i)) / abs(tmp.' * e(i)));
end
err = conv(w', Sz);
err(1:6) = err(1:6) - Pz;
left = norm(err);
fprintf('path error %.4f, attenuation %.2f dB\n',mis,att(end));
fprintf('tones %.2f %.2f, residual path %.4f\n',tone(1),tone(2),left);
plot(t, e);

%% Phase error of the path model
tmp = exp(-1i * om' * (0:Ms - 1));
err = angle((tmp * sh) ./ (tmp * Sz'));
skew = max(abs(err)) * 180 / pi;
fprintf('phase error %.3f degrees\n',skew);
