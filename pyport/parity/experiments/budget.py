"""How many experiments a search may run: fewer as each gets dearer, and as many on a busy machine as on an idle one."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from pyport.parity.experiments.session import Run, Session
from pyport.parity.values import size_of

# What each thing adds to the effort of a run. An effort of 1 is about a second on an ordinary machine.
_START = 0.02
_RECORDED_STATEMENT = 5e-4
_RECORDED_ARRAY = 4e-5
_EXECUTION = 1e-6
_ELEMENT = 5e-9
_DRAWING = 0.01
_GIVEN_VALUE = 6e-6

_LADDER = 4
"""What a library does inside one call cannot be counted. So a run of seconds is rated by its processor time too, but
only as 1, 4, 16 and so on, which load does not change."""


@dataclass
class Budget:
    left: int

    def spend(self, runs: int = 1) -> bool:
        """False, once nothing is left."""
        self.left -= runs
        return self.left >= 0


def runs_for(run: Run, effort: float, fewest: int, most: int) -> int:
    """As many runs of the port as this much effort buys, each with this run's changes."""
    given = sum(len(link.theirs.counts) for change in run.changes for link in change.links)
    return max(fewest, min(int(effort / (_effort_of_a_run(run.session) + _GIVEN_VALUE * given)), most))


def _effort_of_a_run(session: Session) -> float:
    record = session.free.record
    elements = sum(
        record.counts[slot.site] * size_of(series.values[0])
        for slot, series in record.series.items()
        if slot.aspect == "part" or (slot.aspect == "whole" and slot.site not in session.job.writes_in_place)
    )
    arrays = sum(len(series.values) for series in record.series.values() if type(series.values[0]) is np.ndarray)
    counted = (
        _START
        + _RECORDED_STATEMENT * len(record.series)
        + _RECORDED_ARRAY * arrays
        + _EXECUTION * sum(record.counts)
        + _ELEMENT * elements
        + _DRAWING * len(record.plotted)
    )
    seconds = record.processor_seconds
    return max(counted, _LADDER ** math.floor(math.log(seconds, _LADDER))) if seconds >= 1 else counted
