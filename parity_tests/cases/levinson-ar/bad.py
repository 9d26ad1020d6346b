import numpy as np
import matplotlib.pyplot as plt
from scipy import signal

N = 256
x = signal.lfilter([1], [1, -1.2, 0.7, -0.1], np.random.default_rng(4).standard_normal(N))
x -= x.mean()
max_order = 6
r = np.array([x[:N - lag] @ x[lag:] / (N - lag) for lag in range(max_order + 1)])
a = np.ones(1)
E = r[0]
aic, refl, models = [], [], []
for m in range(1, max_order + 1):
    k = -(a @ r[m:0:-1]) / E
    a = np.append(a, 0)
    a = a + k * a[::-1]
    E *= 1 - k**2
    refl.append(k)
    models.append(a)
    aic.append(N * np.log(E) + 2 * m)
order = int(np.argmin(aic)) + 1
best = models[order - 1]
radius = np.abs(np.roots(best)).max()
resid = signal.lfilter(best, 1, x)
spec = resid.var(ddof=1) / np.abs(np.fft.fft(best, 64)) ** 2
print(f"Order {order}, pole radius {radius:.4f}, peak {spec.max():.3f}")
plt.stem(refl)
