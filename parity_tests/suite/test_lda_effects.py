"""The measured effects, against a separate NumPy measurement on 200 other draws."""

import numpy as np
import pytest

from pyport.suite.bugs.lda_effects import lda_effects


@pytest.fixture(scope="module")
def effects():
    return {effect.name: effect for effect in lda_effects()}


@pytest.mark.parametrize(
    ("name", "errors", "degrees", "eigenvalues", "accuracies"),
    [
        ("all fixed", (0, 0), 0, (2.86, 2.37), (0.730, 0.948)),
        ("sw", (0.16, 0), 17, (2.59, 2.08), (0.733, 0.948)),
        ("SB", (0, 0.53), 51, (3.74, 1.12), (0.769, 0.948)),
        ("projection-axes", (0, 0), 29, (2.86, 2.37), (0.786, 0.946)),
        ("all as published", (0.16, 0.65), 31, (3.91, 1.00), (0.736, 0.889)),
    ],
)
def test_each_variant(effects, name, errors, degrees, eigenvalues, accuracies):
    effect = effects[name]
    assert (effect.sw_error, effect.SB_error) == pytest.approx(errors, abs=0.02)
    assert effect.axis_degrees == pytest.approx(degrees, abs=5)
    assert effect.eigenvalues == pytest.approx(eigenvalues, rel=0.03)
    assert (effect.accuracy_1d.mean, effect.accuracy_2d.mean) == pytest.approx(accuracies, abs=0.012)


def test_fixing_only_the_duplicates_leaves_the_axes_wrong(effects):
    effect = effects["only the two duplicate-class bugs fixed"]
    assert effect.sw_error == 0
    assert effect.axis_degrees > 20


def test_a_change_of_accuracy_is_named_only_beyond_its_margin(effects):
    assert effects["sw"].accuracy_1d.direction == "unchanged"
    assert effects["SB"].accuracy_1d.direction == "higher"
    assert effects["all as published"].accuracy_2d.direction == "lower"


def test_the_callers_random_stream_is_left_alone():
    np.random.seed(5)
    lda_effects()
    assert np.random.rand() == np.random.RandomState(5).rand()
