"""Every function beside its MATLAB original on random data: step by step, and with nothing shared but the draws."""

from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from benchmarks.octave_calls import call_in_octave, port_call, same_outputs
from pyport.functions.class_scatter import class_scatter
from pyport.functions.lda_fit import lda_fit
from pyport.functions.pca_fit import pca_fit
from pyport.functions.pca_reconstruct import pca_reconstruct
from pyport.functions.project import project
from pyport.reference import reference_folder
from pyport.suite.function_pairs import FACE_RECOGNITION, every_call, function_pairs, pairs_for
from pyport.suite.script_pairs import LDA_THREE_CLASSES, PCA_STEPS

pytestmark = pytest.mark.octave

# There are some fifty pairs, so each takes a share of the profile's examples. A seed gains nothing by shrinking.
A_SHARE = settings(max_examples=settings.default.max_examples // 16, phases=[Phase.generate])


class Data(NamedTuple):
    seed: int
    rows: int
    columns: int
    classes: int
    scale: float
    offset: float
    image_shape: tuple[int, int]
    hardship: str = "none"

    def pairs(self):
        rng = np.random.default_rng(self.seed)
        y = 10.0 * np.append(np.repeat(range(self.classes), 2), rng.integers(self.classes, size=self.rows))
        spread = rng.normal(size=(len(y), self.columns)) * 0.6 ** np.arange(self.columns)
        X, images = spread + np.sin(np.outer(y, rng.normal(size=self.columns))), rng.random((2, *self.image_shape))
        match self.hardship:
            case "deficient rank":
                X = np.column_stack([X, X[:, 0] - 2 * X[:, -1]])
            case "ties":
                # Equal values and distances, and one point that stands in two classes.
                X, images = np.round(4 * X), np.round(4 * images)
                X[2] = X[0]
            case "a class of one point":
                y[-1] = 10.0 * self.classes
        X, images = self.scale * (X + self.offset), self.scale * (images + self.offset)
        return {pair.name: pair for pair in pairs_for(every_call(X, y, images, rng))}


def data(offsets):
    return st.builds(
        Data,
        seed=st.integers(0, 2**32 - 1),
        rows=st.integers(4, 25),
        columns=st.integers(2, 6),
        classes=st.integers(2, 4),
        scale=st.sampled_from([1.0, 1e-8, 1e-3, 1e3, 1e8]),
        offset=st.sampled_from(offsets),
        image_shape=st.tuples(st.integers(3, 20), st.integers(3, 20)),
        hardship=st.sampled_from(["none", "deficient rank", "ties", "a class of one point"]),
    )


NAMES = list(Data(0, 9, 3, 3, 1, 0, (5, 4)).pairs())


def test_every_function_has_a_pair():
    files = [*reference_folder().glob("functions/*.m"), *reference_folder().glob("toolbox/*.m")]
    assert {file.stem for file in files} <= set(NAMES)


@pytest.mark.parametrize("name", NAMES)
@A_SHARE
@given(example=data(offsets=[0, 10, 1e4]))
def test_every_step_matches(parity, name, example):
    pair = example.pairs()[name]
    parity(pair.reference, pair.port, *pair.args, strict=True)


def disagreeing(pairs):
    runs = call_in_octave([(pair.reference.stem, pair.args) for pair in pairs])
    return [pair.name for pair, run in zip(pairs, runs, strict=True) if not same_outputs(run.value, port_call(pair)())]


@A_SHARE
@given(data(offsets=[0, 10]))
def test_outputs_match_with_only_the_draws_shared(example):
    assert disagreeing(list(example.pairs().values())) == []


def test_outputs_match_on_the_sample_arguments():
    assert disagreeing([pair for pair in function_pairs() if pair is not FACE_RECOGNITION]) == []


def test_a_flipped_sign_or_a_lost_digit_is_no_match():
    W = np.arange(1.0, 7).reshape(3, 2)
    assert same_outputs([{"W": W}], {"W": W})
    assert not same_outputs([{"W": W}], {"W": W * [1, -1]})
    assert not same_outputs([{"W": W}], {"W": W + 1e-7})


def test_the_whole_face_recogniser_matches_swarm_included(parity):
    result = parity(FACE_RECOGNITION.reference, FACE_RECOGNITION.port, paths=FACE_RECOGNITION.paths, strict=True)
    assert sum(row.steps for row in result.rows if row.variable == "velocity" and row.python) >= 3
    assert result.reference.variables["accuracy"] >= 0.8


def test_the_pca_functions_give_the_results_of_the_script():
    script = PCA_STEPS.run_reference().variables
    X = np.column_stack([script["x1"], script["x2"]])
    model = pca_fit(X, 2)
    signs = np.sign(np.sum(model["W"] * script["E"], axis=0))
    assert_allclose(model["lam"], np.diag(script["D"]))
    assert_allclose(project(model, X) * signs, script["Y_all"])
    assert_allclose(pca_reconstruct(model, project(model, X)[:, :1]), script["X_hat"])


def test_the_lda_functions_give_the_results_of_the_script():
    script = LDA_THREE_CLASSES.run_reference().variables
    groups = [script["c1"], script["c2"], script["c3"]]
    X, y = np.vstack(groups), np.repeat([1, 2, 3], [len(group) for group in groups])
    assert_allclose(class_scatter(X, y, np.unique(y))[:2], [script["sw"], script["SB"]])
    model = lda_fit(X, y, np.inf, 0)
    assert_allclose(model["lam"], np.ravel(script["evals"])[:2])
    cosines = np.sum(model["W"] / np.linalg.norm(model["W"], axis=0) * script["evec"][:, :2], axis=0)
    assert_allclose(np.abs(cosines), 1)
