import numpy as np

from pyport.functions.class_scatter import class_scatter
from pyport.functions.count_components import count_components
from pyport.functions.lda_axes import lda_axes
from pyport.functions.orient_columns import orient_columns
from pyport.functions.pca_fit_project import pca_fit_project
from pyport.functions.shrink_scatter import shrink_scatter
from pyport.matlab import Matrix, Struct, Vector


def lda_fit(X: Matrix, y: Vector, keep: float, shrinkage: float) -> Struct:
    """Fisher's discriminant axes for c classes, scaled so that a class has unit variance along each."""
    n, d = X.shape
    classes = np.unique(y)
    c = len(classes)
    if d > n:
        # The axes lie in the span of the rows, where the scatter matrices are small.
        span, Y = pca_fit_project(X, 1 - 1e-12)
        Sw, Sb, M, mu = class_scatter(Y, y, classes)
    else:
        Sw, Sb, M, mu = class_scatter(X, y, classes)
    V, lam = lda_axes(shrink_scatter(Sw, Sb, shrinkage, d), Sb, min(c - 1, len(Sw)))
    k = count_components(lam, keep)
    if d > n:
        W = orient_columns(span["W"] @ V[:, :k]) * np.sqrt(max(n - c, 1))
        centres = (M - mu) @ (span["W"].T @ W)
        mu = span["mu"]
    else:
        W = orient_columns(V[:, :k]) * np.sqrt(max(n - c, 1))
        centres = (M - mu) @ W
    model = {"mu": mu, "W": W, "lam": lam[:k], "total": np.sum(lam), "classes": classes, "centres": centres}
    return model
