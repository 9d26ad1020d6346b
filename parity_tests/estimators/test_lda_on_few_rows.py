"""Automatic shrinkage has no cliff."""

import numpy as np
import pytest
from sklearn.covariance import ledoit_wolf_shrinkage
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from pyport.estimators import LDA
from pyport.functions.ledoit_wolf import ledoit_wolf

SIZES = (2, 3, 5, 8, 12, 15, 16, 17, 20, 30, 45, 100, 170)


def waveforms(return_X_y):
    """Breiman's: each class mixes two of three triangles."""
    rng, y = np.random.default_rng(0), np.arange(1500) % 3
    triangles, share = np.maximum(6 - abs(np.arange(21) - [[6], [14], [10]]), 0), rng.random((len(y), 1))
    return share * triangles[y] + (1 - share) * triangles[(y + 1) % 3] + rng.normal(size=(len(y), 21)), y


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine, load_iris, load_digits, waveforms])
def test_it_is_never_two_points_behind_scikit_learn(load, say):
    X, y = load(return_X_y=True)
    rng, leads = np.random.default_rng(0), {}
    peer = LinearDiscriminantAnalysis("lsqr", shrinkage="auto")
    for size in (size for size in SIZES if size < np.bincount(y).min()):
        found = []
        for _ in range(20):
            train = np.concatenate([rng.permutation(np.flatnonzero(y == kind))[:size] for kind in np.unique(y)])
            test = np.setdiff1d(np.arange(len(y)), train)
            found.append([model.fit(X[train], y[train]).score(X[test], y[test]) for model in (LDA(), peer)])
        leads[size] = 100 * np.subtract(*np.mean(found, axis=0))
    say(f"at worst {min(leads.values()):+.1f} points")
    assert min(leads.values()) > -2, leads


@pytest.mark.parametrize("shape", [(40, 6), (9, 30)])
def test_the_amount_is_ledoit_and_wolfs(shape):
    R = np.random.default_rng(0).normal(size=shape) * np.arange(1, shape[1] + 1) ** 2
    assert ledoit_wolf(R, len(R)) == pytest.approx(ledoit_wolf_shrinkage(R, assume_centered=True), rel=1e-12)


def test_with_ample_rows_it_is_fishers_own():
    X, y = load_wine(return_X_y=True)
    np.testing.assert_array_equal(LDA().fit(X, y).scalings_, LDA(shrinkage=0).fit(X, y).scalings_)
