"""Follow one variable through one call: pair each value that the port gives it with a step of the reference."""

from __future__ import annotations

import copy
import dataclasses
from bisect import bisect_left, bisect_right
from collections.abc import Set
from itertools import takewhile
from typing import Any, Protocol

import numpy as np

from pyport.parity.compare import (
    AS_IT_IS,
    AT_ONCE,
    DICT,
    NEAR,
    PAGES_FIRST,
    TRANSPOSED,
    ZERO_BASED,
    Gap,
    Rules,
    distances,
    measure,
    measure_stacked,
)
from pyport.parity.following.findings import AGREED, CLOSE, OVER_PASSES, SAMPLES, Finding, Ledger, Tally
from pyport.parity.following.parts import is_transposed_part, measure_part, restore_part
from pyport.parity.following.states import States, region
from pyport.parity.following.substitute import replacement
from pyport.parity.pairing.layout import Layout, slot
from pyport.parity.pairing.scopes import Binding
from pyport.parity.roles import Roles, reads
from pyport.parity.trace import Call, Site, Step
from pyport.parity.values import fields_of, is_numeric

KEEP: Any = object()
"""The port keeps its own value."""

_FLOATS, _INTEGERS = (float, np.float64), (int, np.int64)
_CANDIDATES = 3
_MISSES_FOLLOWED = 100
_STACK_BYTES = 2**28


class Context(Protocol):
    """What a track needs from the call that it belongs to."""

    ledger: Ledger
    roles: Roles
    call: Call

    def rules(self, variable: str, site: Site, mixes: bool = False) -> Rules: ...
    def is_exempt(self, step: Step, variable: str) -> bool: ...
    def cause_of(self, step: Step, variable: str, reader: Site, also: Set[str]) -> Finding | None: ...
    def runs_on(self, finding: Finding, steps: int) -> None: ...


class Track:
    """`cursor` counts the reference's steps that are behind us; `open` holds the findings since the two last agreed."""

    def __init__(self, variable: str, steps: list[Step], layout: Layout, context: Context, initial: Any = None) -> None:
        self.variable, self.steps, self.layout, self.context = variable, steps, layout, context
        self.ledger = context.ledger
        self.states = States(steps, initial)
        self.cursor = 0
        self.live: Any = KEEP
        self.binding: Binding | None = None
        self.holder: tuple[Binding, Any, str] | None = None
        self.serial = 0
        self.open: list[Finding] = []
        self.awaited: dict[int, Finding] = {}
        self.habit = ""
        self.misses: dict[int, int] = {}
        self._paired: tuple[Binding, tuple[int, ...]] | None = None
        self._left: tuple[str, Any] | None = None
        self._passes: list[Any] = []
        self._tallies: dict[Site, Tally] = {}

    @property
    def is_transposed(self) -> bool:
        return self.habit == TRANSPOSED

    def refresh(self) -> None:
        """A method or a function may have set a field of the port's object since the statement that made it."""
        if self.holder and self.holder[0] is self.binding:
            self.live = (fields_of(self.holder[1]) or {}).get(self.holder[2], self.live)

    def left_behind(self, reader: Site) -> Finding | None:
        """The finding that a statement reads the old name, after the port gave the new value to another one."""
        if not self._left or not self.binding or self._left[0] not in reader.reads or not self.cursor:
            return None
        step, gap = self.steps[self.cursor - 1], self.gap_after(self.cursor, self._left[1])
        if gap.agrees or not self.ledger.marks[step.time]:
            return None
        return Finding("renamed", self.variable, step, self.binding.site, step.time, gap, detail=self._left[0])

    def take(self, binding: Binding, value: Any, passes: tuple[int, ...]) -> Any:
        """Judge the port's new value. Returns the value that the port is to go on with, or KEEP."""
        if binding.is_onlooker:
            return self._look_on(binding, value, passes)
        if binding.is_passed_on:
            return self._passed_on(binding, value, passes)
        if binding is not self.binding and self.binding and binding.site.variable != self.binding.site.variable:
            self._left = (self.binding.site.variable, self.live) if binding.is_guest else None
        self.live, self.binding = value, binding
        at = self.cursor
        if binding.in_own_loop:
            return self._in_own_loop(binding, value)
        if at < len(self.steps) and (not binding.stands_for_several or self._ends_its_pass(at, binding)):
            if (outcome := self._one_number(self.steps[at], binding, value)) is not None:
                self._paired = binding, passes
                return outcome
        misses = self.misses.get(binding.site.id, 0)
        if misses > _MISSES_FOLLOWED and misses % _MISSES_FOLLOWED and self._is_lost(binding):
            self.misses[binding.site.id] += 1
            return KEEP
        # One statement for several may agree with the first of them by chance, so the last is tried first.
        if at < len(self.steps) and not binding.stands_for_several:
            gap = self._against(at, binding, value)
            if gap.agrees or (gap.fault == "opaque" and "blank" not in binding.site.flags):
                return self._accept(at, binding, gap, passes)
        return self._reconcile(binding, value, passes)

    def _passed_on(self, binding: Binding, value: Any, passes: tuple[int, ...]) -> Any:
        """f(x) may have changed x in place, as x = f(x) does in the reference; if it does not agree, it says nothing."""
        if self.cursor == len(self.steps) or not (gap := self._against(self.cursor, binding, value)).agrees:
            return KEEP
        self.live, self.binding = value, self.binding or binding
        return self._accept(self.cursor, binding, gap, passes)

    def _ends_its_pass(self, at: int, binding: Binding) -> bool:
        return not binding.stands_for_loop and (
            at + 1 == len(self.steps) or self.steps[at + 1].passes != self.steps[at].passes
        )

    def _is_lost(self, binding: Binding) -> bool:
        """A statement that keeps differing, and is not being put right, is looked at only now and then."""
        return bool(self.open) and not self.open[-1].is_near and binding.key not in self.ledger.plan.fixed

    def _one_number(self, step: Step, binding: Binding, value: Any) -> Any:
        """The commonest step by far, one real number in a long loop, without any array work. None for any other."""
        tally, expected, subscripts = self._tallies.get(step.site), step.value, step.subscripts
        if tally is None or type(expected) is not float or self.awaited or (self.open and subscripts is None):
            return None
        try:
            if subscripts is not None:
                value = (
                    value[subscripts[0] - 1] if len(subscripts) == 1 else value[subscripts[0] - 1, subscripts[1] - 1]
                )
        except (IndexError, TypeError, KeyError):
            return None
        if type(value) not in _FLOATS and (type(value) not in _INTEGERS or value != expected):
            return None
        ledger, outcome, mark = self.ledger, KEEP, AGREED
        if value != expected:
            distance = abs(value - expected)
            if ledger.in_lockstep:
                if subscripts is not None or step.site is not binding.standing.partner or not expected:
                    return None
                outcome = self.live = type(value)(expected)
            if not distance <= tally.error * abs(expected) < 1:
                error = distance / abs(expected) if ledger.in_lockstep else 0
                if not (error > AT_ONCE and binding.key in ledger.plan.fixed):
                    self.live = value if subscripts is None else self.live
                    return None
                gap = Gap("value", error, np.asarray(expected), np.asarray(value))
                ledger.add(Finding("value", self.variable, step, binding.site, step.time, gap, is_firm=True))
                mark = CLOSE if gap.is_near else 0
        tally.steps += 1
        self.cursor += 1
        ledger.marks[step.time] = mark
        if step.time > ledger.progress and mark:
            ledger.progress = step.time
        return outcome

    def _against(self, at: int, binding: Binding, value: Any) -> Gap:
        step = self.steps[at]
        if not self.context.is_exempt(step, self.variable):
            return self._measured(at, binding, value)
        # [result, toc] may differ in as many elements as it has clock readings.
        readings = (
            self.context.roles.readings(step.site, step.site.text)
            if is_numeric(step.value) and "[" in step.site.text
            else 0
        )
        if (
            readings
            and (gap := self._measured(at, binding, value)).fault == "value"
            and np.size(gap.expected) == step.value.size
        ):
            differing = distances(gap.expected, gap.actual) > NEAR * np.abs(gap.expected)
            if differing.sum() > readings * (len(step.value) if min(step.value.shape) > 1 else 1):
                return gap
        return Gap("opaque", 0.0, None, None)

    def _measured(self, at: int, binding: Binding, value: Any) -> Gap:
        step = self.steps[at]
        rules = self.context.rules(self.variable, step.site, binding.mixes)
        from_zero = rules.zero_based and "+1" not in binding.site.text.replace(" ", "")
        if binding.key in self.ledger.plan.other_base:
            rules, from_zero = dataclasses.replace(rules, zero_based=True), not from_zero
        habit = self.habit or (ZERO_BASED if from_zero else "")
        if step.subscripts is not None and binding.is_part:
            return measure_part(step, value, rules, habit)
        if written := self._written_up_to(at, binding, value):
            return measure_part(written, value, rules, habit)
        gap = measure(self.states.after(at + 1), value, rules, habit)
        if gap.fault == "shape" and step.subscripts is not None and isinstance(value, list):
            # A list that starts with its first item, where the reference fills room made before.
            return measure_part(step, value, rules, self.habit)
        return gap

    def _written_up_to(self, at: int, binding: Binding, value: Any) -> Step | None:
        """The single elements that a loop wrote, up to step `at`, as one step, for a port that writes them at once.

        Comparing the whole array after each of its rows would be quadratic.
        """
        writes_part = binding.stands_for_loop and "in place" in binding.site.flags
        if not writes_part or not isinstance(value, np.ndarray) or not 0 <= at - self.cursor < value.size // 2:
            return None
        state, steps = self.states.after(at + 1), self.steps[self.cursor : at + 1]
        singles = [each.subscripts for each in steps if each.subscripts and type(each.value) is float]
        if len(singles) < len(steps) or np.shape(state) != value.shape or {*map(len, singles)} != {value.ndim}:
            return None
        if not all(isinstance(each, (int, float)) for subscripts in singles for each in subscripts):
            return None
        where = tuple(np.array(singles, int).T - 1)
        flat = np.ravel_multi_index(where, value.shape, order="F") + 1
        return dataclasses.replace(steps[-1], value=state[where], subscripts=(flat,))

    def _slot(self, binding: Binding, passes: tuple[int, ...]) -> tuple[tuple[int, ...], int, int]:
        """The port's slot, and the range of the reference's steps in it that are still ahead."""
        start = self.cursor
        if binding.standing.by_order:
            ahead = range(start, min(start + 8, len(self.steps)))
            start = next((at for at in ahead if self.steps[at].site is binding.standing.partner), start)
            return (-1, start), start, start + (start in ahead and self.steps[start].site is binding.standing.partner)
        key = slot(binding.standing.cell, passes)
        if start < len(self.steps) and self.layout.slot_of(self.steps[start]) < key:
            start = bisect_left(self.steps, key, start, key=self.layout.slot_of)
        end = start
        while end < min(start + _CANDIDATES, len(self.steps)) and self.layout.slot_of(self.steps[end]) == key:
            end += 1
        if end == start + _CANDIDATES:
            end = bisect_right(self.steps, key, end, key=self.layout.slot_of)
        return key, start, end

    def _reconcile(self, binding: Binding, value: Any, passes: tuple[int, ...]) -> Any:
        """The next step does not agree: look further in the slot, and failing that, say which step it should be."""
        key, start, end = self._slot(binding, passes)
        misses = self.misses[binding.site.id] = self.misses.get(binding.site.id, 0) + 1
        if misses > _MISSES_FOLLOWED and start == end and self._is_lost(binding):
            self.context.runs_on(self.open[0], _MISSES_FOLLOWED)
        first, last = [*range(start, min(start + _CANDIDATES, end))], [*range(max(start, end - 1), end)]
        several = binding.stands_for_several
        for at in dict.fromkeys(
            [*last, *first, self.cursor] if several else [at for at in first + last if at != self.cursor]
        ):
            if at < len(self.steps) and (gap := self._against(at, binding, value)).fault in ("", "opaque"):
                outcome = self._accept(at, binding, gap, passes)
                if several and start <= at < end - 1 and gap.agrees:
                    # The port may do the rest elsewhere, or have left it out: what reads the variable will tell.
                    rest = self._against(end - 1, binding, self.live)
                    later = self._differs(end - 1, binding, rest, key, passes, may_be_firm=False)
                    return outcome if later is KEEP else later
                return outcome
        partner = self._partner(binding, start, end)
        if partner is not None:
            gap = self._stacked(partner, start, binding, value) or self._against(partner, binding, value)
            if gap.agrees:
                return self._accept(partner, binding, gap, passes)
            if binding.standing.is_settled or not self._is_unchanged(binding, value):
                return self._differs(partner, binding, gap, key, passes)
        if self._is_unchanged(binding, value):
            self.misses[binding.site.id] = 0
            self.settle(key)
        elif not binding.site.flags & {"guest", "blank"}:
            nearest = self._nearest(binding)
            gap = None if nearest.site.loops or binding.loops else _kept(self.gap_after(self.cursor, value))
            finding = Finding("extra", self.variable, nearest, binding.site, np.inf, gap, slot=key)
            self._note(finding, nearest if start == end else None, by_operands=False)
        return KEEP

    def _nearest(self, binding: Binding) -> Step:
        around = self.steps[max(self.cursor - 8, 0) : self.cursor][::-1] + self.steps[self.cursor : self.cursor + 64]
        return next((step for step in around if step.site is binding.standing.partner), around[0])

    def _is_unchanged(self, binding: Binding, value: Any) -> bool:
        # Comparing a whole array after each write to a part of it would be quadratic.
        if binding.is_part and self.misses.get(binding.site.id, 0) > _CANDIDATES:
            return False
        return self.gap_after(self.cursor, value).agrees

    def gap_after(self, count: int, value: Any, strict: bool = False) -> Gap:
        """The port's whole value against the reference's after `count` steps."""
        state = self.states.after(count)
        if state is None or (count and self.context.is_exempt(self.steps[count - 1], self.variable)):
            return Gap("opaque", 0.0, None, None)
        site = self.steps[max(count - 1, 0)].site
        rules = self.context.rules(self.variable, site, self.binding is not None and self.binding.mixes)
        is_square = np.ndim(state) == 2 and np.shape(state)[0] == np.shape(state)[1] if is_numeric(state) else False
        if self.habit == TRANSPOSED and not strict and not is_square:
            rules = dataclasses.replace(rules, transposed=True)
        return measure(state, value, rules, self.habit)

    def _partner(self, binding: Binding, start: int, end: int) -> int | None:
        if binding.standing.by_order:
            return start if start < end else None
        if self._is_shifted():
            return self.cursor if self.cursor < len(self.steps) and binding.standing.partner else None
        site, standing = binding.standing.partner, binding.standing
        if start == end or site is None:
            return None
        if (
            standing.is_last
            and "blank" not in binding.site.flags
            and (self.layout.is_vectorised(site) or not binding.is_part)
        ):
            return end - 1
        order = range(end - 1, start - 1, -1) if self.layout.is_vectorised(site) else range(start, end)
        # Failing that, the two sides took different branches.
        return next((at for at in order if self.steps[at].site is site), start if standing.is_settled else None)

    def _is_shifted(self) -> bool:
        """Whether the port's passes have lost count with the reference's, as when it leaves out idle ones."""
        if not self._paired or not self.cursor or self._paired[0].in_own_loop or self._paired[0].standing.by_order:
            return False
        binding, passes = self._paired
        theirs = self.steps[self.cursor - 1]
        cell = self.layout.cells[theirs.site.id]
        # A loop may also be rotated: its first pass does what the reference does before it.
        is_comparable = cell == binding.standing.cell or len(cell) < len(binding.standing.cell)
        return is_comparable and self.layout.slot_of(theirs) != slot(binding.standing.cell, passes)

    def _stacked(self, partner: int, start: int, binding: Binding, value: Any) -> Gap | None:
        """One side has a value for each pass of a loop where the other has one array."""
        step, ours, self._passes = self.steps[partner], self._passes, []
        rules = self.context.rules(self.variable, step.site, True)
        if step.subscripts is not None or binding.is_part or binding.standing.by_order:
            return None
        if self.layout.is_vectorised(step.site):
            theirs = self.steps[start : partner + 1]
            choices = ([each for each in theirs if each.site is step.site], theirs[1:], theirs)
            gaps = (measure_stacked([each.value for each in steps], value, rules) for steps in choices)
            return min((gap for gap in gaps if gap), key=lambda gap: gap.error, default=None)
        if gap := measure_stacked(ours, step.value, rules):
            gap.expected, gap.actual, gap.member = gap.actual, gap.expected, OVER_PASSES
        return gap

    def _in_own_loop(self, binding: Binding, value: Any) -> Any:
        at = self.cursor
        if not binding.is_part and len(self._passes) * getattr(value, "nbytes", 8) < _STACK_BYTES:
            self._passes.append(value.copy() if isinstance(value, np.ndarray) else value)
        # Both sides have a loop here, though they did not pair: the steps may still come in the same order.
        if (
            at < len(self.steps)
            and self.layout.is_vectorised(self.steps[at].site)
            and self.misses.get(binding.site.id, 0) < 8
        ):
            if (gap := self._against(at, binding, value)).agrees:
                return self._accept(at, binding, gap, ())
            self.misses[binding.site.id] = self.misses.get(binding.site.id, 0) + 1
        return KEEP

    def end_own_loop(self, binding: Binding, value: Any, passes: tuple[int, ...]) -> Any:
        """A loop that the reference lacks has ended. If it filled what one part of the reference wrote, compare that."""
        _, start, end = self._slot(binding, passes)
        if self.binding is None or not self.binding.in_own_loop:
            return KEEP
        binding.is_part = self.binding.is_part and end == start + 1 and self.steps[start].subscripts is not None
        outcome = self.take(binding, value, passes) if start < end or self.cursor == 0 else KEEP
        if start == end and self._is_unchanged(binding, value):
            self.settle(())
        self._passes = []
        return outcome

    def end_paired_loop(self, value: Any) -> None:
        """Parts may have been written in another order: all is forgiven if the whole agrees."""
        written_in_parts = any("part" in each.site.flags | each.step.site.flags for each in self.open)
        if written_in_parts and self.gap_after(self.cursor, value).agrees:
            for finding in self.open:
                finding.is_firm &= not finding.may_be_forgiven
            self.settle(())

    def _look_on(self, binding: Binding, value: Any, passes: tuple[int, ...]) -> Any:
        """A helper's local may be the step that its caller completes, or anything else."""
        key, start, end = self._slot(binding, passes)
        at = None if binding.in_own_loop else self._partner(binding, start, end)
        if at is None or (gap := self._against(at, binding, value)).fault in ("", "opaque"):
            return KEEP
        step = self.steps[at]
        finding = Finding("value", self.variable, step, binding.site, step.time, _kept(gap), slot=key)
        self._note(finding, step)
        if binding.key not in self.ledger.plan.fixed:
            return KEEP
        finding.is_firm, finding.may_be_forgiven = True, False
        return self._restored(at, binding, gap, value)

    def _accept(self, at: int, binding: Binding, gap: Gap, passes: tuple[int, ...]) -> Any:
        step = self.steps[at]
        is_whole = step.subscripts is None or not binding.is_part
        written = self._written_up_to(at, binding, self.live)
        if awaited := self.awaited.pop(step.time, None):
            awaited.is_void = True
        self._advance(at, binding, passes, is_whole)
        self.misses[binding.site.id] = 0
        if is_whole and self.open:
            self.settle(slot(binding.standing.cell, passes) if not binding.in_own_loop else ())
        if gap.fault:
            return KEEP
        if gap.allowance in (ZERO_BASED, TRANSPOSED, PAGES_FIRST):
            self.habit = gap.allowance if self.habit != TRANSPOSED else self.habit
        elif not self.habit and "blank" not in step.site.flags:
            self.habit = AS_IT_IS
        tally = self.ledger.count(
            step,
            self.variable,
            binding.site,
            gap,
            self.states.after(at + 1) if gap.member and is_whole else step.value,
            self.live,
        )
        if "." in self.variable:
            tally.allowances.add(DICT)
        if binding.is_guest and binding.site.variable.rpartition(".")[2] not in self.variable.split("."):
            tally.allowances.add(f"paired by value with `{binding.site.variable}`")
        if tally.steps >= SAMPLES and tally.error <= AT_ONCE and self.habit == AS_IT_IS:
            self._tallies[step.site] = tally
        return self._restored(at, binding, gap, self.live, written) if self.ledger.in_lockstep and gap.error else KEEP

    def _advance(self, at: int, binding: Binding, passes: tuple[int, ...], is_whole: bool) -> None:
        """Move past step `at`. Steps passed over in its own slot were merged into it; earlier ones were skipped."""
        if at > self.cursor:
            passed, own_slot = self.steps[self.cursor], self.layout.slot_of(self.steps[at])
            if "blank" not in passed.site.flags and (self.layout.slot_of(passed) != own_slot or not is_whole):
                self.skipped(passed)
        self.cursor = at + 1
        self._paired = binding, passes

    def skipped(self, step: Step) -> Finding | None:
        """The finding that only the reference ran a step, if the port has any statement for this variable."""
        site = self.layout.port_site_for(step.site) or (self.binding.site if self.binding else None)
        if site and step.time not in self.awaited:
            self.awaited[step.time] = Finding("skipped", self.variable, step, site, step.time)
            self._note(self.awaited[step.time])
        return self.awaited.get(step.time)

    def settle(self, key: tuple[int, ...]) -> None:
        """The whole value agrees again. A difference in the same slot was only a value on the way."""
        for finding in self.open:
            finding.ends = self.steps[self.cursor - 1].time if self.cursor else 0
            if finding.slot == key and finding.may_be_forgiven:
                finding.is_firm = False
        self.open, self.awaited = [], {}

    def _differs(
        self,
        at: int,
        binding: Binding,
        gap: Gap,
        key: tuple[int, ...],
        passes: tuple[int, ...],
        may_be_firm: bool = True,
    ) -> Any:
        plan, step = self.ledger.plan, self.steps[at]
        if awaited := self.awaited.pop(step.time, None):
            awaited.is_void = True
        written = self._written_up_to(at, binding, self.live)
        is_close = may_be_firm and gap.is_near and binding.standing.is_settled
        is_fixed = binding.key in plan.fixed
        finding = Finding(
            "value",
            self.variable,
            self._writer(at, binding, gap, written),
            binding.site,
            step.time,
            _kept(gap),
            slot=key,
        )
        if step.subscripts is not None and binding.is_part and not is_fixed and is_transposed_part(step, self.live):
            finding.detail = TRANSPOSED
        if not binding.is_part and (binding.stands_for_loop or "loop end" in binding.site.flags):
            finding.blamed = self.layout.counterpart(finding.step.site, binding.site)
        finding.is_firm = is_fixed or is_close or (may_be_firm and self._must_agree(step, binding, gap))
        is_restored = self.ledger.in_lockstep and (is_fixed or is_close)
        finding.may_be_forgiven = not is_restored and (
            binding.is_part
            or step.site is not binding.standing.partner
            or not self.context.roles.is_read_before_overwritten(step.site, self.variable)
        )
        self._note(finding, finding.step)
        is_placeholder = "blank" in binding.site.flags and "blank" not in step.site.flags and gap.fault != "value"
        if (is_placeholder or not binding.standing.is_settled) and not is_fixed:
            return KEEP
        self._advance(at, binding, passes, not binding.is_part)
        if finding.is_firm:
            tally = self.ledger.count(finding.step, self.variable, binding.site, gap, step.value, self.live)
            if is_fixed and tally.steps > _MISSES_FOLLOWED and gap.allowance == "":
                self._tallies[step.site] = tally
        if not is_restored:
            return KEEP
        value = self._restored(at, binding, gap, self.live, written)
        if not binding.is_part or self.open == [finding]:
            self.settle(())
        return value

    def _must_agree(self, step: Step, binding: Binding, gap: Gap) -> bool:
        site = step.site
        if binding.is_guest or binding.key in self.ledger.plan.own or not binding.standing.is_settled:
            return False
        if "blank" in site.flags | binding.site.flags:
            return False
        # A list that grows in another direction has other parts, and is judged when it is whole.
        faults = [
            gap,
            *(each.gap for each in self.open if isinstance(self.live, list) and "blank" not in each.site.flags),
        ]
        if (binding.is_part or (step.subscripts and isinstance(self.live, list))) and any(
            each and each.fault != "value" for each in faults
        ):
            return False
        # The last value of a temporary, in a loop that only one side has, is not meant to be anything.
        if not binding.standing.by_order and (self.layout.is_vectorised(site) or "loop end" in binding.site.flags):
            is_stack = gap.allowance and gap.fault == "value" and not gap.member
            builds = "part" in site.flags or "in place" in binding.site.flags or reads(site, self.variable)
            return bool(is_stack or (builds and gap.fault == "value"))
        return True

    def _writer(self, at: int, binding: Binding, gap: Gap, written: Step | None) -> Step:
        """Of the reference's steps that one whole value of the port stands for, the one that wrote the worst element."""
        if written and gap.fault == "value":
            return self.steps[self.cursor + int(np.argmax(distances(gap.expected, gap.actual)))]
        state = None if binding.is_part or self.steps[at].subscripts is None else self.states.after(at + 1)
        if is_numeric(state) and gap.fault == "value" and np.squeeze(state).shape == np.squeeze(gap.expected).shape:
            distance = distances(gap.expected, gap.actual).reshape(state.shape)
            is_worst = distance == distance.max()
            for step in reversed(self.steps[self.cursor : at + 1]):
                if step.subscripts is None or len(step.subscripts) not in (1, state.ndim):
                    break
                if np.any(is_worst[region(step.subscripts, state.shape)]):
                    return step
        return self.steps[at]

    def _note(self, finding: Finding, traced: Step | None = None, by_operands: bool = True) -> None:
        """Open a finding. In lockstep, the first few of each statement are traced to an operand that was already off."""
        if traced and self.ledger.in_lockstep and self.misses.get(finding.site.id, 0) <= 8:
            builds_on_itself = "part" in traced.site.flags or reads(traced.site, self.variable)
            inherited = (
                each
                for each in self.open
                if not each.is_void
                and each.key not in self.ledger.plan.own
                and (each.site.scope in finding.site.calls or (builds_on_itself and not _is_passing(each, finding)))
            )
            finding.cause = next(inherited, None)
            if by_operands and not finding.cause:
                passed = takewhile(lambda step: step.time < traced.time, self.steps[self.cursor : self.cursor + 8])
                merged = {name for step in passed for name in step.site.reads}
                finding.cause = self.context.cause_of(traced, self.variable, finding.site, merged)
        finding.call = self.context.call
        self.open.append(self.ledger.add(finding))

    def _restored(self, at: int, binding: Binding, gap: Gap, value: Any, written: Step | None = None) -> Any:
        step = written or self.steps[at]
        rules = self.context.rules(self.variable, step.site)
        if gap.member == OVER_PASSES:
            return KEEP
        is_item = isinstance(value, list) and np.size(gap.actual) == np.size(step.value) and not gap.member
        if step.subscripts is not None and (binding.is_part or written or is_item):
            value = restore_part(step, value, gap, rules)
        else:
            value = replacement(gap, self.states.after(at + 1), value, rules, "in place" in binding.site.flags)
        if not binding.is_onlooker:
            self.live = value
        return value


def _is_passing(earlier: Finding, later: Finding) -> bool:
    """Whether an earlier finding is only room being made, or a value on the way to the later one."""
    gap = earlier.gap
    has_other_start = gap is not None and gap.fault == "value" and np.isfinite(gap.error)
    is_blank = "blank" in earlier.site.flags | earlier.step.site.flags and not has_other_start
    on_the_way = (
        earlier.slot == later.slot and not earlier.is_firm and (earlier.kind == "extra" or "part" in earlier.site.flags)
    )
    return is_blank or on_the_way


def _kept(gap: Gap) -> Gap:
    """A copy that later changes to either value leave alone."""
    gap = copy.copy(gap)
    gap.expected, gap.actual = (
        each.copy() if isinstance(each, np.ndarray) else each for each in (gap.expected, gap.actual)
    )
    return gap
