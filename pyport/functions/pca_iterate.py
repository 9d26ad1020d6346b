import numpy as np

from pyport.functions.eig_descend import eig_descend
from pyport.functions.orient_columns import orient_columns
from pyport.matlab import Matrix, Struct


def pca_iterate(X: Matrix, k: int, width: int, passes: int) -> tuple[Struct, bool]:
    """A few principal components of a large matrix, by subspace iteration. Gives up early on a flat spectrum."""
    n, d = X.shape
    mu = np.mean(X, axis=0)
    Xc = X - mu
    Y = np.cos(np.outer(np.arange(1, d + 1) ** 2, np.sqrt(np.arange(2, width + 2))))  # looks random, yet repeats
    for t in range(1, passes + 1):
        Q, _ = np.linalg.qr(Y)
        Z = Xc @ Q
        Y = (Z.T @ Xc).T
        R, lam = eig_descend(Z.T @ Z)
        V = Q @ R[:, :k]
        converged = np.linalg.norm(Y @ R[:, :k] - V * lam[:k], "fro") < 1e-13 * lam[0] and lam[k - 1] > 1e-5 * lam[0]
        # Each pass shrinks the error by about lam[width - 1] / lam[k - 1].
        hopeless = lam[width - 1] >= 1e-13 ** (1 / passes) * lam[k - 1] or lam[k - 1] <= 1e-5 * lam[0]
        if converged or (t > 2 and hopeless):
            break
    total = np.linalg.norm(Xc, "fro") ** 2 / (n - 1)
    model = {"mu": mu, "W": orient_columns(V), "lam": lam[:k] / (n - 1), "total": total, "Y": np.zeros((0, 0))}
    return model, converged
