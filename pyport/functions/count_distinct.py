import numpy as np

from pyport.matlab import Matrix


def count_distinct(U: Matrix) -> int:
    """Ours: how many clusters have a point that belongs to them over twice as much as to any other."""
    top = np.max(U, axis=0)
    alone = np.sum(2 * U >= top, axis=0) == 1  # noqa: SIM300
    count = int(np.sum(np.any((U == top) & alone, axis=1)))  # noqa: SIM300
    return count
