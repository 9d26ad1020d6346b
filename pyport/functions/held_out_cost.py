import numpy as np

from pyport.matlab import Matrix, Vector


def held_out_cost(y: Vector, Y: Matrix, truth: Vector, classes: Vector) -> float:
    """How badly a network does on rows that it was not trained on."""
    # Supplied: the share of errors alone is flat over most of the range, so the squared error gives the swarm a slope.
    squared_error = np.mean(np.sum((Y - (truth[:, None] == classes)) ** 2, axis=1))
    cost = np.mean(y != truth) + 0.1 * min(squared_error, 1)
    return cost
