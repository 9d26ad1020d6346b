import numpy as np
from scipy import signal
from scipy.signal import lfilter
from numpy.lib.stride_tricks import sliding_window_view

rng = np.random.default_rng(7)


def delay_lines(x, taps):
    return sliding_window_view(np.r_[np.zeros(taps - 1), x], taps)[:, ::-1]


N = 150
Ni = 120
M = 8
Ms = 4
mus = 0.1
mu = 0.02
leak = 0.999
Pz = np.array([0, 0, 0.2, 0.7, 0.4, -0.1])
Sz = np.array([0, 0.8, 0.3, -0.1])
x = rng.standard_normal(Ni)
d = lfilter(Sz, 1, x) + 0.01 * rng.standard_normal(Ni)
sh = np.zeros(Ms)
for buf, target in zip(delay_lines(x, Ms), d):
    err = target - sh @ buf
    sh += mus * err * buf
mis = np.linalg.norm(sh - Sz)
t = np.arange(1, N + 1)
x = np.sin(0.3 * t) + 0.6 * np.sin(0.8 * t + 1) + 0.1 * rng.standard_normal(N)
d = lfilter(Pz, 1, x)
xf = lfilter(sh, 1, x)
w = np.zeros(M)
yb = np.zeros(Ms)
e = np.zeros(N)
for k, (xb, fb) in enumerate(zip(delay_lines(x, M), delay_lines(xf, M))):
    y = np.clip(w @ xb, -1.5, 1.5)
    yb = np.roll(yb, 1)
    yb[0] = y
    e[k] = d[k] - Sz @ yb
    w = leak * w + mu * e[k] * xb
att = 10 * np.log10((d**2).reshape(5, 30).sum(axis=1) / (e**2).reshape(5, 30).sum(axis=1))
om = np.array([0.3, 0.8])
basis = np.exp(-1j * np.outer(om, t[-30:]))
tone = 20 * np.log10(abs(basis @ d[-30:]) / abs(basis @ e[-30:]))
err = np.convolve(w, Sz)
err[:6] -= Pz
left = np.linalg.norm(err)
print(f"path error {mis:.4f}, attenuation {att[-1]:.2f} dB")
print(f"tones {tone[0]:.2f} {tone[1]:.2f}, residual path {left:.4f}")
err = np.angle(signal.freqz(sh, worN=om)[1] / signal.freqz(Sz, worN=om)[1])
skew = np.degrees(abs(err).max())
print(f"phase error {skew:.3f} degrees")
