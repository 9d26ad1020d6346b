import numpy as np
import matplotlib.pyplot as plt
from scipy.linalg import cho_solve, cholesky, solve


def kern(a, b, ell):
    return np.exp(-0.5 * np.subtract.outer(a, b) ** 2 / ell**2)


xs = np.array([-3.6, -2.9, -1.7, -1.1, -0.2, 0.6, 1.4, 2.3, 2.8, 3.7])
ys = np.array([0.42, -0.21, -1.03, -0.85, -0.16, 0.61, 0.95, 0.78, 0.29, -0.55])
n = len(xs)
noise_var = 0.01
ells = np.logspace(-0.5, 0.6, 8)
evidence = np.zeros(len(ells))
for i, ell in enumerate(ells):
    K = kern(xs, xs, ell)
    K[np.diag_indices(n)] += noise_var
    L = cholesky(K, lower=True)
    alpha = cho_solve((L, True), ys)
    tmp = -0.5 * ys @ alpha
    tmp -= 0.5 * np.log(np.diag(L)).sum()
    evidence[i] = tmp - n / 2 * np.log(2 * np.pi)
top = evidence.max()
ell = ells[evidence.argmax()]
xq = np.linspace(-4, 4, 21)
K = kern(xs, xs, ell) + noise_var * np.eye(n)
Kq = kern(xq, xs, ell)
alpha = solve(K, ys)
post_mean = Kq @ alpha
tmp = solve(K, Kq.T)
post_var = 1 - np.einsum("ij,ji->i", Kq, tmp)
upper_band = post_mean + 2 * np.sqrt(post_var)
print(f"Length scale {ell:.3f}, evidence {top:.4f}, highest bound {upper_band.max():.4f}")
plt.plot(xq, post_mean, xq, upper_band, "--")
