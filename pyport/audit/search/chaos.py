"""Inputs on which the reference's own result hangs on its last digits, as when Newton's method wanders."""

from __future__ import annotations

import numpy as np

from pyport.audit.inputs import running
from pyport.audit.search.likeness import largest_difference
from pyport.audit.toolboxes.pairing import Pair
from pyport.audit.values import Arguments, arrays
from pyport.parity.errors import CannotRun
from pyport.parity.places import replaced
from pyport.parity.result import Result

OFF_THE_EDGE = 1e-9
"""The first nudge. It leaves an exact half or a threshold behind, where a jump is the function's true behaviour."""
LAST_DIGITS = 1e-14
"""The second, some fifty roundings."""
AS_FAR = 0.1
"""The share of the gap between the two sides by which the reference must move."""


def is_chaotic(pair: Pair, arguments: Arguments, result: Result, timeout: float) -> bool:
    """Whether the last digits of the input move the reference's outputs about as far as the port's are from them."""
    gap = largest_difference(result.reference.outputs, result.port.outputs)
    near = _nudged(arguments, OFF_THE_EDGE)
    if not gap or not largest_difference(near, arguments):
        return False
    try:
        one, other = (running.run(pair, each, timeout).outputs for each in (near, _nudged(near, LAST_DIGITS)))
    except CannotRun:
        return False
    return largest_difference(one, other) >= AS_FAR * gap


def _nudged(arguments: Arguments, size: float) -> Arguments:
    """Whole numbers stay, and equal ones stay equal."""
    floats = {place: array for place, array in arrays(arguments).items() if array.dtype == float}
    with np.errstate(invalid="ignore"):
        moved = {place: np.where(a % 1 > 0, a * (1 + size * np.sin(1e3 * np.abs(a))), a) for place, a in floats.items()}
    return replaced(arguments, moved)
