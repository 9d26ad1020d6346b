"""Each rule's example gets the rule's verdict, needs that rule, and is settled by the advice that comes with it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import pyport.parity
from parity_tests.parity.pairs import as_advised, from_file
from parity_tests.verdicts.page import PAGE, page
from pyport.parity.rules import RULES
from pyport.report.terminal import as_text

VERDICTS = {
    "agrees": "match",
    "left out": "match",
    "in doubt": "inconclusive",
    "missing": "inconclusive",
    "differs": "diverged",
}
CORE = Path(pyport.parity.__file__).parent
COMPARING = "".join(path.read_text(encoding="utf-8") for path in (CORE / "compare").glob("*.py"))

# The others rest on an experiment, which cannot be switched off in the table.
OF_COMPARING = [name for name in RULES if f'"{name}"' in COMPARING]
OF_DOUBTS = [name for name, rule in RULES.items() if VERDICTS[rule.effect] == "inconclusive"]


@pytest.fixture
def example(pair):
    def check(name, **more):
        rule = RULES[name]
        is_function = rule.matlab.startswith("function")
        matlab = rule.matlab if is_function else "x = [1.5 2.25 4.75 8.5];\n" + rule.matlab
        python = "x = np.array([1.5, 2.25, 4.75, 8.5])\n" + rule.python
        if "plt." in python:
            python = "import matplotlib.pyplot as plt\n" + python
        options = rule.options | more
        args = [*options.pop("args", ()), *map(from_file, options.pop("from_file", ()))]
        return pair(matlab + "\n", python + "\n", rule.files).check(*args, **options)

    return check


@pytest.mark.octave
@pytest.mark.parametrize("name", RULES)
def test_the_example_is_decided_by_its_rule(example, name):
    result = example(name)
    said = as_text(result, explain=True)
    assert result.verdict == VERDICTS[RULES[name].effect], said
    assert f"[{name}] {RULES[name].reason}" in result.explanation, said


@pytest.mark.octave
@pytest.mark.parametrize("name", OF_COMPARING)
def test_without_the_rule_its_example_gets_another_verdict(example, name, monkeypatch):
    rule = RULES[name]
    opposite = "in doubt" if VERDICTS[rule.effect] == "match" else "agrees"
    monkeypatch.setitem(RULES, name, replace(rule, effect=opposite))
    assert example(name).verdict != VERDICTS[rule.effect]


@pytest.mark.octave
@pytest.mark.parametrize("name", [name for name in OF_DOUBTS if name != "nothing-compared"])
def test_the_advice_settles_the_doubt(example, name):
    doubted = example(name)
    assert all(str(doubt.setting) in as_text(doubted) for doubt in doubted.doubts)
    settled = example(name, **as_advised(doubted))
    assert settled.verdict == "match", as_text(settled)


@pytest.mark.octave
@pytest.mark.parametrize("name", ["intermediate-differs", "another-in-its-place", "position-or-count"])
def test_the_other_advice_holds_the_two_values_to_each_other(example, name):
    [doubt] = example(name).doubts
    assert example(name, rename=dict([doubt.otherwise.value.split("=")])).verdict == "diverged"


@pytest.mark.octave
@pytest.mark.parametrize("name", [name for name, rule in RULES.items() if VERDICTS[rule.effect] != "match"])
def test_the_search_for_a_line_or_a_fix_at_most_proves_a_doubt(example, name):
    decided, located, fixed = (example(name, **options).verdict for options in ({"locate": False}, {}, {"fixes": True}))
    assert located == fixed
    assert located == decided or (decided, located) == ("inconclusive", "diverged")


def test_the_code_cites_every_rule():
    code = "".join(path.read_text(encoding="utf-8") for path in CORE.rglob("*.py"))
    assert [name for name in RULES if not re.search(rf'["\[]{name}["\]]', code)] == []


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run `python -m parity_tests.verdicts.page`."
