import numpy as np

from pyport.functions.fcm_memberships import fcm_memberships
from pyport.functions.rule_terms import rule_terms
from pyport.functions.squared_distances import squared_distances
from pyport.matlab import Matrix, Struct, Vector


def paper_network_predict(model: Struct, X: Matrix) -> tuple[Vector, Matrix]:
    """The output of the paper's network for each class, and the class whose output is largest."""
    Z = X / model["s"]
    U = fcm_memberships(squared_distances(model["V"], Z, np.vecdot(Z, Z)), model["m"])
    # Supplied: the output is the sum of the rules' polynomials, each weighted by its membership.
    Y = rule_terms(Z, U, model["degree"]) @ model["A"]
    best = np.argmax(Y, axis=1)
    y = model["classes"][best]
    return y, Y
