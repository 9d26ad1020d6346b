"""A loop fills an array, and only a few of its elements are off.

    for i = 1:n, ... out(i) = x; end

The noise of a result is measured where its statement last ran. That says nothing of an earlier pass that was chaotic or
lost its digits, so each of those elements is measured at the pass that wrote it.
"""

from __future__ import annotations

import numpy as np

from pyport.parity.compare.measure import distances, magnitudes, measure
from pyport.parity.trace import Trace
from pyport.parity.verdict.noise import Deviation, Ruling

_MOST = 8


def odd_elements(whole: Deviation, ruling: Ruling, trace: Trace) -> list[Deviation]:
    """One for each element that is beyond the measured noise; none, unless they are few and all on record."""
    site, difference = whole.site, whole.difference
    if ruling.excess is None or "part" not in site.flags or not site.loops or difference.adjusted is None:
        return []
    expected, actual = np.ravel(difference.reference), np.ravel(difference.adjusted)
    odd = np.flatnonzero(distances(expected, actual) > ruling.tolerance * magnitudes(expected))
    if len(odd) > min(_MOST, expected.size // 2):
        return []
    writing = {step.value: step for step in trace.steps.get(site.id, ()) if type(step.value) is float}
    if not all(expected[at] in writing for at in odd):
        return []
    return [Deviation(site, writing[expected[at]], measure(expected[at], actual[at])) for at in odd]
