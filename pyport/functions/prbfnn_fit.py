from math import comb

import numpy as np

from pyport.functions.column_scale import column_scale
from pyport.functions.fcm_fit import fcm_fit
from pyport.functions.gradient_descent import gradient_descent
from pyport.functions.prbfnn_basis import prbfnn_basis
from pyport.matlab import Matrix, Struct, Vector


def prbfnn_fit(X: Matrix, y: Vector, start: Matrix, options: Struct) -> Struct:
    """Trains the polynomial RBF network: fuzzy c-means for the rules, gradient descent for their polynomials."""
    n, d = X.shape
    classes = np.unique(y)
    T = (y[:, None] == classes).astype(float)
    if options["standardize"]:
        mu, s = column_scale(X)
        s = s * np.sqrt(d)  # rows of about unit length, so that no degree outweighs the others
    else:
        mu = np.zeros(d)
        s = np.ones(d)
    Z = (X - mu) / s
    rules = fcm_fit(Z, start, options["m"], 30, 1e-5)
    p = len(start) * comb(d + options["degree"], options["degree"])
    dual = options["form"] == "dual" or (options["form"] == "auto" and n < p)
    model = {
        "classes": classes,
        "mu": mu,
        "s": s,
        "V": rules["V"],
        "m": options["m"],
        "degree": options["degree"],
        "dual": dual,
    }
    if dual:
        # From zero, the primal coefficients stay Phi' A, and A follows the same descent with Phi Phi' and T.
        model["Z"] = Z
        model["U"] = rules["U"]
        H = prbfnn_basis(model, Z, rules["U"])
        B = T
    else:
        H = np.zeros((p, p))
        B = np.zeros((p, len(classes)))
        for done in range(0, n, 2048):
            last = min(done + 2048, n)
            Phi = prbfnn_basis(model, Z[done:last], rules["U"][:, done:last])
            H = H + Phi.T @ Phi
            B = B + Phi.T @ T[done:last]
    model["A"] = gradient_descent(H, B, options["rate"], options["momentum"], options["epochs"])
    return model
