import numpy as np

from pyport.functions.project import project
from pyport.functions.squared_distances import squared_distances
from pyport.matlab import Matrix, Struct, Vector


def lda_predict(model: Struct, X: Matrix) -> tuple[Vector, Matrix]:
    """Gives each row the class whose projected mean is nearest."""
    Y = project(model, X)
    D = squared_distances(model["centres"], Y, np.vecdot(Y, Y))
    nearest = np.argmin(D, axis=0)
    y = model["classes"][nearest]
    return y, D
