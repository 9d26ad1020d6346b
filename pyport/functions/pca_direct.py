import numpy as np

from pyport.functions.count_components import count_components
from pyport.functions.eig_descend import eig_descend
from pyport.functions.orient_columns import orient_columns
from pyport.functions.scatter_matrix import scatter_matrix
from pyport.matlab import Matrix, Struct, svd


def pca_direct(X: Matrix, keep: float) -> Struct:
    """Principal components of the rows of X, from the smaller of the scatter and the Gram matrix."""
    n, d = X.shape
    if n > d:
        mu, S = scatter_matrix(X)
    else:
        mu = np.mean(X, axis=0)
        Xc = X - mu
        S = Xc @ Xc.T
    V, lam = eig_descend(S)
    k = count_components(lam, keep)
    Y = np.zeros((0, 0))
    if lam[k - 1] <= 1e-7 * lam[0]:
        # Squaring X has cost the smallest axes half their digits or more; the SVD keeps them.
        _, s, V = svd(X - mu)
        lam = np.diag(s) ** 2
        W = orient_columns(V[:, :k])
    elif n > d:
        W = V[:, :k].copy()
    else:
        E = ((V[:, :k] / np.sqrt(lam[:k])).T @ Xc).T
        W = orient_columns(E)
        Y = V[:, :k] * np.sqrt(lam[:k]) * np.sign(np.vecdot(W.T, E.T))
    model = {"mu": mu, "W": W, "lam": lam[:k] / (n - 1), "total": S.trace() / (n - 1), "Y": Y}
    return model
