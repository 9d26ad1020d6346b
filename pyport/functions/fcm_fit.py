import numpy as np

from pyport.functions.fcm_memberships import fcm_memberships
from pyport.functions.squared_distances import squared_distances
from pyport.matlab import Matrix, Struct, realmin


def fcm_fit(X: Matrix, start: Matrix, m: float, iterations: int, tol: float) -> Struct:
    """Bezdek's fuzzy c-means. Stops once no membership moves by tol."""
    mu = np.mean(X, axis=0)
    Xc = np.subtract(X, mu, order="F")  # MATLAB's layout, in which both products below are faster
    xx = np.einsum("ij,ij->i", Xc, Xc)
    U = start / np.sum(start, axis=0)
    for t in range(1, iterations + 1):  # noqa: B007
        Um = U**m
        V = Um @ Xc / np.maximum(np.sum(Um, axis=1), realmin)[:, None]  # a centre with no points goes back to the mean
        D = squared_distances(V, Xc, xx)
        previous = U
        U = fcm_memberships(D, m)
        if np.max(np.abs(U - previous)) < tol:
            break
    model = {"V": V + mu, "U": U, "J": np.vdot(U**m, D), "t": t}
    return model
