"""Follow one variable through one call: pair each value that the port gives it with a step of the reference."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING, Any

import numpy as np

from pyport.parity.compare import AS_IT_IS, AT_ONCE, DICT, TRANSPOSED, Gap
from pyport.parity.following.cursor import Cursor, Window
from pyport.parity.following.findings import KEEP, SAMPLES, Finding, Tally
from pyport.parity.following.firmness import inherits, must_agree
from pyport.parity.following.gauge import Gauge
from pyport.parity.following.parts import is_transposed_part
from pyport.parity.following.scalars import follow_number
from pyport.parity.pairing.layout import Layout, slot
from pyport.parity.pairing.scopes import Binding
from pyport.parity.trace import Site, Step
from pyport.parity.values import fields_of

if TYPE_CHECKING:
    from pyport.parity.following.frame import Frame

Passes = tuple[int, ...]

_MISSES_TRACED = 8
_MISSES_FOLLOWED = 100
_STACK_BYTES = 2**28


class Track:
    """`live` is the port's value, from `binding`. `open` holds the findings since the two sides last agreed."""

    def __init__(self, variable: str, steps: list[Step], layout: Layout, frame: Frame, initial: Any) -> None:
        self.variable, self.steps, self.layout, self.frame, self.ledger = variable, steps, layout, frame, frame.ledger
        self.cursor = Cursor(steps, layout)
        self.gauge = Gauge(variable, self.cursor, frame, initial)
        self.live: Any = KEEP
        self.binding: Binding | None = None
        self.holder: tuple[Binding, Any, str] | None = None
        """The port's object, and its field, that `binding` took the value from."""
        self.old_name: tuple[str, Any] | None = None
        """The port's name for this variable and its value, from before it went on under another."""
        self.serial = 0
        self.open: list[Finding] = []
        self.misses: dict[int, int] = {}
        self._awaited: dict[int, Finding] = {}
        self._our_passes: list[Any] = []
        self._routine: dict[Site, Tally] = {}

    def take(self, binding: Binding, value: Any, passes: Passes) -> Any:
        """Judge the port's new value. Returns the value that the port is to go on with, or KEEP."""
        if binding.is_onlooker:
            return self._look_on(binding, value, passes)
        if binding.is_passed_on:
            return self._passed_on(binding, value, passes)
        if binding is not self.binding and self.binding and binding.site.variable != self.binding.site.variable:
            self.old_name = (self.binding.site.variable, self.live) if binding.is_guest else None
        self.live, self.binding = value, binding
        if binding.in_own_loop:
            return self._in_own_loop(binding, value)
        step = None if self.cursor.was_taken_early(binding, passes) else self.cursor.ahead
        if step and step.site in self._routine and (outcome := self._as_routine(step, binding, passes)) is not None:
            return outcome
        if self._is_lost(binding) and self.misses[binding.site.id] % _MISSES_FOLLOWED:
            self._miss(binding)
            return KEEP
        if step and not binding.stands_for_several:
            gap = self.gauge.against(self.cursor.at, binding, value)
            if gap.agrees or (gap.fault == "opaque" and "blank" not in binding.site.flags):
                return self._accept(self.cursor.at, binding, gap, passes)
        return self._reconcile(binding, value, passes)

    def end_own_loop(self, binding: Binding, value: Any, passes: Passes) -> Any:
        """A loop that the reference lacks has ended, and is judged as one statement."""
        if self.binding is None or not self.binding.in_own_loop:
            return KEEP
        _, start, end = self.cursor.window(binding, passes)
        binding.is_part = self.binding.is_part and end == start + 1 and self.steps[start].subscripts is not None
        outcome = self.take(binding, value, passes) if start < end or self.cursor.at == 0 else KEEP
        if start == end and self._is_unchanged(binding, value):
            self._settle(())
        self._our_passes = []
        return outcome

    def end_paired_loop(self, value: Any) -> None:
        """Parts may have been written in another order: all is forgiven if the whole agrees."""
        written_in_parts = any("part" in each.site.flags | each.step.site.flags for each in self.open)
        if written_in_parts and self.gap_after(self.cursor.at, value).agrees:
            for finding in self.open:
                finding.is_firm &= not finding.may_be_forgiven
            self._settle(())

    def gap_after(self, count: int, value: Any) -> Gap:
        return self.gauge.after(count, value, self.binding)

    def refresh(self) -> None:
        """A method or a function may have set a field of the port's object since the statement that made it."""
        if self.holder and self.holder[0] is self.binding:
            self.live = (fields_of(self.holder[1]) or {}).get(self.holder[2], self.live)

    def skipped(self, step: Step) -> Finding | None:
        """The finding that only the reference ran a step. It is void if the port gets there after all."""
        site = self.layout.port_site_for(step.site) or (self.binding.site if self.binding else None)
        if site and step.time not in self._awaited:
            self._awaited[step.time] = self._note(Finding("skipped", self.variable, step, site, step.time))
        return self._awaited.get(step.time)

    def _as_routine(self, step: Step, binding: Binding, passes: Passes) -> Any:
        if self._awaited or (self.open and step.subscripts is None) or binding.stands_for_loop:
            return None
        if binding.stands_for_several and not self.cursor.is_last_of_pass():
            return None
        outcome = follow_number(step, binding, self.live, self._routine[step.site], self.ledger)
        if outcome is not None:
            self.cursor.at += 1
            self.cursor.paired = binding, passes
            self.live = self.live if outcome is KEEP else outcome
        return outcome

    def _passed_on(self, binding: Binding, value: Any, passes: Passes) -> Any:
        """f(x) may have changed x in place, as x = f(x) does in the reference. If it differs, it says nothing."""
        if not self.cursor.ahead or not (gap := self.gauge.against(self.cursor.at, binding, value)).agrees:
            return KEEP
        self.live, self.binding = value, self.binding or binding
        return self._accept(self.cursor.at, binding, gap, passes)

    def _look_on(self, binding: Binding, value: Any, passes: Passes) -> Any:
        """A helper's local may be the step that its caller completes, or anything else."""
        window = self.cursor.window(binding, passes)
        at = None if binding.in_own_loop else self.cursor.partner(binding, window)
        if at is None or (gap := self.gauge.against(at, binding, value)).fault in ("", "opaque"):
            return KEEP
        step = self.steps[at]
        finding = Finding("value", self.variable, step, binding.site, step.time, gap.kept(), slot=window.key)
        self._trace(self._note(finding))
        if binding.key not in self.ledger.plan.fixed:
            return KEEP
        finding.is_firm, finding.may_be_forgiven = True, False
        return self.gauge.restored(at, binding, gap, value, self.gauge.part_at(at, binding, value))

    def _in_own_loop(self, binding: Binding, value: Any) -> Any:
        if not binding.is_part and len(self._our_passes) * getattr(value, "nbytes", 8) < _STACK_BYTES:
            self._our_passes.append(value.copy() if isinstance(value, np.ndarray) else value)
        # Where both sides have a loop, though the two did not pair, the steps may still come in the same order.
        step = self.cursor.ahead
        if step and self.layout.is_vectorised(step.site) and self.misses.get(binding.site.id, 0) < _MISSES_TRACED:
            if (gap := self.gauge.against(self.cursor.at, binding, value)).agrees:
                return self._accept(self.cursor.at, binding, gap, ())
            self._miss(binding)
        return KEEP

    def _miss(self, binding: Binding) -> None:
        self.misses[binding.site.id] = self.misses.get(binding.site.id, 0) + 1

    def _is_lost(self, binding: Binding) -> bool:
        """A statement that keeps differing, and is not being put right, is looked at only now and then."""
        keeps_differing = self.misses.get(binding.site.id, 0) > _MISSES_FOLLOWED and bool(self.open)
        return keeps_differing and not self.open[-1].is_near and binding.key not in self.ledger.plan.fixed

    def _is_unchanged(self, binding: Binding, value: Any) -> bool:
        # Comparing a whole array after each write to a part of it would be quadratic.
        is_hopeless = binding.is_part and self.misses.get(binding.site.id, 0) > 3
        return not is_hopeless and self.gap_after(self.cursor.at, value).agrees

    def _reconcile(self, binding: Binding, value: Any, passes: Passes) -> Any:
        """The next step does not agree: look further in the slot, and failing that, say which step it should be."""
        key, start, end = window = self.cursor.window(binding, passes)
        self._miss(binding)
        if start == end and self._is_lost(binding):
            self.frame.runs_on(self.open[0], _MISSES_FOLLOWED)
        if binding.is_record and start < end:
            return self._take_record(binding, window, passes)
        for at in self.cursor.candidates(binding, window):
            if (gap := self.gauge.against(at, binding, value)).fault in ("", "opaque"):
                outcome = self._accept(at, binding, gap, passes)
                if binding.stands_for_several and start <= at < end - 1 and gap.agrees:
                    # The port may do the rest elsewhere, or have left it out: what reads the variable will tell.
                    rest = self.gauge.against(end - 1, binding, self.live)
                    later = self._differs(end - 1, binding, rest, key, passes, may_be_firm=False)
                    return outcome if later is KEEP else later
                return outcome
        if (partner := self.cursor.partner(binding, window)) is not None:
            stack, self._our_passes = self.gauge.stacked(start, partner, binding, value, self._our_passes), []
            if (gap := stack or self.gauge.against(partner, binding, value)).agrees:
                return self._accept(partner, binding, gap, passes)
            if binding.standing.is_settled or not self._is_unchanged(binding, value):
                return self._differs(partner, binding, gap, key, passes)
        if self._is_unchanged(binding, value):
            self.misses[binding.site.id] = 0
            self._settle(key)
        elif not binding.site.flags & {"guest", "blank"}:
            nearest = self.cursor.nearest(binding)
            is_in_loop = binding.site.kind != "return" and (nearest.site.loops or binding.loops)
            shown = None if is_in_loop else self.gap_after(self.cursor.at, value).kept()
            finding = self._note(Finding("extra", self.variable, nearest, binding.site, np.inf, shown, slot=key))
            if start == end:
                self._trace(finding)
        return KEEP

    def _take_record(self, binding: Binding, window: Window, passes: Passes) -> Any:
        """Judge each piece. One that a later piece may overlap is not firm."""
        outcome = KEEP
        for at in self.cursor.lasting(window):
            if (gap := self.gauge.against(at, binding, self.live)).fault in ("", "opaque"):
                taken = self._accept(at, binding, gap, passes)
            else:
                is_final = at == window.end - 1 or np.size(self.steps[at].value) == 1
                taken = self._differs(at, binding, gap, window.key, passes, may_be_firm=is_final)
            outcome = outcome if taken is KEEP else taken
        return outcome

    def _accept(self, at: int, binding: Binding, gap: Gap, passes: Passes) -> Any:
        step, part = self.steps[at], self.gauge.part_at(at, binding, self.live)
        self._advance(at, binding, passes, is_whole=part is not step or binding.is_record)
        self.misses[binding.site.id] = 0
        if part is not step and self.open:
            self._settle(slot(binding.standing.cell, passes) if not binding.in_own_loop else ())
        if gap.fault:
            return KEEP
        self.gauge.learn(step, gap)
        theirs = self.gauge.states.after(at + 1) if gap.member and not part else step.value
        tally = self.ledger.count(step, self.variable, binding.site, gap, theirs, self.live)
        if "." in self.variable:
            tally.allowances.add(DICT)
        if binding.is_guess:
            tally.allowances.add(f"paired by value with `{binding.site.variable}`")
        if tally.steps >= SAMPLES and tally.error <= AT_ONCE and self.gauge.habit == AS_IT_IS:
            self._routine[step.site] = tally
        if not self.ledger.in_lockstep or not gap.error:
            return KEEP
        self.live = self.gauge.restored(at, binding, gap, self.live, part)
        return self.live

    def _differs(
        self, at: int, binding: Binding, gap: Gap, key: Passes, passes: Passes, may_be_firm: bool = True
    ) -> Any:
        plan, step, part = self.ledger.plan, self.steps[at], self.gauge.part_at(at, binding, self.live)
        is_fixed, is_close = binding.key in plan.fixed, may_be_firm and gap.is_near and binding.standing.is_settled
        is_restored = self.ledger.in_lockstep and (is_fixed or is_close)
        may_be_firm = may_be_firm and binding.key not in plan.own
        finding = Finding("value", self.variable, self.gauge.writer(at, gap, part), binding.site, step.time, gap.kept())
        finding.slot = key
        finding.is_firm = is_fixed or is_close or (may_be_firm and must_agree(step, binding, gap, self.live, self.open))
        is_used = step.site is binding.standing.partner and self.frame.roles.is_read_before_overwritten(
            step.site, self.variable
        )
        finding.may_be_forgiven = not is_restored and (binding.is_part or not is_used)
        if part is step and not is_fixed and is_transposed_part(step, self.live):
            finding.detail = TRANSPOSED
        if not binding.is_part and (binding.stands_for_loop or "loop end" in binding.site.flags):
            finding.blamed = self.layout.counterpart(finding.step.site, binding.site)
        # A name that was only guessed to be this variable is not, if it has another size.
        finding.is_void = (
            binding.is_guess
            and gap.fault != "value"
            and getattr(self.live, "size", 1) != getattr(step.value, "size", 1)
        )
        self._void_skip(step)
        self._trace(self._note(finding))
        is_placeholder = "blank" in binding.site.flags and "blank" not in step.site.flags and gap.fault != "value"
        if (is_placeholder or not binding.standing.is_settled) and not is_fixed:
            return KEEP
        self._advance(at, binding, passes, is_whole=binding.is_record or not binding.is_part)
        if finding.is_firm:
            tally = self.ledger.count(finding.step, self.variable, binding.site, gap, step.value, self.live)
            if is_fixed and tally.steps > _MISSES_FOLLOWED and not gap.allowance:
                self._routine[step.site] = tally
        if not is_restored:
            return KEEP
        self.live = self.gauge.restored(at, binding, gap, self.live, part)
        if not binding.is_part or self.open == [finding]:
            self._settle(())
        return self.live

    def _advance(self, at: int, binding: Binding, passes: Passes, is_whole: bool) -> None:
        self._void_skip(self.steps[at])
        if passed := self.cursor.advance(at, binding, passes, is_whole):
            self.skipped(passed)

    def _void_skip(self, step: Step) -> None:
        if awaited := self._awaited.pop(step.time, None):
            awaited.is_void = True

    def _settle(self, key: Passes) -> None:
        """The whole value agrees again. A difference in the same slot was only a value on the way."""
        for finding in self.open:
            finding.ends = self.steps[self.cursor.at - 1].time if self.cursor.at else 0
            if finding.slot == key and finding.may_be_forgiven:
                finding.is_firm = False
        self.open, self._awaited = [], {}

    def _note(self, finding: Finding) -> Finding:
        finding.call = self.frame.call
        self.open.append(self.ledger.add(finding))
        return finding

    def _trace(self, finding: Finding) -> None:
        """In lockstep, trace the first few findings of each statement to something that was already off."""
        if not self.ledger.in_lockstep or self.misses.get(finding.site.id, 0) > _MISSES_TRACED:
            return
        step, own = finding.step, self.ledger.plan.own
        earlier = (each for each in self.open[:-1] if not each.is_void and each.key not in own)
        finding.cause = next((each for each in earlier if inherits(finding, each, step)), None)
        if finding.kind == "value" and not finding.cause:
            passed = takewhile(lambda each: each.time < step.time, self.steps[self.cursor.at : self.cursor.at + 8])
            merged = {name for each in passed for name in each.site.reads}
            finding.cause = self.frame.cause_of(step, self.variable, finding.site, merged)
