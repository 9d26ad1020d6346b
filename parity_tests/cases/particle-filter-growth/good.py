import numpy as np
from scipy.special import softmax


def systematic(w, rng):
    n = len(w)
    edges = np.cumsum(w)
    pos = (np.arange(n) + rng.random()) / n
    keep = np.minimum(np.searchsorted(edges, pos), n - 1)
    return keep


def f(x, t):
    return 0.5 * x + 25 * x / (1 + x**2) + 8 * np.cos(1.2 * t)


rng = np.random.default_rng(11)
T, Np = 20, 60
q, r = 2, 1
xt = 0.1
truth, y = np.zeros(T), np.zeros(T)
for t in range(T):
    xt = f(xt, t + 1) + np.sqrt(q) * rng.standard_normal()
    truth[t] = xt
    y[t] = xt**2 / 20 + np.sqrt(r) * rng.standard_normal()

particles = 2 * rng.standard_normal(Np)
est, ess = [], []
for t, yt in enumerate(y, start=1):
    particles = f(particles, t) + np.sqrt(q) * rng.standard_normal(Np)
    logw = -0.5 * (yt - particles**2 / 20) ** 2 / r
    w = softmax(logw)
    est.append(w @ particles)
    ess.append(1 / (w @ w))
    particles = particles[systematic(w, rng)]
rmse = np.sqrt(np.mean((np.array(est) - truth) ** 2))
print(f"RMSE {rmse:.3f}, mean ESS {np.mean(ess):.1f}")
