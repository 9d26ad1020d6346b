% Order tracking bearing
fs = 800.0;
N = 800;
spr = 32;
f1 = 9.0;
f2 = 14.0;
t = (0:N - 1)' / fs;
rev = f1 * t + 0.5 * (f2 - f1) * t.^2;
ord = [1 3 7];
amp = [1 0.5 0.3];
x = zeros(N, 1);
for k = 1:3
    x = x + amp(k) * cos(2 * pi * ord(k) * rev + k);
end
x = x + 0.4 * cos(2 * pi * 4.6 * rev).^9 + 0.15 * randn(N, 1);
tach = sin(2 * pi * (rev - 0.1));

%% Shaft angle from the tachometer
tp = [];
for k = 1:N - 1
    if tach(k)<0 && tach(k + 1)>=0
        tmp = tach(k) / (tach(k) - tach(k + 1));
        tp(end + 1) = t(k) + tmp / fs;
    end
end
nrev = numel(tp) - 1;
p = polyfit(0:nrev, tp, 3);
ang = (0:nrev * spr - 1)' / spr;
tq = polyval(p, ang);
y = interp1(t, x, tq);
rpm = 60 ./ diff(tp);

%% Synchronous average
Y = reshape(y, spr, nrev);
tsa = mean(Y, 2);
err = Y - tsa;
err = err(:);
C = fft(tsa) / spr;
got = 2 * abs(C(ord + 1))';
miss = max(abs(got - amp));

%% Residual
[kurt, crest] = shapestats(err);
[kraw, craw] = shapestats(x);
n = numel(err);
E = abs(fft(err .* hamming(n)));
[~, k] = max(E(2:n/2));
fault = k / nrev;
tmp = abs(fft(x));
smear = 2 * max(tmp) / N;
fprintf('%d revolutions up to %.1f rpm, amplitude error %.4f\n',nrev,rpm(end),miss);
fprintf('order %.2f kurtosis %.3f %.3f crest %.3f %.3f smear %.3f\n',fault,kurt,kraw,crest,craw,smear);

%% Envelope and level by revolution
g = zeros(n, 1);
g([1 n/2+1]) = 1;
g(2:n / 2) = 2;
env = abs(ifft(fft(err) .* g));
depth = std(env) / mean(env);
lev = zeros(nrev, 1);
for k = 1:nrev
    tmp = Y(:, k) - tsa;
    lev(k) = sqrt(mean(tmp.^2));
end
p = polyfit(rpm', lev, 1);
fprintf('modulation %.4f, trend %.3e\n',depth,p(1));
