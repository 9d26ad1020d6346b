import numpy as np

from pyport.functions.eig_descend import eig_descend
from pyport.functions.momentum_step import momentum_step
from pyport.matlab import Matrix


def stopped_descent(
    H: Matrix, B: Matrix, T: Matrix, dual: bool, rate: float, momentum: float, epochs: int
) -> tuple[Matrix, int]:
    """Ours: gradient_descent, stopped where the error on unseen rows promises to be least."""
    step = rate / np.linalg.norm(H, "fro")
    V, lam = eig_descend(H)
    along = V.T @ B
    energy = np.sum(along**2, axis=1)
    if dual:
        energy = energy * lam
    total = np.linalg.norm(T, "fro") ** 2
    a = np.zeros(lam.shape)
    change = np.zeros(lam.shape)
    least = np.inf
    for epoch in range(1, epochs + 1):
        a, change = momentum_step(a, change, lam * a - 1, step, momentum)
        if epoch % 10 == 0:
            residual = total - np.sum(energy * a * (2 - lam * a))
            estimate = (residual + 1e-6 * total) / max(1 - np.sum(lam * a) / len(T), 0.02) ** 2
            if estimate < 0.9999 * least:  # a gain, and not the rounding of a descent that has ended
                least = estimate
                best = a
                best_epoch = epoch
    A = V @ (best[:, None] * along)
    return A, best_epoch
