% Plucked string with one absorbing end
nx = 25;
c = 1;
x = linspace(0, 1, nx);
dx = x(2) - x(1);
dt = 0.8 * dx / c;
r = c * dt / dx;
u = exp(-150 * (x - 0.4).^2);
u(1) = 0;
uold = u;
unew = zeros(1, nx);
nt = 40;
probe = zeros(1, nt);
for n = 1:nt
    unew(2:end-1) = 2*u(2:end-1) - uold(2:end-1) + r^2 * (u(3:end) - 2*u(2:end-1) + u(1:end-2));
    unew(end) = u(end-1) + (r - 1) / (r + 1) * (unew(end-1) - u(end));
    uold = u;
    u = unew;
    probe(n) = u(18);
end
kinetic = 0.5 * dx * sum(((u - uold) / dt).^2);
strain = 0.5 * c^2 * sum(diff(u).^2) / dx;
fprintf('Energy left %.5f\n', kinetic + strain);
plot((1:nt) * dt, probe);
title('Displacement at the probe');
