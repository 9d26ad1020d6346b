import numpy as np

from pyport.functions.eig_descend import eig_descend
from pyport.functions.momentum_step import momentum_step
from pyport.matlab import Matrix


def gradient_descent(H: Matrix, B: Matrix, rate: float, momentum: float, epochs: int) -> Matrix:
    """Ours: batch gradient descent with momentum, from zero, on a loss whose gradient is H A - B."""
    step = rate / np.linalg.norm(H, "fro")  # no eigenvalue exceeds this norm, so any rate below 2 is stable
    # Along an eigenvector of H, every column descends alike: one number for each gives the same iterates.
    by_eigenvectors = epochs * B.shape[1] > 8 * B.shape[0]
    if by_eigenvectors:
        V, lam = eig_descend(H)
        A = np.zeros(lam.shape)
    else:
        A = np.zeros(B.shape)
    change = np.zeros(A.shape)
    for epoch in range(epochs):  # noqa: B007
        if by_eigenvectors:  # noqa: SIM108
            slope = lam * A - 1
        else:
            slope = H @ A - B
        A, change = momentum_step(A, change, slope, step, momentum)
    if by_eigenvectors:
        A = V @ (A[:, None] * (V.T @ B))
    return A
