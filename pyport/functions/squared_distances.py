import numpy as np

from pyport.matlab import Matrix, Vector


def squared_distances(V: Matrix, X: Matrix, xx: Vector) -> Matrix:
    """The squared distance from each row of V to each row of X, given the squared lengths xx of the latter."""
    D = (-2 * V) @ X.T + np.vecdot(V, V)[:, None] + xx
    # That sum cancels for a point close to a centre: take those differences directly.
    close_by = np.min(D, axis=0) <= 1e-4 * xx
    if np.any(close_by):
        Xn = X[close_by]
        for i in range(len(V)):
            D[i, close_by] = np.sum((Xn - V[i]) ** 2, axis=1)
    return D
