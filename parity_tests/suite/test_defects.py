"""`defects.toml` against the scripts, and the three regression tests of each defect that changes a value."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from pyport.suite.bugs.regression import Regressions
from pyport.suite.bugs.smallest import smallest_counterexamples
from pyport.suite.defects import as_published, load_defects
from pyport.suite.invariants import relative_error
from pyport.suite.script_pairs import SCRIPT_PAIRS

DEFECTS = load_defects()
OCTAVE_SAYS = {
    "no-break-spaces": "line 11",
    "e-max": "'e_max' undefined",
    "ten-points": "nonconformant arguments",
    "capitals": "'Figure' undefined",
    "stray-prompt": "error near line 75",
    "curly-quote": "error near line 15",
    "backslashes": "unable to find file",
    "line-break": "dimensions mismatch",
    "stray-size": "'x' undefined",
}


def each(kind):
    return pytest.mark.parametrize("id_", [id_ for id_, defect in DEFECTS.items() if defect.kind == kind])


@pytest.fixture(scope="session")
def regression(tmp_path_factory):
    regressions = Regressions(tmp_path_factory.mktemp("witnesses"))
    return cache(lambda id_: regressions.of(DEFECTS[id_]))


@pytest.mark.parametrize("pair", SCRIPT_PAIRS.values(), ids=SCRIPT_PAIRS)
def test_each_fix_is_marked_in_both_languages_and_each_mark_is_entered(pair):
    entered = sorted(id_ for id_, defect in DEFECTS.items() if defect.pair is pair)
    for file in (pair.reference, pair.port):
        assert sorted(re.findall(r"[%#] FIX\((.+?)\): ", file.read_text())) == entered


def test_the_defects_apply_together_in_any_order():
    assert as_published(DEFECTS.values()) == as_published(reversed(DEFECTS.values()))


def test_a_defect_whose_line_was_edited_is_an_error():
    sw = DEFECTS["sw"]
    with pytest.raises(LookupError, match="no longer in"):
        as_published([replace(sw, edits={sw.pair.reference: {"s1 + s3 + s2": "s1"}})])


@pytest.mark.octave
@each("wrong value")
def test_the_defective_reference_diverges_from_the_fixed_port_at_that_line(regression, id_):
    evidence = regression(id_).is_located()
    assert evidence.passed, evidence.detail


@pytest.mark.octave
@each("wrong value")
def test_the_defective_reference_matches_the_defective_port(regression, id_):
    evidence = regression(id_).is_reproduced()
    assert evidence.passed, evidence.detail


@pytest.mark.octave
@each("wrong value")
def test_an_invariant_fails_with_the_defect_and_holds_with_the_fix(regression, id_):
    evidence = regression(id_).breaks(regression(id_).witness.invariant)
    assert evidence.passed, evidence.detail


@pytest.mark.octave
@each("stops")
@pytest.mark.both_octaves
def test_octave_stops_with_its_own_error(regression, id_):
    assert OCTAVE_SAYS[id_] in regression(id_).error
    assert regression(id_).passed, regression(id_).evidence


@pytest.mark.octave
@each("misleads")
def test_a_misleading_name_changes_no_value(regression, id_):
    assert regression(id_).passed, regression(id_).evidence


@pytest.mark.octave
def test_what_the_misleading_defects_are_shown_by(regression):
    assert "out of bound" in regression("eval-name").error
    assert regression("legend-series").measures["Series in figure 4"] == (364, 3)
    assert regression("legend-series").measures["Colours in the legend"] == ("r, r, r", "r, b, g")
    assert regression("variance-name").measures["Variance of class 1"][0] == pytest.approx(4, rel=0.25)
    assert regression("useful-axes").measures["Eigenvalues that are not zero"] == (2, 2)


@pytest.mark.octave
def test_a_defect_that_does_nothing_fails_its_regression(tmp_path):
    sw = DEFECTS["sw"]
    harmless = replace(sw, edits={file: {"s1 + s2 + s3": "s3 + s2 + s1"} for file in sw.edits})
    assert [evidence.passed for evidence in Regressions(tmp_path).of(harmless).evidence] == [False, True, False, True]


@pytest.mark.octave
@pytest.mark.parametrize("id_", ["sw", "SB"])
def test_six_points_are_enough_to_show_a_duplicate_class(id_, say):
    found = smallest_counterexamples([DEFECTS[id_]])[id_]
    say(", ".join(f"{name} = {points.astype(int).tolist()}" for name, points in found.classes.items()))
    points = np.vstack(list(found.classes.values()))
    total = np.cov(points.T) * (len(points) - 1)
    assert len(points) == 6  # three class means and three dimensions of sw: no fewer points have an invertible one
    assert relative_error(found.fixed, total) < 1e-14
    assert relative_error(found.published, total) > 0.01
