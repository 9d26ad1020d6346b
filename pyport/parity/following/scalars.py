"""The commonest step by far, one real number in a long loop, followed without any array work."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyport.parity.compare import AT_ONCE, Gap
from pyport.parity.following.findings import AGREED, CLOSE, KEEP, Finding, Ledger, Tally
from pyport.parity.pairing.scopes import Binding
from pyport.parity.trace import Step

_FLOATS, _INTEGERS = (float, np.float64), (int, np.int64)


def follow_number(step: Step, binding: Binding, value: Any, tally: Tally, ledger: Ledger) -> Any:
    """The value for the port to go on with, or KEEP. None leaves the step to the general comparison.

    That happens for the worst step so far of those that agree, and the first that does not, so the tally has both.
    """
    expected, subscripts = step.value, step.subscripts
    if subscripts is not None:
        try:
            value = value[subscripts[0] - 1] if len(subscripts) == 1 else value[subscripts[0] - 1, subscripts[1] - 1]
        except (IndexError, TypeError, KeyError):
            return None
    if type(expected) is not float or not (type(value) in _FLOATS or (type(value) in _INTEGERS and value == expected)):
        return None
    outcome, mark = KEEP, AGREED
    if value != expected:
        distance = abs(value - expected)
        if ledger.in_lockstep:
            if subscripts is not None or step.site is not binding.standing.partner or not expected:
                return None
            outcome = type(value)(expected)
        if not distance <= tally.error * abs(expected) < 1:
            has_differed, _ = tally.worst
            if not has_differed or binding.key not in ledger.plan.fixed or not distance > AT_ONCE * abs(expected):
                return None
            gap = Gap("value", distance / abs(expected), np.asarray(expected), np.asarray(value))
            ledger.add(Finding("value", binding.variable, step, binding.site, step.time, gap, is_firm=True))
            mark = CLOSE if gap.is_near else 0
    tally.steps += 1
    ledger.marks[step.time] = mark
    if mark and step.time > ledger.progress:
        ledger.progress = step.time
    return outcome
