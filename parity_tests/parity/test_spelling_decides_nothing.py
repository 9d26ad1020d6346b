"""Whitespace, comments and the port's names change no verdict, and hardly any located line.

Eight quick cases are tried; `pytest --all-cases` tries them all.
"""

from functools import cache
from pathlib import Path

import pytest

from parity_tests.parity.respelling import respelt_matlab, respelt_python, without_names
from pyport.parity import check

pytestmark = pytest.mark.octave

CASES = sorted(path.parent for path in (Path(__file__).parents[1] / "cases").glob("*/case.json"))
QUICK = ("adaptive", "asian", "bfgs", "bootstrap", "conjugate", "crank", "dijkstra", "ecg")
SAMPLE = [case for case in CASES if case.name.startswith(QUICK)]
SHARE_OF_LINES_KEPT = 0.95


def answer(case, port, edits=None, lines_added=0):
    """The verdict, and the port's line if one was proved wrong."""
    result = check(case / "script.m", case / port, edits=edits, fixes=False)
    first = next((each.python for each in result.divergences if each.proved), None)
    return result.verdict, first and (first.file.name, first.line - lines_added)


@cache
def as_written(case):
    return answer(case, "bad.py")


def respelt(case, port):
    respell = {".m": respelt_matlab, ".py": respelt_python}
    files = (path for path in case.iterdir() if path.suffix in respell)
    return answer(case, port, {path: respell[path.suffix](path.read_text("utf-8"), seed=1) for path in files}, 2)


def nameless(case, port):
    return answer(case, port, {case / port: without_names((case / port).read_text("utf-8"), seed=1)})


@pytest.mark.parametrize("changed", [respelt, nameless])
def test_another_spelling(changed, request, say):
    cases = CASES if request.config.getoption("--all-cases") else SAMPLE
    right, wrong = ({case: changed(case, port) for case in cases} for port in ("good.py", "bad.py"))
    other_verdicts = [
        (case.name, "good.py", right[case][0]) for case in cases if right[case][0] not in ("match", "inconclusive")
    ]
    doubted = [case for case in cases if right[case][0] == "inconclusive"]
    other_verdicts += [
        (case.name, "good.py", "inconclusive") for case in doubted if answer(case, "good.py")[0] == "match"
    ]
    other_verdicts += [(case.name, "bad.py", wrong[case][0]) for case in cases if wrong[case][0] != as_written(case)[0]]
    located = [case for case in cases if as_written(case)[1]]
    moved = [case.name for case in located if wrong[case][1] != as_written(case)[1]]
    say(
        f"{len(other_verdicts)} of {2 * len(cases)} verdicts changed, and {len(moved)} of {len(located)} lines: {moved}"
    )
    assert other_verdicts == []
    assert located
    assert len(moved) <= (1 - SHARE_OF_LINES_KEPT) * len(located), moved
