from math import comb
from operator import contains as isfield

import numpy as np

from pyport.functions.count_distinct import count_distinct
from pyport.functions.fcm_fit import fcm_fit
from pyport.functions.fcm_fit_distinct import fcm_fit_distinct
from pyport.functions.gradient_descent import gradient_descent
from pyport.functions.prbfnn_basis import prbfnn_basis
from pyport.functions.prbfnn_inputs import prbfnn_inputs
from pyport.functions.stopped_descent import stopped_descent
from pyport.matlab import Matrix, Struct, Vector


def prbfnn_fit(X: Matrix, y: Vector, start: Matrix, options: Struct) -> Struct:
    """Ours: trains the polynomial RBF network: fuzzy c-means for the rules, gradient descent for their polynomials."""
    n, d = X.shape
    classes = np.unique(y)
    T = (y[:, None] == classes).astype(float)
    Z, mu, s, W = prbfnn_inputs(X, y, options)
    if isfield(options, "lower") and options["lower"]:
        rules, m = fcm_fit_distinct(np.hstack([Z, Z @ W]), start, options["m"], 30, 1e-5)
    else:
        m = options["m"]
        rules = fcm_fit(np.hstack([Z, Z @ W]), start, m, 30, 1e-5)
    U = rules["U"]
    if isfield(options, "weights"):
        # Scaling a row's memberships and its targets scales its error.
        weight = np.sqrt((y[:, None] == options["weights"][:, 0]) @ options["weights"][:, 1])
        U = U * weight
        T = T * weight[:, None]
    p = len(start) * comb(d + options["degree"], options["degree"])
    dual = options["form"] == "dual" or (options["form"] == "auto" and n < p)
    distinct = count_distinct(rules["U"])
    model = {
        "classes": classes,
        "mu": mu,
        "s": s,
        "W": W,
        "V": rules["V"],
        "m": m,
        "distinct": distinct,
        "degree": options["degree"],
        "dual": dual,
    }
    if dual:
        # From zero, the primal coefficients stay Phi' A, and A follows the same descent with Phi Phi' and T.
        model["Z"] = Z
        model["U"] = U
        H = prbfnn_basis(model, Z, U)
        B = T
    else:
        H = np.zeros((p, p))
        B = np.zeros((p, len(classes)))
        for done in range(0, n, 2048):
            last = min(done + 2048, n)
            Phi = prbfnn_basis(model, Z[done:last], U[:, done:last])
            H = H + Phi.T @ Phi
            B = B + Phi.T @ T[done:last]
    if isfield(options, "stop") and options["stop"]:
        A, epochs = stopped_descent(H, B, T, dual, options["rate"], options["momentum"], options["epochs"])
    else:
        epochs = options["epochs"]
        A = gradient_descent(H, B, options["rate"], options["momentum"], epochs)
    model["A"] = A
    model["epochs"] = epochs
    return model
