import numpy as np

from pyport.functions.fcm_memberships import fcm_memberships
from pyport.functions.prbfnn_basis import prbfnn_basis
from pyport.functions.squared_distances import squared_distances
from pyport.matlab import Matrix, Struct, Vector


def prbfnn_predict(model: Struct, X: Matrix) -> tuple[Vector, Matrix]:
    """Ours: the network's output for each class, and the class whose output is largest."""
    Z = (X - model["mu"]) / model["s"]
    C = np.hstack([Z, Z @ model["W"]])
    U = fcm_memberships(squared_distances(model["V"], C, np.vecdot(C, C)), model["m"])
    Y = prbfnn_basis(model, Z, U) @ model["A"]
    best = np.argmax(Y, axis=1)
    y = model["classes"][best]
    return y, Y
