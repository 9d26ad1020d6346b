import numpy as np

from pyport.matlab import Matrix


def gradient_descent(H: Matrix, B: Matrix, rate: float, momentum: float, epochs: int) -> Matrix:
    """Batch gradient descent with momentum, from zero, on a loss whose gradient is H A - B."""
    step = rate / np.linalg.norm(H, "fro")  # no eigenvalue exceeds this norm, so any rate below 2 is stable
    A = np.zeros(B.shape)
    change = np.zeros(B.shape)
    for epoch in range(epochs):  # noqa: B007
        change = momentum * change - step * (H @ A - B)
        A = A + change
    return A
