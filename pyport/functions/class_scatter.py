import numpy as np

from pyport.functions.scatter_matrix import scatter_matrix
from pyport.matlab import Matrix, Vector


def class_scatter(X: Matrix, y: Vector, classes: Vector) -> tuple[Matrix, Matrix, Matrix, Vector]:
    """The scatter of the rows within their classes and between them. Sw + Sb is the total scatter."""
    n, d = X.shape
    c = len(classes)
    M = np.zeros((c, d))
    counts = np.zeros(c)
    Sw = np.zeros((d, d))
    for j in range(c):
        Xj = X.compress(y == classes[j], axis=0)  # X[mask], several times faster
        counts[j] = len(Xj)
        M[j], S = scatter_matrix(Xj)
        Sw = Sw + S
    mu = M[0] + counts @ (M - M[0]) / n  # exact in a constant column
    B = np.sqrt(counts)[:, None] * (M - mu)
    Sb = B.T @ B
    return Sw, Sb, M, mu
