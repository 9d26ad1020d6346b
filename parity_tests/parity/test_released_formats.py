"""A recording made in each released format still opens. Never record these again."""

from pathlib import Path

import pytest

from parity_tests.parity.traces import steps_at, stored, values_at
from pyport.parity import check
from pyport.parity.octave import runner
from pyport.parity.source.model import NOTHING

STORED = Path(__file__).with_name("stored")
each_format = pytest.mark.parametrize("folder", sorted(STORED.glob("format-*")), ids=lambda folder: folder.name)


@pytest.fixture(autouse=True)
def no_octave(monkeypatch):
    monkeypatch.setattr(runner, "shared_session", lambda folder: pytest.fail("A recording must need no Octave."))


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


@each_format
def test_the_trace_is_whole(folder):
    trace = stored(folder / "main_axis.trace").trace
    assert {"X", "fit", "scores"} <= trace.final.keys()
    assert set(trace.final["fit"]) == {"axis", "share"}
    assert trace.coverage().share == 1
    assert trace.printed[0].text == f"share {trace.final['fit']['share']:.4f}\n"
    assert all(site.expression != NOTHING for site in trace.sites if site.kind == "assign")


def test_format_1_gains_its_loop_ends_and_final_values():
    trace = stored(STORED / "format-1" / "filling.trace").trace
    assert values_at(trace, 6, flag="loop end")[0].tolist() == [[2, 3], [4, 5]]
    assert [step.passes for step in steps_at(trace, 6)] == [(1, 1), (1, 2), (2, 1), (2, 2)]
    assert (trace.final["s"]["n"], trace.final["s"]["m"], "gone" in trace.final) == (1, 14, False)
    assert [step.site.variable for step in trace.plotted] == ["plot"]
    assert [each.location.line for each in trace.differences] == [15]
    assert list(trace.coverage().missed.values()) == [{11}]
