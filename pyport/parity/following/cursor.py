"""How far the port has come through one variable's steps, and which step its next value is meant to be."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from pyport.parity.pairing.layout import Layout, slot
from pyport.parity.pairing.scopes import Binding
from pyport.parity.trace import Step

_NEARBY = 3
_LOOK_AHEAD = 8


class Window(NamedTuple):
    """The port's slot, and the range of the reference's steps in it that are still ahead."""

    key: tuple[int, ...]
    start: int
    end: int


class Cursor:
    """`at` counts the steps that are behind us. `paired` is the port's statement and passes at the last of them."""

    def __init__(self, steps: list[Step], layout: Layout) -> None:
        self.steps, self.layout = steps, layout
        self.at = 0
        self.paired: tuple[Binding, tuple[int, ...]] | None = None

    @property
    def ahead(self) -> Step | None:
        return self.steps[self.at] if self.at < len(self.steps) else None

    def is_last_of_pass(self) -> bool:
        return self.at + 1 == len(self.steps) or self.steps[self.at + 1].passes != self.steps[self.at].passes

    def was_taken_early(self, binding: Binding, passes: tuple[int, ...]) -> bool:
        """Whether a statement on the way has agreed by chance with the step that this one completes."""
        if not self.paired or self.paired[0].standing.partner or self.paired[1] != passes or not self.ahead:
            return False
        is_beside = self.paired[0].standing.cell == binding.standing.cell and self.paired[0].loops == binding.loops
        return is_beside and self.steps[self.at - 1].site is self.ahead.site is binding.standing.partner

    def window(self, binding: Binding, passes: tuple[int, ...]) -> Window:
        steps, start = self.steps, self.at
        if binding.standing.by_order:
            ahead = range(start, min(start + _LOOK_AHEAD, len(steps)))
            at = next((at for at in ahead if steps[at].site is binding.standing.partner), None)
            return Window((-1, start), start, start) if at is None else Window((-1, at), at, at + 1)
        key = slot(binding.standing.cell, passes)
        if start < len(steps) and self.layout.slot_of(steps[start]) < key:
            start = bisect_left(steps, key, start, key=self.layout.slot_of)
        end = start
        while end < min(start + _NEARBY, len(steps)) and self.layout.slot_of(steps[end]) == key:
            end += 1
        return Window(
            key, start, bisect_right(steps, key, end, key=self.layout.slot_of) if end == start + _NEARBY else end
        )

    def candidates(self, binding: Binding, window: Window) -> list[int]:
        """The steps to try once the next one has failed. One statement for several may agree with the first of
        them by chance, so it has not tried the next one, and tries the last one first."""
        _, start, end = window
        first, last = [*range(start, min(start + _NEARBY, end))], [*range(max(start, end - 1), end)]
        if last and binding.stands_for_loop and "part" in binding.site.flags:
            return last
        order = [*last, *first, self.at] if binding.stands_for_several else [at for at in first + last if at != self.at]
        return [at for at in dict.fromkeys(order) if at < len(self.steps)]

    def lasting(self, window: Window) -> list[int]:
        """The steps of a slot that no later one in it writes over with the same subscripts."""
        return sorted({repr(self.steps[at].subscripts): at for at in range(window.start, window.end)}.values())

    def partner(self, binding: Binding, window: Window) -> int | None:
        """The step that a value which agrees with none should have been."""
        (_, start, end), standing = window, binding.standing
        if standing.by_order:
            return start if start < end else None
        if self._has_lost_count():
            return self.at if self.ahead and standing.partner else None
        if start == end or standing.partner is None:
            return None
        is_vectorised = self.layout.is_vectorised(standing.partner)
        if standing.is_last and "blank" not in binding.site.flags and (is_vectorised or not binding.is_part):
            return end - 1
        order = range(end - 1, start - 1, -1) if is_vectorised else range(start, end)
        # Failing that, the two sides took different branches.
        return next(
            (at for at in order if self.steps[at].site is standing.partner), start if standing.is_settled else None
        )

    def _has_lost_count(self) -> bool:
        """Whether the port numbers its passes otherwise, as when it leaves out idle ones or rotates the loop."""
        if not self.paired or not self.at or self.paired[0].in_own_loop or self.paired[0].standing.by_order:
            return False
        (binding, passes), theirs = self.paired, self.steps[self.at - 1]
        cell = self.layout.cells[theirs.site.id]
        is_comparable = cell == binding.standing.cell or len(cell) < len(binding.standing.cell)
        return is_comparable and self.layout.slot_of(theirs) != slot(binding.standing.cell, passes)

    def nearest(self, binding: Binding) -> Step:
        """The step to show beside a statement that only the port runs."""
        around = self.steps[max(self.at - _LOOK_AHEAD, 0) : self.at][::-1] + self.steps[self.at : self.at + 64]
        return next((step for step in around if step.site is binding.standing.partner), around[0])

    def advance(self, at: int, binding: Binding, passes: tuple[int, ...], is_whole: bool) -> Step | None:
        """Move past step `at`. Returns the first step that was skipped; those in its own slot were only merged."""
        passed = self.steps[self.at] if at > self.at else None
        self.at, self.paired = at + 1, (binding, passes)
        if passed is None or "blank" in passed.site.flags:
            return None
        return None if is_whole and self.layout.slot_of(passed) == self.layout.slot_of(self.steps[at]) else passed
