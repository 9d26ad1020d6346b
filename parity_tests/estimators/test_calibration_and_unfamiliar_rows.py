"""Calibrated probabilities, and rows that are unlike those of training."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine, make_classification

from pyport.estimators import LDA, PRBFNNClassifier
from pyport.estimators.calibration import fit_calibration, softmax

WINE, CULTIVAR = load_wine(return_X_y=True)
CLASSIFIERS = pytest.mark.parametrize("classifier", [LDA, PRBFNNClassifier])


def test_calibration_finds_the_factor_by_which_evidence_is_too_sure():
    rng = np.random.default_rng(0)
    evidence = 2 * rng.normal(size=(2000, 4))
    codes = rng.multinomial(1, softmax(evidence)).argmax(axis=1)
    assert fit_calibration([(8 * evidence, codes)])["sharpness"] == pytest.approx(1 / 8, rel=0.15)


@CLASSIFIERS
def test_scores_are_right_as_often_as_they_say_and_change_no_label(classifier):
    X, y = make_classification(3200, 60, n_informative=8, n_classes=3, flip_y=0.1, random_state=0)
    model = classifier(calibrate=True).fit(X[:200], y[:200])
    probabilities = model.predict_proba(X[200:])
    assert probabilities.min() > 0
    assert probabilities.max(axis=1).mean() == pytest.approx(model.score(X[200:], y[200:]), abs=0.07)
    assert_array_equal(probabilities.argmax(axis=1), classifier(calibrate=False).fit(X[:200], y[:200]).predict(X[200:]))


@CLASSIFIERS
def test_one_row_a_class_can_be_learnt_but_not_with_certainty(classifier):
    probabilities = classifier(calibrate=True).fit(WINE[::70], CULTIVAR[::70]).predict_proba(WINE[::70])
    assert_array_equal(probabilities.argmax(axis=1), [0, 1, 2])
    assert probabilities.max() < 0.95


@CLASSIFIERS
def test_new_wines_pass_and_a_total_or_a_wrong_unit_in_any_column_does_not(classifier):
    model, new = classifier().fit(WINE[::2], CULTIVAR[::2]), WINE[1::2]
    assert model.is_unfamiliar(new).mean() < 0.05
    assert model.is_unfamiliar([new.sum(axis=0), 0 * new[0]]).all()
    for unit in (1000, 1 / 1000):
        assert all(model.is_unfamiliar(new * np.where(column, unit, 1)).all() for column in np.eye(13))


def test_a_row_in_a_gap_between_the_classes_is_unfamiliar():
    y = np.arange(200) % 2
    X = np.random.default_rng(0).normal(size=(200, 2)) + 20 * y[:, None]
    assert_array_equal(LDA().fit(X, y).is_unfamiliar([[0, 0], [20, 20], [0, 20], [10, 10]]), [0, 0, 1, 1])


def test_unfamiliarity_does_not_depend_on_units_or_on_copies():
    plain = LDA().fit(WINE[::2], CULTIVAR[::2]).unfamiliarity(WINE)
    units = 10.0 ** np.arange(-6, 7)
    copied = LDA().fit(np.tile(WINE[::2] * units, (3, 1)), np.tile(CULTIVAR[::2], 3))
    assert_allclose(copied.unfamiliarity(WINE * units), plain, atol=1e-6)


@pytest.mark.parametrize("kind", ["wide", "sparse", "skewed", "binary"])
def test_usual_rows_of_awkward_tables_pass(kind):
    rng = np.random.default_rng(0)
    X = {
        "wide": rng.normal(size=(120, 900)),
        "sparse": rng.poisson(0.03, size=(300, 400)),
        "skewed": rng.lognormal(0, 2, size=(600, 6)),
        "binary": rng.integers(2, size=(400, 5)),
    }[kind]
    assert LDA().fit(X[::2], np.arange(len(X) // 2) % 2).is_unfamiliar(X[1::2]).mean() < 0.06


def test_a_rare_class_of_a_large_table_is_familiar():
    X, y = np.random.default_rng(0).normal(size=(100_000, 2)), np.arange(100_000) % 2
    X[7:12] += 50
    y[7:12] = 2
    assert not LDA().fit(X, y).is_unfamiliar(X[7:12]).any()
