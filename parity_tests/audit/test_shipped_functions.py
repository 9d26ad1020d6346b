from pathlib import Path

import pytest

import pyport.functions
from pyport.audit import audit
from pyport.reference import reference_folder
from pyport.report.audit.wording import tally

TRIES = 2
"""Enough for every line, since an input that reaches a new branch costs no try. `pyport audit` itself goes further."""


@pytest.mark.octave
def test_every_line_of_every_function_runs_and_matches(say):
    found = audit(reference_folder() / "functions", Path(pyport.functions.__file__).parent, tries=TRIES)
    say(tally(found))
    assert {entry.name: entry.summary for entry in found.entries if entry.verdict != "match"} == {}
    assert found.line_coverage == 1 and found.port_only == []
