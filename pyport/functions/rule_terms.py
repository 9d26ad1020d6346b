from pyport.functions.polynomial_terms import polynomial_terms
from pyport.matlab import Matrix


def rule_terms(Z: Matrix, U: Matrix, degree: int) -> Matrix:
    """Each rule's membership times each term of its polynomial. The outputs are these times the coefficients."""
    P = polynomial_terms(Z, degree)
    Phi = (U[:, None, :] * P.T).reshape(-1, len(Z)).T
    return Phi
