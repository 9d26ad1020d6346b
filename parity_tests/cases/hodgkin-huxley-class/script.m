% Hodgkin-Huxley neuron under a current step
gNa = 120; gK = 36; gL = 0.3;
ENa = 50; EK = -77; EL = -54.4;
dt = 0.04;
nt = 500;
V = -64.9;
[a, b] = gate_rates(V);
gates = a ./ (a + b);
Vtrace = zeros(1, nt);
spikes = [];
for k = 1:nt
    t = k * dt;
    if t > 2.01 && t < 18.01
        Iext = 15;
    else
        Iext = 0;
    end
    [a, b] = gate_rates(V);
    ginf = a ./ (a + b);
    gates = ginf + (gates - ginf) .* exp(-dt * (a + b));
    INa = gNa * gates(1)^3 * gates(2) * (V - ENa);
    IK = gK * gates(3)^4 * (V - EK);
    IL = gL * (V - EL);
    Vprev = V;
    V = V + dt * (Iext - INa - IK - IL);
    Vtrace(k) = V;
    if Vprev < 0 && V >= 0
        spikes(end+1) = t;
    end
end
fprintf('%d spikes, peak %.2f mV\n', length(spikes), max(Vtrace));
plot(dt * (1:nt), Vtrace, 'k');
