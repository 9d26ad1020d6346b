"""What must hold of either side's variables, within the rounding that the data's offset forces."""

import numpy as np

from pyport.suite import invariants
from pyport.suite.invariants import CLASSES, relative_error

EPS = np.finfo(float).eps


def rounding(*point_sets):
    """Centring cancels the digits that the offset takes up."""
    points = np.vstack(point_sets)
    return 1000 * EPS * (1 + np.abs(points).max() / points.std(axis=0).max())


def _points(pca):
    return np.column_stack([np.ravel(pca["x1"]), np.ravel(pca["x2"])])


def axes_are_orthonormal(pca):
    assert relative_error(pca["E"].T @ pca["E"], np.eye(2)) < 100 * EPS


def variance_is_preserved(pca):
    along_axes = np.var(pca["Y_all"], axis=0, ddof=1)
    assert relative_error(along_axes, np.diag(pca["D"])) < 1000 * EPS
    assert relative_error(along_axes.sum(), np.var(_points(pca), axis=0, ddof=1).sum()) < rounding(_points(pca))
    assert pca["D"][0, 0] >= pca["D"][1, 1]


def eigenpairs_rebuild_the_covariance(pca):
    assert invariants.eigenpairs_rebuild_covariance(pca) < 100 * EPS


def reconstruction_loses_the_dropped_eigenvalue(pca):
    points = _points(pca)
    lost = np.sum((points - pca["X_hat"]) ** 2) / (len(points) - 1)
    assert abs(lost - pca["D"][1, 1]) < rounding(points) * pca["D"][0, 0]


def cross_check_finds_the_same_variances(pca):
    variances = np.ravel(pca["D_func"])
    assert relative_error(variances, np.diag(pca["D"])[: len(variances)]) < rounding(_points(pca))


def scatters_add_up_to_the_total(lda):
    assert invariants.total_scatter(lda) < rounding(*(lda[name] for name in CLASSES))


def first_axis_separates_best(lda):
    assert invariants.best_separation(lda) < 1000 * EPS * np.linalg.cond(lda["sw"])


def only_two_eigenvalues_count(lda):
    sizes = np.abs(np.ravel(lda["evals"]))
    assert sizes[2:].max() < rounding(*(lda[name] for name in CLASSES)) * sizes[0]


def images_have_mean_and_spread_128(faces):
    X, S = (np.reshape(faces[name], (int(faces["N"]), -1)) for name in "XS")
    assert relative_error(X.mean(axis=0), np.full(X.shape[1], 128)) < 1e-12
    assert relative_error(X.std(axis=0, ddof=1), np.where(np.ptp(S, axis=0) > 0, 128, 0)) < 1e-12


OF_PCA = [
    axes_are_orthonormal,
    variance_is_preserved,
    eigenpairs_rebuild_the_covariance,
    reconstruction_loses_the_dropped_eigenvalue,
    cross_check_finds_the_same_variances,
]
OF_LDA = [scatters_add_up_to_the_total, first_axis_separates_best, only_two_eigenvalues_count]
