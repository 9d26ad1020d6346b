import numpy as np

from pyport.matlab import Matrix, Vector


def rosenbrock(P: Matrix) -> Vector:
    """Rosenbrock's curved valley, the usual trial for a minimiser. Its least value is 0, at all ones."""
    cost = np.sum(100 * (P[:, 1:] - P[:, :-1] ** 2) ** 2 + (1 - P[:, :-1]) ** 2, axis=1)
    return cost
