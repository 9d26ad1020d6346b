import numpy as np

from pyport.functions.back_propagation import back_propagation
from pyport.functions.fcm_fit import fcm_fit
from pyport.functions.rule_terms import rule_terms
from pyport.matlab import Matrix, Struct, Vector, realmin


def paper_network_fit(X: Matrix, y: Vector, start: Matrix, degree: int, particle: Vector, epochs: int) -> Struct:
    """Trains the paper's network: fuzzy c-means for the rules, back-propagation for their polynomials."""
    rate = particle[0]
    momentum = particle[1]
    m = particle[2]
    # Supplied: inputs of about unit length, so that no degree outweighs the others.
    s = np.linalg.norm(X, "fro") / np.sqrt(len(X)) + realmin
    Z = X / s
    # The conditions of the rules (equation 8). Supplied: Bezdek's updates, until they settle or at most 30 times.
    rules = fcm_fit(Z, start, m, 30, 1e-5)
    # Their consequents (equations 9 to 11).
    Phi = rule_terms(Z, rules["U"], degree)
    # Supplied: one output for each class, trained towards 1 for its own rows and 0 for the others.
    classes = np.unique(y)
    T = (y[:, None] == classes).astype(float)
    A = back_propagation(Phi, T, rate, momentum, epochs)
    model = {"classes": classes, "s": s, "V": rules["V"], "m": m, "degree": degree, "A": A}
    return model
