import numpy as np
from scipy.spatial.distance import cdist


def lloyd(X, K, max_iter, rng):
    perm = rng.permutation(len(X))
    C = X[perm[:K]]
    for _ in range(max_iter):
        D = cdist(X, C, "sqeuclidean")
        labels = D.argmin(axis=1)
        dmin = D.min(axis=1)
        C_old = C.copy()
        for k in range(K):
            members = X[labels == k]
            if len(members):
                C[k] = members.mean(axis=0)
        moved = np.linalg.norm(C - C_old)
        if moved < 1e-9:
            break
    return labels, C, dmin.sum()


rng = np.random.default_rng(7)
m = 30
X = np.vstack([
    rng.standard_normal((m, 2)),
    rng.standard_normal((m, 2)) + 3,
    rng.standard_normal((m, 2)) * 0.7 + [4, -2],
])
K = 3
labels, C, sse = lloyd(X, K, 50, rng)
counts = np.bincount(labels, minlength=K)
explained = 1 - sse / ((X - X.mean(axis=0)) ** 2).sum()
print(f"Explained {explained:.4f}, largest cluster {counts.max()}")
