from dataclasses import dataclass

import numpy as np
import matplotlib.pyplot as plt


@dataclass
class Params:
    gamma: float = 0.3
    omega0: float = 1.2
    amp: float = 0.5
    drive: float = 0.8


def rk4_step(f, t, y, h):
    k1 = f(t, y)
    k2 = f(t + h / 2, y + h / 2 * k1)
    k3 = f(t, y + h / 2 * k2)
    k4 = f(t + h, y + h * k3)
    return y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)


p = Params()


def rhs(t, y):
    theta, omega = y
    return np.array([omega, -p.gamma * omega - p.omega0**2 * np.sin(theta) + p.amp * np.cos(p.drive * t)])


h = 0.05
tspan = np.linspace(0, 6, 121)
y = np.array([0.4, 0.0])
Y = [y]
for t in tspan[:-1]:
    y = rk4_step(rhs, t, y, h)
    Y.append(y)
Y = np.array(Y)
energy = 0.5 * Y[:, 1] ** 2 + p.omega0**2 * (1 - np.cos(Y[:, 0]))
max_angle = np.degrees(np.abs(Y[:, 0]).max())
print("max angle:", max_angle)
mean_energy = energy.mean()
print("mean energy:", mean_energy)
plt.plot(*Y.T)
