from pyport.functions.polynomial_terms import polynomial_terms
from pyport.matlab import Matrix, Struct


def prbfnn_basis(model: Struct, Z: Matrix, U: Matrix) -> Matrix:
    """What the network's coefficients multiply.

    In primal form, every rule's membership times every polynomial term. In dual form, the inner products of those
    with the training rows' own, which need no term written out.
    """
    if model["dual"]:
        Phi = (1 + Z @ model["Z"].T) ** model["degree"] * (U.T @ model["U"])
    else:
        P = polynomial_terms(Z, model["degree"])
        Phi = (U[:, None, :] * P.T).reshape(-1, len(Z)).T
    return Phi
