import numpy as np


def scatter_of(X):
    centred = X - X.mean(axis=0)
    C = centred.T @ centred
    return C


X = np.random.rand(6, 3)
C = scatter_of(X)
D, V = np.linalg.eigh(C)
fit = {}
fit["axis"] = V[:, 2]
fit["share"] = D[2] / np.trace(C)
scores = X @ fit["axis"]
print(f"share {fit['share']:.4f}")
