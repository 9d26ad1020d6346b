% Four gravitating bodies, velocity Verlet
mass = [1; 0.1; 0.05; 0.02];
pos = [0 0; 1 0; 0 -1.6; -2.3 0.1];
vel = [0 -0.08; 0 1; 0.8 0; 0 -0.66];
soft = 0.05;
dt = 0.02;
nSteps = 60;
[acc, pot] = gravity(pos, mass, soft);
E0 = pot + 0.5 * sum(mass .* sum(vel.^2, 2));
drift = zeros(nSteps, 1);
orbit = zeros(4, 2, nSteps);
for step = 1:nSteps
    vel = vel + 0.5 * dt * acc;
    pos = pos + dt * vel;
    [acc, pot] = gravity(pos, mass, soft);
    vel = vel + 0.5 * dt * acc;
    kin = 0.5 * sum(mass .* sum(vel.^2, 2));
    drift(step) = (kin + pot - E0) / abs(E0);
    orbit(:, :, step) = pos;
end
angMom = sum(mass .* (pos(:, 1) .* vel(:, 2) - pos(:, 2) .* vel(:, 1)));
fprintf('Worst drift %.2e, angular momentum %.6f\n', max(abs(drift)), angMom);
plot(squeeze(orbit(2, 1, :)), squeeze(orbit(2, 2, :)));
