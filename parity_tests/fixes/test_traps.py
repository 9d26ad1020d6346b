"""Each trap of the table is found and mended, and the page lists them all."""

import re

import pytest

from parity_tests.fixes.page import PAGE, with_table
from pyport.parity.fixes.traps import TRAPS

TEXT = PAGE.read_text(encoding="utf-8")
DATA = """\
x = np.array([2.5, 0.5, 4.25, 3.1])
A = np.array([[4, 1.5, 2], [0.5, 5, 3], [2.5, 3.5, 7]])
B = A[:2].copy()
z = x + np.arange(1, 5) * 1j
"""


@pytest.mark.octave
@pytest.mark.parametrize("topic", TRAPS)
def test_a_trap_gets_its_edit_and_its_reason(pair, topic):
    matlab, wrong, fixed = TRAPS[topic].example
    libraries = re.findall(r"\b(signal|stats|ndimage|optimize|interpolate)\.", wrong)
    head = "".join(f"from scipy import {each}\n" for each in libraries) + DATA
    result = pair(
        re.search(r"```matlab\n(.*)", TEXT)[1] + "\n" + matlab.replace("\n", ";\n") + ";\n", head + wrong
    ).check()
    [fix] = [each.fix for each in result.divergences]
    assert fix, "\n".join(result.explanation)
    assert (wrong.replace(fix.before, fix.after), TRAPS[topic].why in fix.reason) == (fixed, True)


def test_the_page_is_up_to_date():
    assert TEXT.count("\n| ") > len(TRAPS)
    assert with_table(TEXT) == TEXT, "Run `python -m parity_tests.fixes.page`."
