import numpy as np

from pyport.matlab import Matrix


def polynomial_terms(X: Matrix, degree: int) -> Matrix:
    """The terms of a constant, linear or quadratic polynomial, weighted so that P P' = (1 + X X') ** degree."""
    # Supplied: equations 9 to 11, whose constant factors change no polynomial that can be learnt.
    Z = np.asfortranarray(np.hstack([np.ones((len(X), 1)), X]))  # MATLAB's layout, in which columns are quick to pick
    if degree == 0:
        P = Z[:, :1]
    elif degree == 1:
        P = Z
    else:
        j, i = np.triu_indices(Z.shape[1], 1)  # find goes down the columns, NumPy along the rows
        P = np.hstack([Z**2, np.sqrt(2) * Z[:, i] * Z[:, j]])
    return P
