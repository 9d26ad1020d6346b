% Local linear trend: filter forwards, smooth backwards
y = [4.1 4.6 5.4 NaN 6.9 7.1 8.3 8.2 NaN NaN 10.9 11.2 11.1 12.4 12.8];
sys.A = [1 1; 0 1];
sys.C = [1 0];
sys.Q = diag([0.05 0.01]);
sys.R = 0.2;
n = length(y);
m = [4; 0];
P = 10 * eye(2);
for t = 1:n
    mp = sys.A * m;
    Pp = sys.A * P * sys.A' + sys.Q;
    if isnan(y(t))
        m = mp;
        P = Pp;
    else
        K = Pp * sys.C' / (sys.C * Pp * sys.C' + sys.R);
        m = mp + K * (y(t) - sys.C * mp);
        P = Pp - K * sys.C * Pp;
    end
    filt(t) = struct('m', m, 'P', P, 'mp', mp, 'Pp', Pp);
end
ms = zeros(2, n);
Ps = zeros(2, 2, n);
ms(:, n) = m;
Ps(:, :, n) = P;
for t = n-1:-1:1
    G = filt(t).P * sys.A' / filt(t+1).Pp;
    ms(:, t) = filt(t).m + G * (ms(:, t+1) - filt(t+1).mp);
    Ps(:, :, t) = filt(t).P + G * (Ps(:, :, t+1) - filt(t+1).Pp) * G';
end
band = 1.96 * sqrt(squeeze(Ps(1, 1, :)))';
gaps = find(isnan(y));
for g = gaps
    fprintf('day %d: %.3f +- %.3f\n', g, ms(1, g), band(g));
end
