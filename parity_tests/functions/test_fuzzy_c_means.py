"""Fuzzy c-means against published values and scikit-fuzzy, and where the textbook formula breaks down."""

import numpy as np
import pytest
import skfuzzy
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris

from pyport.functions.fcm_fit import fcm_fit
from pyport.functions.fcm_memberships import fcm_memberships

pytestmark = pytest.mark.filterwarnings("error")

IRIS = load_iris().data
START = np.random.default_rng(0).random((3, 150))


def test_iris_gives_the_published_centres():
    # The vignette of the R package ppclust, by Zeynel Cebeci and others.
    model = fcm_fit(IRIS, START, 2, 500, 1e-12)
    centres = [
        [5.003966, 3.414089, 1.482816, 0.2535463],
        [5.888932, 2.761069, 4.363952, 1.3973150],
        [6.775011, 3.052382, 5.646782, 2.0535467],
    ]
    assert_allclose(sorted(model["V"].tolist()), centres, rtol=0, atol=5e-7)
    assert_allclose(model["J"], 60.50571, rtol=0, atol=5e-6)
    assert_allclose(np.sum(model["U"] ** 2) / 150, 0.7833975, rtol=0, atol=5e-8)
    assert model["t"] < 500


@pytest.mark.parametrize("m", [1.3, 2, 3])
def test_the_iterates_are_those_of_scikit_fuzzy(m):
    V, U, *_, iterations, _ = skfuzzy.cmeans(IRIS.T, 3, m, error=0, maxiter=8, init=START / START.sum(axis=0))
    model = fcm_fit(IRIS, START, m, iterations, 0)
    assert_allclose(model["V"], V, rtol=1e-10)
    assert_allclose(model["U"], U, atol=1e-10)


def test_a_point_on_a_centre_belongs_to_it_alone_and_is_shared_between_twins():
    D = np.array([[0.0, 0, 1], [4, 0, 1], [9, 5, 2]])
    assert_allclose(fcm_memberships(D, 2), [[1, 0.5, 0.4], [0, 0.5, 0.4], [0, 0, 0.2]])


@pytest.mark.parametrize("scale", [1e-100, 1, 1e100])
def test_a_fuzzifier_near_one_gives_k_means(scale):
    model = fcm_fit(IRIS * scale, START, 1.0001, 100, 1e-9)
    nearest = model["U"].argmax(axis=0)
    assert_allclose(model["U"].max(axis=0), 1, atol=1e-6)
    assert_allclose(model["V"] / scale, [IRIS[nearest == i].mean(axis=0) for i in range(3)], rtol=1e-6)


@pytest.mark.parametrize("m", [1.0001, 2])
def test_more_clusters_than_distinct_points_stay_finite(m):
    X = np.repeat([[0.0, 0], [1, 1]], 75, axis=0)
    model = fcm_fit(X, START, m, 100, 1e-9)
    assert_allclose(model["U"].sum(axis=0), 1)
    assert model["J"] < 1e-20


def test_an_offset_moves_the_centres_and_nothing_else():
    plain, moved = fcm_fit(IRIS, START, 2, 50, 0), fcm_fit(IRIS + 1e8, START, 2, 50, 0)
    assert_allclose(moved["V"] - 1e8, plain["V"], atol=1e-6)
    assert_array_equal(moved["U"].argmax(axis=0), plain["U"].argmax(axis=0))
