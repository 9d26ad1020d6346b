import numpy as np

from pyport.matlab import Matrix


def orient_columns(V: Matrix) -> Matrix:
    """MATLAB's sign rule: in each column, the entry of largest magnitude is positive."""
    # Entries that tie up to rounding count as equal, so that the first wins on every machine.
    lead = np.argmax(np.abs(V) >= (1 - 1e-9) * np.max(np.abs(V), axis=0), axis=0)
    W = V * np.sign(V[lead, np.arange(V.shape[1])])
    return W
