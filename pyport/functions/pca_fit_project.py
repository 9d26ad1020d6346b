import numpy as np

from pyport.functions.pca_fit import pca_fit
from pyport.functions.project import project
from pyport.matlab import Matrix, Struct


def pca_fit_project(X: Matrix, keep: float) -> tuple[Struct, Matrix]:
    """pca_fit, and the coordinates of the same rows on its axes."""
    model = pca_fit(X, keep)
    if model["Y"].size == 0:
        Y = project(model, X)
    else:
        Y = model["Y"]
        model["Y"] = np.zeros((0, 0))
    return model, Y
