import numpy as np

from pyport.matlab import Matrix


def orient_columns(V: Matrix) -> Matrix:
    """MATLAB's sign rule: in each column, the entry of largest magnitude is positive."""
    magnitude = np.abs(V)
    # Entries that tie up to rounding count as equal, so that the first wins on every machine.
    lead = (magnitude >= (1 - 1e-9) * magnitude.max(axis=0)).argmax(axis=0)
    W = V * np.sign(V[lead, np.arange(V.shape[1])])
    return W
