"""Both sides against numbers that others printed, to the last digit printed."""

import json
from decimal import Decimal

import numpy as np
import pytest
from sklearn.datasets import load_iris

from pyport.suite.invariants import CLASSES
from pyport.suite.pair import Pair
from pyport.suite.plain_octave import run_octave
from pyport.suite.script_pairs import LDA_THREE_CLASSES

sides = pytest.mark.parametrize("side", ["reference", "port"])


@pytest.fixture(scope="module")
def published(shared):
    return json.loads((shared / "data" / "published_values.json").read_text())["entries"]


def assert_as_printed(found, entry):
    texts = np.array(entry["printed"])
    printed = texts.astype(float)
    half_unit = np.vectorize(lambda text: 0.5 * 10.0 ** Decimal(text).as_tuple().exponent)(texts)
    found = np.reshape(found, printed.shape)
    if entry["freedom"] == "column_sign":
        found = found * np.sign(np.sum(found * printed, axis=0))
    np.testing.assert_array_less(np.abs(found - printed), half_unit * (1 + 1e-6))


@pytest.mark.octave
@sides
def test_smiths_tables(checked, published, side):
    found, smith = getattr(checked("pca_steps"), side).variables, published["smith_2002_pca"]
    np.testing.assert_array_equal(
        np.column_stack([np.ravel(found["x1"]), np.ravel(found["x2"])]), smith["input"]["rows"]
    )
    assert_as_printed(found["C"], smith["values"]["covariance"])
    assert_as_printed(np.diag(found["D"])[::-1], smith["values"]["eigenvalues"])
    assert_as_printed(found["E"][:, ::-1], smith["values"]["eigenvectors"])
    assert_as_printed(found["Y_all"], smith["values"]["transformed_data"])
    assert_as_printed(found["Y_all_func"], smith["values"]["transformed_data"])


@pytest.mark.octave
@sides
def test_matlabs_pca_of_the_hald_data(published, side):
    hald = published["matlab_pca_hald"]
    pair = Pair.shipped("toolbox", "pca", np.array(hald["input"]["rows"], dtype=float))
    found = getattr(pair, f"run_{side}")().variables
    for name in ("coeff", "latent", "explained"):
        assert_as_printed(found[name], hald["values"][name])
    for name in ("score", "tsquared"):
        assert_as_printed(found[name][:10], hald["values"][f"{name}_first_10_rows"])


@pytest.mark.octave
@sides
def test_fishers_iris_through_the_lda_script(published, side):
    X, species = load_iris(return_X_y=True)
    pair = LDA_THREE_CLASSES.given(**{name: X[species == k] for k, name in enumerate(CLASSES)})
    eigenvalues = np.ravel(getattr(pair, f"run_{side}")().variables["evals"]).real
    assert_as_printed(eigenvalues[:2], published["lda_iris_fisher"]["values"]["eigenvalues"])


@pytest.mark.octave
def test_the_statistics_packages_pca_agrees_with_ours(tmp_path):
    if run_octave("pkg load statistics").returncode:
        pytest.skip("this Octave has no statistics package (Debian: octave-statistics)")
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 5)) @ rng.normal(size=(5, 5)) + 10
    np.savetxt(tmp_path / "X", X)
    run = run_octave(
        "pkg load statistics; disp(which('pca')); [coeff, score, latent, tsquared, explained] = pca(load('X'));"
        "for name = {'coeff', 'score', 'latent', 'tsquared', 'explained'},"
        "save('-ascii', '-double', name{1}, name{1}); end",
        cwd=tmp_path,
    )
    assert "statistics" in run.stdout, run.stderr
    ours = Pair.shipped("toolbox", "pca", X).run_reference().variables
    for name in ("coeff", "score", "latent", "tsquared", "explained"):
        np.testing.assert_allclose(np.squeeze(ours[name]), np.loadtxt(tmp_path / name), rtol=1e-9, err_msg=name)
