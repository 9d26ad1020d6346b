% Heat equation with a pulsed source, Crank-Nicolson
nx = 30;
L = 1;
kappa = 0.1;
dx = L / (nx + 1);
x = (1:nx)' * dx;
dt = 0.01;
nt = 50;
e = ones(nx, 1);
D2 = spdiags([e -2*e e], -1:1, nx, nx) / dx^2;
I = speye(nx);
Aimp = I - 0.5 * dt * kappa * D2;
Aexp = I + 0.5 * dt * kappa * D2;
u = sin(pi * x) + 0.3 * sin(4 * pi * x);
shape = exp(-((x - 0.3) / 0.1).^2);
heat = zeros(nt, 1);
for n = 1:nt
    tmid = (n - 0.5) * dt;
    b = Aexp * u + dt * shape * sin(10 * tmid)^2;
    u = Aimp \ b;
    heat(n) = sum(u) * dx;
end
[umax, imax] = max(u);
fprintf('Hottest point %.5f at x = %.3f\n', umax, x(imax));
fprintf('Heat left %.5f\n', heat(end));
