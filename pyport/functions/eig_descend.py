import numpy as np

from pyport.matlab import Matrix, Vector, eig


def eig_descend(S: Matrix) -> tuple[Matrix, Vector]:
    """The eigenpairs of a symmetric positive semi-definite matrix, largest first."""
    Q, D = eig((S + S.T) / 2)  # exactly symmetric, or eig takes its unordered, complex route
    V = np.fliplr(Q)
    lam = np.maximum(np.flipud(np.diag(D)), 0)
    return V, lam
