import numpy as np
import matplotlib.pyplot as plt
from scipy.spatial.distance import pdist, squareform

n = 18
theta = np.linspace(0, 2 * np.pi, n, endpoint=False)
inner = 0.6 * np.c_[np.cos(theta), np.sin(theta)]
outer = 2.2 * np.c_[np.cos(theta + 0.1), np.sin(theta + 0.1)]
X = np.r_[inner, outer] + 0.05 * np.random.randn(2 * n, 2)
truth = np.repeat([1, 2], n)
sigma = 0.6
W = np.exp(-squareform(pdist(X, "sqeuclidean")) / (2 * sigma**2))
np.fill_diagonal(W, 0)
deg = W.sum(axis=1)
L = np.eye(2 * n) - W / np.sqrt(np.outer(deg, deg))
vals, vecs = np.linalg.eigh(L)
fiedler = vecs[:, 1] / np.sqrt(deg)
fiedler *= -np.sign(fiedler[0])
group = np.where(fiedler > 0, 2, 1)
cut = W[np.ix_(group == 1, group == 2)].sum()
ncut = sum(cut / deg[group == g].sum() for g in (1, 2))
agreement = (group == truth).mean()
print(f"Gap {vals[2] - vals[1]:.5f}, normalised cut {ncut:.5f}, agreement {agreement:.2f}")
plt.scatter(X[:, 0], X[:, 1], s=20, c=group)
