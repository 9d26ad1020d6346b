from itertools import combinations

import numpy as np
import matplotlib.pyplot as plt


def gravity(pos, mass, soft):
    acc = np.zeros_like(pos)
    pot = 0.0
    for i, j in combinations(range(len(pos)), 2):
        d = pos[j] - pos[i]
        r = np.sqrt(d @ d + soft)
        acc[i] += mass[j] * d / r**3
        acc[j] -= mass[i] * d / r**3
        pot -= mass[i] * mass[j] / r
    return acc, pot


def kinetic(vel, mass):
    return 0.5 * mass @ (vel**2).sum(axis=1)


mass = np.array([1, 0.1, 0.05, 0.02])
pos = np.array([[0, 0], [1, 0], [0, -1.6], [-2.3, 0.1]])
vel = np.array([[0, -0.08], [0, 1], [0.8, 0], [0, -0.66]])
soft, dt, n_steps = 0.05, 0.02, 60
acc, pot = gravity(pos, mass, soft)
E0 = pot + kinetic(vel, mass)
drift = np.zeros(n_steps)
frames = []
for step in range(n_steps):
    vel += 0.5 * dt * acc
    pos += dt * vel
    acc, pot = gravity(pos, mass, soft)
    vel += 0.5 * dt * acc
    drift[step] = (kinetic(vel, mass) + pot - E0) / abs(E0)
    frames.append(pos.copy())
orbit = np.stack(frames, axis=2)
ang_mom = mass @ (pos[:, 0] * vel[:, 1] - pos[:, 1] * vel[:, 0])
print(f"Worst drift {np.abs(drift).max():.2e}, angular momentum {ang_mom:.6f}")
plt.plot(orbit[1, 0], orbit[1, 1])
