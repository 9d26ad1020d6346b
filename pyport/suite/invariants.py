"""What must hold of a script's results whoever computed them, since a reference and a port can share a mistake.

Each function takes one side's variables and gives a relative residual, which is zero in exact arithmetic.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

Variables = Mapping[str, Any]
CLASSES = ("c1", "c2", "c3")


def relative_error(found: Any, expected: Any) -> float:
    """In the Frobenius norm. A vector's orientation does not count; another shape or a NaN is infinitely wrong."""
    found, expected = np.squeeze(found), np.squeeze(expected)
    if found.shape != expected.shape or not np.all(np.isfinite(found)):
        return np.inf
    difference = np.linalg.norm(found - expected)
    return float(difference / (np.linalg.norm(expected) or 1.0))


def total_scatter(lda: Variables) -> float:
    """sw + SB is the scatter of all the points about their mean."""
    points = np.vstack([lda[name] for name in CLASSES])
    centred = points - points.mean(axis=0)
    return relative_error(lda["sw"] + lda["SB"], centred.T @ centred)


def best_separation(lda: Variables) -> float:
    """Along the axis of the 1-D plot, between-class over within-class scatter is the largest eigenvalue."""
    axis = np.ravel(lda["v4"])
    return relative_error(axis @ lda["SB"] @ axis / (axis @ lda["sw"] @ axis), np.ravel(lda["evals"])[0])


def eigenpairs_rebuild_covariance(pca: Variables) -> float:
    """E * D * E' is the covariance."""
    return relative_error(pca["E"] @ pca["D"] @ pca["E"].T, pca["C"])


def projection_inverts(pca: Variables) -> float:
    """Y_all * E' is the centred data."""
    return relative_error(pca["Y_all"] @ pca["E"].T, pca["X_p"])


def mid_grey(faces: Variables) -> float:
    """Every normalised image has a mean of 128."""
    means = np.mean(faces["X"], axis=0)
    return relative_error(means, np.full(means.shape, 128.0))
