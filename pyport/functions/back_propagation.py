import numpy as np

from pyport.functions.momentum_step import momentum_step
from pyport.matlab import Matrix


def back_propagation(Phi: Matrix, T: Matrix, rate: float, momentum: float, epochs: int) -> Matrix:
    """Learns the coefficients of the rules' polynomials by gradient descent with momentum."""
    # Supplied: the loss is half the squared error over all rows, and the descent starts from zero.
    A = np.zeros((Phi.shape[1], T.shape[1]))
    change = np.zeros(A.shape)
    # Supplied: on this scale, every learning rate of the paper's range is stable.
    step = rate / np.linalg.norm(Phi, "fro") ** 2
    for epoch in range(epochs):  # noqa: B007
        outputs = Phi @ A
        errors = outputs - T
        slope = Phi.T @ errors
        A, change = momentum_step(A, change, slope, step, momentum)
    return A
