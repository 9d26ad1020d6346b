import numpy as np

from pyport.functions.eig_descend import eig_descend
from pyport.matlab import Matrix, Vector, chol, mldivide, mrdivide


def lda_axes(Sw: Matrix, Sb: Matrix, k: int) -> tuple[Matrix, Vector]:
    """Fisher's k best axes: those along which Sb is largest relative to Sw."""
    s = np.sqrt(np.diag(Sw))
    R = chol(Sw / np.outer(s, s))  # on a unit diagonal, columns in very different units do not look singular
    V, ratios = eig_descend(mrdivide(mldivide(R.T, Sb / np.outer(s, s)), R))
    W = mldivide(R, V[:, :k]) / s[:, None]
    lam = ratios[:k]
    return W, lam
