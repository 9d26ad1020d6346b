"""Properties of the ports that need no reference. test_random_data.py holds Octave's results to the same ones."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parity_tests.scripts import properties
from parity_tests.scripts.random_data import point_clouds, three_classes
from pyport.suite.invariants import CLASSES, relative_error
from pyport.suite.plain_port import arithmetic_of
from pyport.suite.script_pairs import LDA_THREE_CLASSES, PCA_STEPS

pca_steps = arithmetic_of(PCA_STEPS.port.read_text(), ("x1", "x2"))
lda_three_classes = arithmetic_of(LDA_THREE_CLASSES.port.read_text(), CLASSES)


@pytest.mark.parametrize("holds", properties.OF_PCA)
@given(points=point_clouds())
def test_pca(holds, points):
    holds(pca_steps(**points))


@pytest.mark.parametrize("holds", properties.OF_LDA)
@given(classes=three_classes())
def test_lda(holds, classes):
    holds(lda_three_classes(**classes))


@given(three_classes(), st.permutations(CLASSES))
def test_relabelling_the_classes_changes_nothing(classes, names):
    original = lda_three_classes(**classes)
    relabelled = lda_three_classes(**dict(zip(names, classes.values(), strict=True)))
    allowed = properties.rounding(*classes.values())
    # The mean may be zero, so its error is held to the spread of the points.
    assert np.abs(relabelled["mu"] - original["mu"]).max() < allowed * np.vstack([*classes.values()]).std(axis=0).max()
    for name in ("sw", "SB"):
        assert relative_error(relabelled[name], original[name]) < allowed
    assert relative_error(relabelled["evals"], original["evals"]) < allowed * np.linalg.cond(original["sw"])
