"""Which differences need an explanation by themselves, and which only explain others."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyport.parity.compare import Gap
from pyport.parity.following.findings import Finding
from pyport.parity.pairing.scopes import Binding
from pyport.parity.roles import reads
from pyport.parity.trace import Step


def must_agree(step: Step, binding: Binding, gap: Gap, value: Any, earlier: Sequence[Finding]) -> bool:
    """Whether the sources say that the port's value is meant to be this step's."""
    site = step.site
    if binding.is_guest or not binding.standing.is_settled or "blank" in site.flags | binding.site.flags:
        return False
    # A list that grows in another direction has other parts, and is judged when it is whole.
    is_list = isinstance(value, list)
    gaps = [gap, *(each.gap for each in earlier if is_list and each.gap and "blank" not in each.site.flags)]
    if (binding.is_part or (is_list and step.subscripts)) and any(
        each.fault != "value" and not each.member for each in gaps
    ):
        return False
    if binding.standing.by_order or not (binding.layout.is_vectorised(site) or "loop end" in binding.site.flags):
        return True
    # The last value of a temporary, in a loop that only one side has, is not meant to be anything.
    is_stack = bool(gap.allowance) and not gap.member
    builds = "part" in site.flags or "in place" in binding.site.flags or reads(site, binding.variable)
    return gap.fault == "value" and (is_stack or builds)


def inherits(later: Finding, earlier: Finding, step: Step) -> bool:
    """Whether a difference in a variable may come from an earlier one in the same variable."""
    if earlier.site.scope in later.site.calls:
        return True
    if "part" not in step.site.flags and not reads(step.site, later.variable):
        return False
    has_other_start = earlier.gap is not None and earlier.gap.fault == "value" and np.isfinite(earlier.gap.error)
    only_makes_room = "blank" in earlier.site.flags | earlier.step.site.flags and not has_other_start
    is_piece = earlier.kind == "extra" or "part" in earlier.site.flags
    return not only_makes_room and not (is_piece and earlier.slot == later.slot and not earlier.is_firm)
