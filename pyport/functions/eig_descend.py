import numpy as np

from pyport.functions.orient_columns import orient_columns
from pyport.matlab import Matrix, Vector, eig


def eig_descend(S: Matrix) -> tuple[Matrix, Vector]:
    """The eigenpairs of a symmetric positive semi-definite matrix, largest first."""
    Q, D = eig((S + S.T) / 2)  # eig sorts, and stays real, only for a matrix that equals its transpose
    V = orient_columns(Q[:, ::-1])
    ascending = np.diag(D)
    lam = np.maximum(ascending[::-1], 0)
    return V, lam
