import numpy as np

from pyport.matlab import Matrix


@np.errstate(invalid="ignore")
def fcm_memberships(D: Matrix, m: float) -> Matrix:
    """The fuzzy membership of each point (a column of the squared distances D) in each cluster."""
    # Ratios to the nearest centre are at most 1, so that no power overflows when m is near 1.
    # A point on a centre gives 0 / 0 there, which fmin turns into 1.
    R = np.fmin(np.min(D, axis=0) / D, 1) ** (1 / (m - 1))
    U = R / np.sum(R, axis=0)
    return U
