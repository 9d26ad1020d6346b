import numpy as np
from scipy import signal
from scipy import stats
from scipy import interpolate

rng = np.random.default_rng(7)


def shape_stats(x):
    return stats.kurtosis(x, fisher=False), abs(x - x.mean()).max() / x.std()


fs = 800.0
N = 800
spr = 32
f1 = 9.0
f2 = 14.0
t = np.arange(N) / fs
rev = f1 * t + 0.5 * (f2 - f1) * t**2
ord_ = np.array([1, 3, 7])
amp = np.array([1, 0.5, 0.3])
x = np.cos(2 * np.pi * np.outer(rev, ord_) + [1, 2, 3]) @ amp
x += 0.4 * np.cos(2 * np.pi * 4.6 * rev) ** 9 + 0.15 * rng.standard_normal(N)
tach = np.sin(2 * np.pi * (rev - 0.1))
k = np.flatnonzero((tach[:-1] < 0) & (tach[1:] >= 0))
tp = t[k] + tach[k] / (tach[k] - tach[k + 1]) / fs
nrev = tp.size - 1
rpm = 60 / np.diff(tp)
p = np.polyfit(np.arange(nrev + 1), tp, 3)
ang = np.arange(nrev * spr) / spr
tq = np.polyval(p, ang)
y = interpolate.interp1d(t, x)(tq)
Y = y.reshape(spr, nrev)
tsa = Y.mean(axis=1)
err = y - np.tile(tsa, nrev)
C = np.fft.fft(tsa) / spr
got = 2 * abs(C[ord_])
miss = abs(got - amp).max()
kurt, crest = shape_stats(err)
kraw, craw = shape_stats(x)
n = err.size
E = abs(np.fft.fft(err * np.hamming(n)))
fault = (E[1 : n // 2].argmax() + 1) / nrev
smear = 2 * abs(np.fft.rfft(x)).max() / N
print(f"{nrev} revolutions up to {rpm[-1]:.1f} rpm, amplitude error {miss:.4f}")
print(f"order {fault:.2f} kurtosis {kurt:.3f} {kraw:.3f} crest {crest:.3f} {craw:.3f} smear {smear:.3f}")
env = abs(signal.hilbert(err))
depth = stats.variation(env, ddof=1)
lev = np.sqrt(np.mean((Y - tsa[:, None]) ** 2, axis=0))
p = np.polyfit(rpm, lev, 1)
print(f"modulation {depth:.4f}, trend {p[0]:.3e}")
