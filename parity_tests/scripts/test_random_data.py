"""Hypothesis feeds the real scripts on both sides. `--hypothesis-profile thorough` runs thousands of examples."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from parity_tests.scripts import properties
from parity_tests.scripts.random_data import image_stacks, point_clouds, three_classes
from pyport.report.terminal import as_text
from pyport.suite.faces import FaceFolder, write_numbered
from pyport.suite.script_pairs import FACE_PREPARATION, LDA_THREE_CLASSES, PCA_STEPS

pytestmark = pytest.mark.octave
MOST_UNDECIDED = 0.05


@pytest.fixture
def agree_on(say):
    """Checks a pair on every example, and the properties on both sides. The strategies discard nothing."""

    def run(examples, pair_for, must_hold):
        verdicts = Counter()

        @given(examples)
        def agree(example):
            result = pair_for(example).check()
            verdicts[result.verdict] += 1
            assert result.verdict in ("match", "inconclusive"), as_text(result)
            for holds in must_hold:
                holds(result.reference.variables)
                holds(result.port.variables)

        agree()
        share = verdicts["inconclusive"] / verdicts.total()
        say(f"{verdicts.total()} examples, {share:.1%} discarded or inconclusive")
        assert share < MOST_UNDECIDED

    return run


def test_a_plot_of_rounding_noise_is_no_mistake():
    points = {"x1": np.random.default_rng(30).normal(size=30), "x2": np.full(30, -623274.46253735)}
    assert (result := PCA_STEPS.given(**points).check(locate=False)).verdict == "match", as_text(result)


def test_pca_steps(agree_on):
    agree_on(point_clouds(), lambda points: PCA_STEPS.given(**points), properties.OF_PCA)


def test_values_too_large_to_have_a_fraction_are_still_rounded_values():
    points = 1e8 * (np.random.default_rng(0).normal(size=(54, 2)) + 1e8)
    result = PCA_STEPS.given(x1=points[:, 0], x2=points[:, 1]).check()
    assert result.verdict == "match", as_text(result)


def test_lda_three_classes(agree_on):
    agree_on(three_classes(), lambda classes: LDA_THREE_CLASSES.given(**classes), properties.OF_LDA)


def test_face_preparation(agree_on, tmp_path):
    def pair_for(images):
        write_numbered(images, tmp_path)
        return FACE_PREPARATION.given(**FACE_PREPARATION.face_inputs(FaceFolder(tmp_path, 1, *images.shape)))

    agree_on(image_stacks(), pair_for, [properties.images_have_mean_and_spread_128])
