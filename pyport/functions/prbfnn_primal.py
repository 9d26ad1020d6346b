import numpy as np

from pyport.functions.polynomial_terms import polynomial_terms
from pyport.matlab import Matrix, Struct


def prbfnn_primal(model: Struct) -> Matrix:
    """Ours: the coefficients of the polynomials, from a network in dual form. With them it needs no training row."""
    P = polynomial_terms(model["Z"], model["degree"])
    terms = P.shape[1]
    A = np.zeros((len(model["U"]) * terms, model["A"].shape[1]))
    for i in range(len(model["U"])):
        A[i * terms : (i + 1) * terms] = P.T @ (model["U"][i, :, None] * model["A"])
    return A
