from pyport.functions.rule_terms import rule_terms
from pyport.matlab import Matrix, Struct


def prbfnn_basis(model: Struct, Z: Matrix, U: Matrix) -> Matrix:
    """Ours: what the network's coefficients multiply.

    In primal form, every rule's membership times every polynomial term. In dual form, the inner products of those
    with the training rows' own, which need no term written out.
    """
    if model["dual"]:
        Phi = (1 + Z @ model["Z"].T) ** model["degree"] * (U.T @ model["U"])
    else:
        Phi = rule_terms(Z, U, model["degree"])
    return Phi
