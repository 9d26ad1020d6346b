import numpy as np

from pyport.functions.eigenfaces_fit import eigenfaces_fit
from pyport.functions.lda_fit import lda_fit
from pyport.matlab import Matrix, Struct, Vector


def fisherfaces_fit(S: Matrix, y: Vector, keep: float, shrinkage: float) -> tuple[Struct, Struct]:
    """PCA then LDA: the discriminant axes of the eigenface weights. The Fisherfaces are eigen.W @ fisher.W."""
    eigen, weights = eigenfaces_fit(S, keep)
    fisher = lda_fit(weights, y, np.inf, shrinkage)
    return eigen, fisher
