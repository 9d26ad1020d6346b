function [xs, Ps, Pc, ll] = smooth1(y, th)
T = numel(y);
xf = zeros(T, 1);
Pf = zeros(T, 1);
m = 0;
P = 2;
ll = 0;
for k = 1:T
    S = P+th.r;
    err = y(k)-m;
    ll = ll-0.5*(log(2*pi*S)+err^2/S);
    K = P/S;
    xf(k) = m+K*err;
    Pf(k) = (1-K)*P;
    m = th.a*xf(k);
    P = th.a^2*Pf(k)+th.q;
end
xs = xf;
Ps = Pf;
Pc = zeros(T-1, 1);
for k = T-1:-1:1
    P = th.a^2*Pf(k)+th.q;
    J = Pf(k)*th.a/P;
    xs(k) = xf(k)+J*(xs(k+1)-th.a*xf(k));
    Ps(k) = Pf(k)+J^2*(Ps(k+1)-P);
    Pc(k) = J*Ps(k+1);
end
end
