from math import ceil

import numpy as np

from pyport.matlab import Matrix, Vector


def scatter_matrix(X: Matrix) -> tuple[Vector, Matrix]:
    """The mean of the rows and their scatter about it, in one pass and with no copy of X."""
    n = len(X)
    # Products are taken about a point near the mean, or a large offset would cancel all their digits.
    # Going through the first row keeps a constant column exact.
    sample = X[0 : n : ceil(n / 64)] - X[0]
    near = X[0] + sample.sum(axis=0) / len(sample)
    if n <= 64:  # the sample is all of X
        mu = near
        B = X - mu
        S = B.T @ B
    else:
        total = np.zeros(near.shape)
        S = np.zeros((len(near), len(near)))
        for done in range(0, n, 4096):
            B = X[done : min(done + 4096, n)] - near
            total = total + np.ones(len(B)) @ B
            S = S + B.T @ B
        mu = near + total / n
        S = S - np.outer(total, total) / n
    return mu, S
