"""Leave out the lines of a long loop that both sides print letter for letter, and at the same place.

Reading a line's numbers costs more than printing it did, and lines that are the same can show no difference. The first
passes stay, and so does the last line of each statement: the rules judge a statement by those.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence

_LONG, _FIRST_PASSES = 1000, 100

Printed = Sequence[tuple[Hashable, str]]
"""Each line's statement and text."""


def lines_to_read(theirs: Printed, ours: Printed, is_a_glance: bool = False) -> tuple[list[int], list[int]]:
    """Their positions, on each side. A glance keeps only the first that differ, if both sides print as many."""
    their_middle, our_middle = _middle_of_long_loops(theirs), _middle_of_long_loops(ours)
    shift = min(our_middle) - min(their_middle) if their_middle and our_middle else 0
    facing = {at for at in their_middle if at + shift in our_middle}
    differing = sorted(at for at in facing if theirs[at][1] != ours[at + shift][1])
    are_as_many = len(facing) == len(their_middle) == len(our_middle)
    left_out = facing.difference(differing[:_FIRST_PASSES] if is_a_glance and are_as_many else differing)
    their_places = [at for at in range(len(theirs)) if at not in left_out]
    return their_places, [at for at in range(len(ours)) if at - shift not in left_out]


def _middle_of_long_loops(lines: Printed) -> set[int]:
    places = defaultdict(list)
    for at, (statement, _) in enumerate(lines):
        places[statement].append(at)
    return {at for own in places.values() if len(own) > _LONG for at in own[_FIRST_PASSES:-1]}
