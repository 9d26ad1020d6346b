import numpy as np
import matplotlib.pyplot as plt
from scipy.fft import fft, fftfreq, ifft

N = 32
nu = 0.08
x = np.linspace(0, 2 * np.pi, N, endpoint=False)
k = np.arange(-N // 2, N // 2)
keep = np.abs(k) < N / 3
u = np.sin(x) + 0.4 * np.cos(2 * x + 0.5)
uh = fft(u)
dt = 0.02
E = np.exp(-nu * k**2 * dt)


def nonlin(vh):
    u = ifft(vh).real
    return -0.5j * k * keep * fft(u * u)


snaps = [u]
energy = []
for block in range(5):
    for _ in range(10):
        a = nonlin(uh)
        b = nonlin(E * (uh + dt * a))
        uh = E * uh + dt / 2 * (E * a + b)
    u = ifft(uh).real
    snaps.append(u)
    energy.append(np.pi * np.mean(u**2))
snaps = np.array(snaps)
ux = ifft(1j * k * uh).real
steepest = ux.min()
print(f"Energy {energy[0]:.5f} to {energy[-1]:.5f}, steepest slope {steepest:.4f}")
for row in snaps:
    plt.plot(x, row)
