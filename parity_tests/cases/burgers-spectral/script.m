% Viscous Burgers equation, pseudo-spectral with an integrating factor
N = 32;
nu = 0.08;
x = 2 * pi * (0:N-1) / N;
k = [0:N/2-1, -N/2:-1];
keep = abs(k) < N / 3;
u = sin(x) + 0.4 * cos(2*x + 0.5);
uh = fft(u);
dt = 0.02;
E = exp(-nu * k.^2 * dt);
nonlin = @(vh) -0.5i * k .* keep .* fft(real(ifft(vh)).^2);
snaps = u;
energy = [];
for n = 1:50
    a = nonlin(uh);
    pred = E .* (uh + dt * a);
    b = nonlin(pred);
    uh = E .* uh + dt / 2 * (E .* a + b);
    if mod(n, 10) == 0
        u = real(ifft(uh));
        snaps = [snaps; u];
        energy(end+1) = pi * mean(u.^2);
    end
end
ux = real(ifft(1i * k .* uh));
steepest = min(ux);
fprintf('Energy %.5f to %.5f, steepest slope %.4f\n', energy(1), energy(end), steepest);
plot(x, snaps');
