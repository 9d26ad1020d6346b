"""The longer pairs in parity_tests/cases: every right port passes, and every mistake is named at its line."""

import json
from pathlib import Path

import pytest

from parity_tests.parity.pairs import as_advised, within_tolerance
from pyport.parity import check
from pyport.report.terminal import as_text

pytestmark = pytest.mark.octave

CASES = sorted(path.parent for path in (Path(__file__).parents[1] / "cases").glob("*/case.json"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


def label_of(case):
    return json.loads((case / "case.json").read_text(encoding="utf-8"))


@each_case
def test_the_right_port_passes_at_once_or_as_advised(parity, case):
    options = {}
    if doubted := label_of(case).get("good_is_in_doubt"):
        result = check(case / "script.m", case / "good.py")
        assert (result.verdict, [each.subject for each in result.doubts]) == ("inconclusive", doubted), as_text(result)
        options = as_advised(result)
    parity(case / "script.m", case / "good.py", **options)


@each_case
def test_the_mistake_is_named(case):
    label = label_of(case)
    result = check(case / "script.m", case / "bad.py", fixes=False)
    if label.get("bad_is_in_doubt"):
        assert (result.verdict, result.doubts[0].subject) == ("inconclusive", label["variable"]), as_text(result)
        result = check(case / "script.m", case / "bad.py", fixes=False, rename={label["variable"]: label["variable"]})
    named = [(each.variable, each.matlab.file.name, each.matlab.line, each.python.line) for each in result.divergences]
    fair = [
        (
            each["variable"],
            each.get("matlab_file", label.get("matlab_file", "script.m")),
            each["matlab_line"],
            each["python_line"],
        )
        for each in (label, *label.get("also", ()))
    ]
    assert named and named[0] in fair, as_text(result)
    assert not within_tolerance(result), as_text(result)
