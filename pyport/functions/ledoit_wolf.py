import numpy as np

from pyport.matlab import Matrix


def ledoit_wolf(R: Matrix, freedom: int) -> float:
    """Ledoit and Wolf's shrinkage: the share of a scatter matrix's distance from a sphere that chance would explain."""
    n, d = R.shape
    if d > n:  # noqa: SIM108
        G = R @ R.T  # as large as R' R in norm and in trace, and quicker
    else:
        G = R.T @ R
    squares = np.linalg.norm(G, "fro") ** 2
    chance = (np.sum(np.sum(R**2, axis=1) ** 2) - squares / n) * n / max(freedom, 1)
    distance = squares - np.trace(G) ** 2 / d
    if chance < distance:  # noqa: SIM108
        shrinkage = max(chance / distance, 1e-6)  # two opposite rows show no chance, yet their scatter is singular
    else:
        shrinkage = 1
    return shrinkage
