import numpy as np

from pyport.matlab import Vector


def count_components(lam: Vector, keep: float) -> int:
    """How many leading eigenvalues to keep: `keep` of them, or below 1 enough to reach that share of their sum."""
    if keep < 1:
        wanted: float = 1 + np.sum(np.cumsum(lam) < keep * np.sum(lam))
    else:
        wanted = keep
    k = int(min(wanted, len(lam)))
    return k
