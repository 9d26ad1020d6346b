"""Tracing and checking, beside stepping through a script with oct2py and beside importing it."""

import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import numpy as np

from benchmarks.commands import PYPORT, output_of
from benchmarks.stepping import step_through
from benchmarks.timing import RACE_COLUMNS, Timed, race, table
from pyport.suite.script_pairs import LDA_THREE_CLASSES, PCA_STEPS

TITLE = "The harness"
STEPPING = "oct2py, statement by statement"


def run() -> str:
    rng = np.random.default_rng(0)
    points = PCA_STEPS.given(x1=rng.normal(size=40), x2=rng.normal(size=40))
    rows = [*_lda(rng, 120, 50, 30), *_lda(rng, 12_000)]
    rows += race(
        "one Hypothesis example of `pca_steps`",
        {"pytest fixture": lambda: Timed(_in_pytest()["example"], points.check().reference.variables)},
        {STEPPING: lambda: step_through(points)},
        _same("X_hat"), 20, memory=False,
    )  # fmt: skip
    files = (PCA_STEPS.reference, PCA_STEPS.port, "--path", *PCA_STEPS.paths)
    rows += race(
        "cold check of `pca_steps`",
        {"command": lambda: output_of(PYPORT, "check", *files)},
        {"`import oct2py`": lambda: output_of(sys.executable, "-c", "import oct2py")},
        lambda report, _: report.startswith("MATCH"), 1 / 1.5, memory=False,
    )  # fmt: skip
    return table(RACE_COLUMNS, rows)


def _lda(rng, n, trace_goal=None, check_goal=None):
    pair = LDA_THREE_CLASSES.given(**{f"c{k}": rng.normal(size=(n, 3)) + 4 * np.eye(3)[k - 1] for k in (1, 2, 3)})
    work, peers = f"the LDA script, {3 * n:,} points", {STEPPING: lambda: step_through(pair)}
    tracing = {"function": lambda: pair.run_reference().variables}
    checking = {"function": lambda: _matched(pair.check())}
    if check_goal:
        checking["pytest fixture"] = lambda: Timed(_in_pytest()["check"], _matched(pair.check()))
    return [
        *race(f"trace of {work}", tracing, peers, _same("SB", "y1"), trace_goal, rounds=2, memory=False),
        *race(f"warm check of {work}", checking, peers, _same("SB", "y1"), check_goal, rounds=2, memory=False),
    ]


def _matched(result):
    if result.verdict != "match":
        raise SystemExit(result.summary)
    return result.reference.variables


def _same(*names):
    return lambda ours, peer: all(np.allclose(np.ravel(ours[name]), np.ravel(peer[name])) for name in names)


@cache
def _in_pytest() -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        tests, junit = Path(__file__).with_name("in_pytest.py"), Path(scratch, "junit.xml")
        output_of(sys.executable, "-m", "pytest", tests, "--junitxml", junit, "-o", "junit_family=legacy")
        return {each.get("name"): float(each.get("value")) for each in ElementTree.parse(junit).iter("property")}
