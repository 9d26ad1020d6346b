import numpy as np

from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.project import project
from pyport.matlab import Matrix, Struct, realmin


def fisher_directions(eigen: Struct, fisher: Struct, S: Matrix) -> Matrix:
    """Ours: the network's inputs: each face's direction in Fisher space, seen from the middle of the class means."""
    middle = np.mean(fisher["centres"], axis=0)
    Y = project(fisher, project(eigen, normalize_faces(S))) - middle
    radius2 = np.mean(np.sum((fisher["centres"] - middle) ** 2, axis=1))
    Z = Y / np.sqrt(np.vecdot(Y, Y) + 0.01 * radius2 + realmin)[:, None]  # a face near the middle stays short
    return Z
