from math import floor

import numpy as np

from pyport.functions.fcm_start import fcm_start
from pyport.functions.prbfnn_inputs import prbfnn_inputs
from pyport.matlab import Matrix, Struct, Vector


def prbfnn_start(X: Matrix, y: Vector, draws: Vector, options: Struct) -> Matrix:
    """Ours: where the rules start: with one for each class if there are that many, and the others far from those."""
    Z, _, _, W = prbfnn_inputs(X, y, options)
    C = np.hstack([Z, Z @ W])
    members = (np.unique(y)[:, None] == y).astype(float)
    if len(draws) >= len(members):
        V = members @ C / np.sum(members, axis=1, keepdims=True)
    else:
        V = C[[floor(draws[0] * len(y))]]
    start = fcm_start(C, V, draws)
    return start
