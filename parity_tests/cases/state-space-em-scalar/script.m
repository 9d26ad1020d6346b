% State space em scalar
clear all;
close all;
T = 50;
nit = 6;
a0 = 0.85;
q0 = 0.3;
r0 = 0.4;
w = randn(T, 1);
x = filter(sqrt(q0), [1 -a0], w);
y = x+sqrt(r0)*randn(T, 1);
th.a = 0.5;
th.q = 1;
th.r = 1;
ll = zeros(nit, 1);

%% EM
for it = 1:nit
    [xs, Ps, Pc, ll(it)] = smooth1(y, th);
    S11 = sum(xs(2:T).^2+Ps(2:T));
    S00 = sum(xs(1:T-1).^2+Ps(1:T-1));
    S10 = sum(xs(2:T).*xs(1:T-1)+Pc);
    th.a = S10/S00;
    th.q = (S11-th.a*S10)/(T-1);
    err = y-xs;
    th.r = mean(err.^2+Ps);
end

%% Check
err = xs-x;
rmse = sqrt(mean(err.^2));
cover = mean(abs(err)<1.96*sqrt(Ps));
fprintf('a %.4f q %.4f r %.4f\n',th.a,th.q,th.r);
fprintf('rmse %.4f cover %.2f loglik %.3f\n',rmse,cover,ll(end));

%% Forecast
m = xs(T);
P = Ps(T);
fc = zeros(5, 2);
for k = 1:5
    m = th.a*m;
    P = th.a^2*P+th.q;
    fc(k, :) = [m sqrt(P+th.r)];
end
fprintf('forecast %.4f sd %.4f\n',fc(5,1),fc(5,2));
