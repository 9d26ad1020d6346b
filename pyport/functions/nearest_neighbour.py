import numpy as np

from pyport.functions.squared_distances import squared_distances
from pyport.matlab import Matrix, Vector


def nearest_neighbour(gallery: Matrix, labels: Vector, Y: Matrix) -> tuple[Vector, Matrix]:
    """Gives each row of Y the label of the nearest row of gallery."""
    classes = np.unique(labels)
    distances = squared_distances(gallery, Y, np.vecdot(Y, Y))
    D = np.zeros((len(classes), len(Y)))
    for j in range(len(classes)):
        D[j] = np.min(distances[labels == classes[j]], axis=0)
    nearest = np.argmin(D, axis=0)
    y = classes[nearest]
    return y, D
