"""The files of the compatibility layer, their examples and docs/octave.md must tell the same story."""

import re
from pathlib import Path

import pytest

from parity_tests.compat import test_images, test_reductions, test_signal, test_solvers, test_statistics, test_text
from parity_tests.compat.examples import COMPAT

MODULES = [test_reductions, test_statistics, test_solvers, test_signal, test_images, test_text]
EXAMPLES = [example for module in MODULES for example in module.EXAMPLES]
LINES = {file.stem.removeprefix("matlab_"): file.read_text("utf-8").splitlines() for file in COMPAT.glob("*.m")}
PAGE = (Path(__file__).parents[2] / "docs" / "octave.md").read_text("utf-8")
CONDITION = r"(\d+\+ arguments|text argument|non-ASCII source)"


def handling(name):
    reports = {example.report for example in EXAMPLES if example.name == name}
    return ", or ".join(
        word for report, word in [("supplied", "supplied"), ("differs", "detected")] if report in reports
    )


def test_the_page_lists_every_file_with_its_sentence_and_what_its_examples_show():
    rows = re.findall(r"^\| `(\w+)` \| (.*) \| (.*) \|$", PAGE, re.MULTILINE)
    listed = [(name, re.sub(r"\\(.)", r"\1", sentence), handled) for name, sentence, handled in rows]
    assert sorted(listed) == sorted((name, lines[1][2:], handling(name)) for name, lines in LINES.items())


def test_every_file_has_an_example_that_meets_its_difference():
    assert [name for name in LINES if not handling(name)] == []


@pytest.mark.parametrize("name", sorted(LINES))
def test_the_head_of_a_file(name):
    signature, sentence, third, *_ = LINES[name]
    assert re.fullmatch(rf"function (.* = )?matlab_{name}\(.*\)", signature)
    assert re.fullmatch(r"% [A-Z].*\.", sentence)
    assert not third.startswith("%") or re.fullmatch(rf"% Only with: {CONDITION}( or {CONDITION})*", third)
