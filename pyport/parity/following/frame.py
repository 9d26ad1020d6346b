"""One call of the port, paired with one call of the reference."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pyport.parity.compare import Rules, measure
from pyport.parity.following.findings import KEEP, Finding, Ledger
from pyport.parity.following.substitute import replacement
from pyport.parity.following.track import Track
from pyport.parity.pairing.scopes import Binding, ScopePair
from pyport.parity.python.decompositions import Decompositions
from pyport.parity.python.observer import Halt
from pyport.parity.roles import Roles
from pyport.parity.trace import Call, Site, Step, overlaps
from pyport.parity.values import leaves

_EXTRA_STEPS_ALLOWED = 20_000


@dataclass
class Shared:
    """What all frames of one run have in common.

    `writes` has, for each block of memory, the latest write to it by each port statement: (serial, track, step).
    """

    ledger: Ledger
    roles: Roles
    decompositions: Decompositions
    given: set[int]
    rtol: float | None
    writes: dict[int, dict[Site, tuple[int, Track | None, Step | None]]] = field(default_factory=dict)
    serial: int = 0
    extra_steps: int = 0
    rules: dict[tuple[str, int, bool], Rules] = field(default_factory=dict)


def memory_of(value: Any) -> int:
    base = getattr(value, "base", None) if isinstance(value, np.ndarray) else None
    return id(value if base is None else base)


class Frame:
    def __init__(self, scope: ScopePair, call: Call, shared: Shared) -> None:
        self.scope, self.call, self.shared = scope, call, shared
        self.ledger, self.roles = shared.ledger, shared.roles
        self.tracks: dict[str, Track] = {}
        self.passes: dict[int, tuple[int, ...]] = {}
        self.initial = {path: leaf for name, value in call.arguments.items() for path, leaf in leaves(name, value)}

    def track(self, variable: str, binding: Binding | None = None) -> Track | None:
        if variable not in self.tracks:
            if variable not in self.call.steps or variable not in self.scope.variables:
                return None
            layout = binding.layout if binding else self.scope.layout(variable, "")
            initial = self.initial.get(variable, self.call.arguments.get(variable))
            self.tracks[variable] = Track(variable, self.call.steps[variable], layout, self, initial)
        return self.tracks[variable]

    def receive(self, arguments: Sequence[Any], rules: Mapping[str, Rules]) -> list[Any]:
        """The arguments to go on with. In lockstep, one that rounding has moved becomes the reference's."""
        received = list(arguments)
        for position, name in self.scope.parameters.items():
            theirs, ours = self.call.arguments.get(name), arguments[position]
            if self.ledger.in_lockstep and theirs is not None and isinstance(ours, (float, np.ndarray)):
                gap = measure(theirs, ours, rules[name])
                if gap.agrees and gap.error:
                    received[position] = replacement(gap, theirs, ours, rules[name], in_place=False)
            for path, value in leaves(name, received[position]):
                if path in self.initial and (track := self.track(path)):
                    track.live, track.serial = value, self.shared.serial
        return received

    def new_pass(self, loop: int) -> None:
        if placed := self.scope.placed.get(loop):
            outer = self.passes.get(placed.loops[-1], ()) if placed.loops else ()
            last = self.passes.get(loop)
            self.passes[loop] = (*outer, last[-1] + 1 if last and last[:-1] == outer else 1)

    def rules(self, variable: str, site: Site, mixes: bool = False) -> Rules:
        shared, name = self.shared, (site.scope, variable)
        if (variable, site.id, mixes) not in shared.rules:
            shared.rules[variable, site.id, mixes] = Rules(
                zero_based=name in self.roles.indices or name in self.ledger.plan.zero_based,
                diagonal=name in self.roles.diagonals,
                transposed=name in self.ledger.plan.transposed,
                mixes=mixes or "mixes" in site.flags,
                rtol=shared.rtol,
                in_pieces="part" in site.flags or bool(site.loops),
            )
        rules = shared.rules[variable, site.id, mixes]
        order = shared.decompositions.permutation
        if order is not None and any(site.id in sites for sites in self.roles.unsorted.values()):
            return replace(rules, diagonal=True, permutation=order)
        return rules

    def is_exempt(self, step: Step, variable: str) -> bool:
        """Clock readings, and inputs that the caller gave to both sides, are not compared."""
        return self.roles.is_unrepeatable(step.site, variable) or step.time in self.shared.given

    def runs_on(self, finding: Finding, steps: int) -> None:
        """End a port whose loop goes on far past the reference's: it may never stop."""
        self.shared.extra_steps += steps
        if self.shared.extra_steps > _EXTRA_STEPS_ALLOWED + 10 * len(self.ledger.marks):
            finding.is_firm = True
            raise Halt("The port's loop runs on long after the reference's has ended.")

    def cause_of(self, step: Step, variable: str, reader: Site, also: Set[str]) -> Finding | None:
        """The finding for an operand of `step`, or of `also`, that the port had wrong before it."""
        operands, seen = sorted(step.site.reads | also), {variable}
        causes = []
        for name in operands:
            for each in [each for each in self.call.steps if each not in seen and overlaps(each, name)]:
                seen.add(each)
                track = self.track(each)
                if track and (track.live is not KEEP or track.layout.ours) and not self._means_else(track):
                    causes.append(self._left_behind(track, reader) or self.explain(track, step.time))
                else:
                    # The port has no such value, so it must have used that one's operands.
                    earlier = [past for past in self.call.steps[each][:64] if past.time < step.time]
                    operands += sorted({read for past in earlier for read in past.site.reads})
        return min((cause for cause in causes if cause), key=lambda cause: cause.when, default=None)

    def _left_behind(self, track: Track, reader: Site) -> Finding | None:
        """The finding that a statement reads the old name, after the port gave the new value to another one."""
        if not track.old_name or not track.binding or track.old_name[0] not in reader.reads or not track.cursor.at:
            return None
        (name, value), step = track.old_name, track.steps[track.cursor.at - 1]
        if (gap := track.gap_after(track.cursor.at, value)).agrees or not self.ledger.marks[step.time]:
            return None
        return Finding("renamed", track.variable, step, track.binding.site, step.time, gap, detail=name)

    def _means_else(self, track: Track) -> bool:
        return any(each.key in self.ledger.plan.own and each.kind == "value" for each in track.open)

    def explain(self, track: Track, time: float) -> Finding | None:
        """Why a variable differs from what the reference had at that time; None if it does not, or none can tell."""
        count = _steps_before(track.steps, time)
        if track.cursor.at > count:
            return None
        if track.live is KEEP:
            is_bound = track.layout.port_site_for(track.steps[0].site)
            return track.skipped(track.steps[0]) if count and is_bound and not track.layout.ours[0].depth else None
        track.refresh()
        gap = track.gap_after(count, track.live)
        if gap.fault in ("", "opaque") or self._means_else(track):
            return None
        if spoilt := self.written_elsewhere(track):
            return spoilt
        suspects = [each for each in track.open if not each.is_void]
        computing = [each for each in suspects if "blank" not in each.site.flags | each.step.site.flags]
        lagging = [step for step in track.steps[track.cursor.at : count][:2] if "blank" not in step.site.flags]
        if track.binding and track.binding.is_guest and not any(each.kind == "value" for each in computing):
            return None
        if computing:
            return next((each for each in computing if each.kind == "value"), computing[0])
        if lagging and track.binding and not track.binding.in_own_loop:
            return track.skipped(lagging[0])
        if suspects or gap.fault != "value" or not track.binding or track.binding.is_guest or lagging or not count:
            return next(iter(suspects), None)
        step = track.steps[count - 1]
        return Finding("final", track.variable, step, track.binding.site, step.time, gap)

    def written_elsewhere(self, track: Track) -> Finding | None:
        """The first write to a variable's memory, through another name, since the port last assigned it."""
        items = track.live if isinstance(track.live, list) else []
        writes = [
            (serial, site, step)
            for memory in {memory_of(each) for each in (track.live, *items[:4])}
            for site, (serial, writer, step) in self.shared.writes.get(memory, {}).items()
            if writer is not track and (serial > track.serial or (memory != id(track.live) and items))
        ]
        if not writes or (gap := track.gap_after(track.cursor.at, track.live)).fault != "value":
            return None
        _, site, step = min(writes, key=lambda write: write[0])
        step = step or track.steps[max(track.cursor.at - 1, 0)]
        return Finding("shared", track.variable, step, site, step.time, gap, detail=site.variable)

    def close(self) -> None:
        """Note the steps that the port never came to."""
        for track in self.tracks.values():
            if track.cursor.at < len(track.steps) and track.binding and not track.binding.is_guest:
                step = track.steps[track.cursor.at]
                if "blank" not in step.site.flags and not track.gap_after(len(track.steps), track.live).agrees:
                    track.skipped(step)


def _steps_before(steps: list[Step], time: float) -> int:
    return bisect_left(steps, time, key=lambda step: step.time)
