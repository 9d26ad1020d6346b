import numpy as np

from pyport.matlab import Vector


def paper_ranges() -> tuple[Vector, Vector]:
    """Where the paper's swarm searches for the learning rate, the momentum and the fuzzifier."""
    lo = np.array([1e-8, 1e-8, 1.1])
    hi = np.array([0.9, 0.9, 3.0])
    return lo, hi
