from operator import contains as isfield

import numpy as np

from pyport.functions.column_scale import column_scale
from pyport.functions.lda_fit import lda_fit
from pyport.matlab import Matrix, Struct, Vector


def prbfnn_inputs(X: Matrix, y: Vector, options: Struct) -> tuple[Matrix, Vector, Vector, Matrix]:
    """Ours: the network's scaled inputs Z, and the discriminant axes W of Z. The rules are clusters of [Z, Z W]."""
    d = X.shape[1]
    if options["standardize"]:
        mu, s = column_scale(X)
        s = s * np.sqrt(d)  # rows of about unit length, so that no degree outweighs the others
    else:
        mu = np.zeros(d)
        s = np.ones(d)
    Z = (X - mu) / s
    W = np.zeros((d, 0))
    if isfield(options, "focus") and options["focus"]:
        fisher = lda_fit(Z, y, np.inf, 0.2)
        W = fisher["W"] * (fisher["lam"] / (1 + fisher["lam"]))  # the share of each axis's scatter between classes
        Zc = Z - fisher["mu"]
        W = W * options["focus"] * np.linalg.norm(Zc, "fro") / (np.linalg.norm(Zc @ W, "fro") + 1e-12)
    return Z, mu, s, W
