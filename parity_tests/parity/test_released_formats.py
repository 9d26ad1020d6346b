"""A recording made in each released format still opens. Never record these again."""

from pathlib import Path

import pytest

from pyport.parity import check
from pyport.parity.octave import runner

STORED = Path(__file__).with_name("stored")
each_format = pytest.mark.parametrize("folder", [STORED / "format-1"], ids=lambda folder: folder.name)


@pytest.fixture(autouse=True)
def no_octave(monkeypatch):
    monkeypatch.setattr(runner, "shared_session", lambda: pytest.fail("A recording must need no Octave."))


@each_format
def test_the_right_port_matches(parity, folder):
    result = parity(folder / "main_axis.trace", folder / "right.py")
    compared = {row.variable for row in result.rows if row.status == "match"}
    assert compared >= {"X", "centred", "V", "D", "fit.axis", "fit.share", "scores", "fprintf"}


@each_format
def test_the_wrong_port_is_named(folder):
    (wrong,) = check(folder / "main_axis.trace", folder / "wrong.py").divergences
    assert (wrong.variable, wrong.matlab.file.name, wrong.matlab.line, wrong.python.line) == (
        "centred",
        "scatter_of.m",
        2,
        5,
    )
