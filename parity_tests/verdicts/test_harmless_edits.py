"""No harmless edit turns a wrong port into a match."""

from pathlib import Path

import pytest

from parity_tests.verdicts.harmless_edits import EDITS
from pyport.parity import check
from pyport.parity.rules import RULES
from pyport.report.terminal import as_text

pytestmark = pytest.mark.octave

CASES = sorted(path.parent for path in (Path(__file__).parents[1] / "cases").glob("*/case.json"))

# Under other names or words, what these show to be in doubt is a right port.
RIGHT_ONCE_RENAMED = ("name-means-another", "too-few-digits", "nothing-compared")
WRONG_EXAMPLES = [
    name
    for name, rule in RULES.items()
    if rule.effect in ("differs", "in doubt", "missing") and not rule.options and name not in RIGHT_ONCE_RENAMED
]


def matching_edits(reference, port):
    text = port.read_text(encoding="utf-8")
    # The port of a function must stay where it can be called.
    is_function = reference.read_text(encoding="utf-8").startswith("function")
    edits = {name: edit for name, edit in EDITS.items() if not (is_function and name == "inside main")}
    edited = {name: edit(text) for name, edit in edits.items()}
    edited["all of them"] = text
    for edit in edits.values():
        edited["all of them"] = edit(edited["all of them"])
    results = {
        name: check(reference, port, edits={port: each}, locate=False, reuse=True) for name, each in edited.items()
    }
    return {name: as_text(result) for name, result in results.items() if result.verdict in ("match", "error")}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_wrong_case_stays_no_match(case):
    assert matching_edits(case / "script.m", case / "bad.py") == {}


@pytest.mark.parametrize("name", WRONG_EXAMPLES)
def test_a_rules_example_stays_no_match(pair, name):
    rule = RULES[name]
    head = "import matplotlib.pyplot as plt\n" * ("plt." in rule.python) + "x = np.array([1.5, 2.25, 4.75, 8.5])\n"
    matlab = rule.matlab if rule.matlab.startswith("function") else f"x = [1.5 2.25 4.75 8.5];\n{rule.matlab}"
    both = pair(matlab + "\n", head + rule.python + "\n", rule.files)
    assert matching_edits(both.ref, both.port) == {}
