import numpy as np
import matplotlib.pyplot as plt

import channels

G_NA, G_K, G_L = 120, 36, 0.3
E_NA, E_K, E_L = 50, -77, -54.4


class Neuron:
    def __init__(self, V):
        self.V = V
        a, b = channels.gate_rates(V)
        self.gates = a / (a + b)

    def advance(self, I_ext, dt):
        a, b = channels.gate_rates(self.V)
        ginf = a / (a + b)
        self.gates = ginf + (self.gates - ginf) * np.exp(-dt * (a + b))
        m, h, n = self.gates
        I_Na = G_NA * m**2 * h * (self.V - E_NA)
        I_K = G_K * n**4 * (self.V - E_K)
        I_L = G_L * (self.V - E_L)
        self.V += dt * (I_ext - I_Na - I_K - I_L)


dt = 0.04
nt = 500
cell = Neuron(-64.9)
V_trace = np.zeros(nt)
spikes = []
for k in range(nt):
    t = (k + 1) * dt
    I_ext = 15 if 2.01 < t < 18.01 else 0
    V_prev = cell.V
    cell.advance(I_ext, dt)
    V_trace[k] = cell.V
    if V_prev < 0 <= cell.V:
        spikes.append(t)
print(f"{len(spikes)} spikes, peak {V_trace.max():.2f} mV")
plt.plot(dt * np.arange(1, nt + 1), V_trace, "k")
