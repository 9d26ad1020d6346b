"""LDA against published tables and the definition."""

import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris, load_wine

from pyport.functions.class_scatter import class_scatter
from pyport.functions.lda_fit import lda_fit
from pyport.functions.lda_predict import lda_predict
from pyport.functions.project import project
from pyport.functions.squared_distances import squared_distances

IRIS, SPECIES = load_iris(return_X_y=True)


def assert_columns_up_to_sign(W, published, atol):
    assert_allclose(W * np.sign(np.sum(W * published, axis=0)), published, rtol=0, atol=atol)


def test_fishers_iris_gives_the_table_of_mass_lda():
    # Venables and Ripley's lda on Fisher's data.
    model = lda_fit(IRIS, SPECIES, np.inf, 0)
    assert_allclose(model["lam"], [32.191929, 0.285391], rtol=0, atol=5e-7)
    assert_allclose(model["lam"] / model["total"], [0.991212605, 0.008787395], rtol=0, atol=5e-10)
    table = [[-0.8293776, 0.02410215], [-1.5344731, 2.16452123], [2.2012117, -0.93192121], [2.8104603, 2.83918785]]
    assert_columns_up_to_sign(model["W"], table, 5e-8)


def test_the_uci_iris_gives_raschkas_eigenpairs():
    # Sebastian Raschka's LDA notebook. The UCI copy of the data differs from Fisher's in two rows.
    X = IRIS.copy()
    X[[34, 37]] = [4.9, 3.1, 1.5, 0.1]
    model = lda_fit(X, SPECIES, np.inf, 0)
    assert_allclose(model["lam"], [32.2719577997, 0.27756686384], rtol=0, atol=5e-11)
    table = [[-0.2049, 0.009], [-0.3871, 0.589], [0.5465, -0.2543], [0.7138, 0.767]]
    assert_columns_up_to_sign(model["W"] / np.linalg.norm(model["W"], axis=0), table, 5e-5)


def test_wine_gives_coghlans_table():
    # Avril Coghlan, A Little Book of R for Multivariate Analysis.
    model = lda_fit(*load_wine(return_X_y=True), np.inf, 0)
    assert_allclose(model["lam"] * (178 - 3) / (3 - 1), [794.6522, 361.2410], rtol=0, atol=5e-5)
    assert_allclose(model["lam"] / model["total"], [0.6875, 0.3125], rtol=0, atol=5e-5)
    table = [
        [-0.403399781, 0.8717930699], [0.165254596, 0.3053797325], [-0.369075256, 2.3458497486],
        [0.154797889, -0.1463807654], [-0.002163496, -0.0004627565], [0.618052068, -0.0322128171],
        [-1.661191235, -0.4919980543], [-1.495818440, -1.6309537953], [0.134092628, -0.3070875776],
        [0.355055710, 0.2532306865], [-0.818036073, -1.5156344987], [-1.157559376, 0.0511839665],
        [-0.002691206, 0.0028529846],
    ]  # fmt: skip
    assert_columns_up_to_sign(model["W"], table, 5.1e-10)


def test_the_two_scatters_add_up_to_the_total():
    X, y = IRIS[20:], SPECIES[20:]
    Sw, Sb, _, mu = class_scatter(X, y, np.unique(y))
    assert_allclose(Sw + Sb, (len(X) - 1) * np.cov(X.T))
    assert_allclose(mu, X.mean(axis=0))


@pytest.mark.parametrize(("share", "k"), [(0.99, 1), (0.992, 2)])
def test_the_cut_off_is_a_share_of_the_eigenvalue_sum(share, k):
    assert lda_fit(IRIS, SPECIES, share, 0)["W"].shape == (4, k)


@pytest.mark.parametrize(
    "X",
    [
        IRIS * [1e-8, 1, 1e8, 1e3],
        IRIS + 1e8,
        np.column_stack([IRIS, IRIS[:, 0] + IRIS[:, 1]]),
        np.column_stack([IRIS, np.full(150, 0.1)]),
    ],
    ids=["units", "offset", "collinear", "constant"],
)
@pytest.mark.filterwarnings("error")
def test_what_carries_no_information_changes_nothing(X):
    plain, model = lda_fit(IRIS, SPECIES, np.inf, 0), lda_fit(X, SPECIES, np.inf, 0)
    assert_allclose(model["lam"], plain["lam"], rtol=1e-4)
    assert_array_equal(lda_predict(model, X)[0], lda_predict(plain, IRIS)[0])


def test_a_column_that_names_the_class_separates_perfectly():
    X = np.column_stack([IRIS, SPECIES])
    assert_array_equal(lda_predict(lda_fit(X, SPECIES, np.inf, 0), X)[0], SPECIES)


def test_wide_data_give_the_axes_of_the_full_shrunken_problem():
    rng = np.random.default_rng(0)
    y = np.arange(12) % 3
    X = rng.normal(size=(12, 30)) + rng.normal(size=(3, 30))[y] + 10
    Sw, Sb, _, _ = class_scatter(X, y, np.unique(y))
    lam, V = scipy.linalg.eigh(Sb, 0.8 * Sw + 0.2 * np.trace(Sw) / 30 * np.eye(30))
    model = lda_fit(X, y, np.inf, 0.2)
    assert_allclose(model["lam"], lam[:-3:-1])
    assert_columns_up_to_sign(model["W"], V[:, :-3:-1] * np.sqrt(12 - 3), 1e-10)
    assert_allclose(model["centres"], [project(model, X[y == j]).mean(axis=0) for j in range(3)])


def test_a_distance_keeps_its_digits_far_from_the_origin():
    V, X = np.array([[1e8, 0], [0, 0]]), np.array([[1e8 + 1, 2], [3, 4]])
    assert_allclose(squared_distances(V, X, np.vecdot(X, X)), ((V[:, None] - X) ** 2).sum(axis=2), rtol=1e-12)
