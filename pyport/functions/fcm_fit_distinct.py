from pyport.functions.count_distinct import count_distinct
from pyport.functions.fcm_fit import fcm_fit
from pyport.matlab import Matrix, Struct


def fcm_fit_distinct(X: Matrix, start: Matrix, m: float, iterations: int, tol: float) -> tuple[Struct, float]:
    """Ours: fuzzy c-means, with m lowered until the clusters are distinct, or it is all but k-means."""
    model = fcm_fit(X, start, m, iterations, tol)
    while count_distinct(model["U"]) < len(start) and m > 1.02:
        m = 1 + 0.7 * (m - 1)
        model = fcm_fit(X, start, m, iterations, tol)
    return model, m
