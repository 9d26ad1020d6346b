% Driven, damped pendulum
p.gamma = 0.3;
p.omega0 = 1.2;
p.amp = 0.5;
p.drive = 0.8;
rhs = @(t, y) [y(2); -p.gamma*y(2) - p.omega0^2*sin(y(1)) + p.amp*cos(p.drive*t)];
h = 0.05;
tspan = 0:h:6;
Y = zeros(numel(tspan), 2);
y = [0.4; 0];
Y(1, :) = y';
for i = 1:numel(tspan)-1
    y = rk4step(rhs, tspan(i), y, h);
    Y(i+1, :) = y';
end
energy = 0.5*Y(:, 2).^2 + p.omega0^2*(1 - cos(Y(:, 1)));
maxAngle = max(abs(Y(:, 1))) * 180 / pi
meanEnergy = mean(energy)
plot(Y(:, 1), Y(:, 2));
