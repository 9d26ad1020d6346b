"""The longer pairs in parity_tests/cases: every right port passes, and every mistake is named at its line."""

import json
from pathlib import Path

import pytest

from parity_tests.parity.pairs import within_tolerance
from pyport.parity import check
from pyport.report.terminal import as_text

pytestmark = pytest.mark.octave

CASES = sorted(path.parent for path in (Path(__file__).parents[1] / "cases").glob("*/case.json"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


@each_case
def test_the_right_port_passes(parity, case):
    parity(case / "script.m", case / "good.py")


@each_case
def test_the_mistake_is_named(case):
    label = json.loads((case / "case.json").read_text(encoding="utf-8"))
    result = check(case / "script.m", case / "bad.py", fixes=False)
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
