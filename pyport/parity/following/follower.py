"""The observer that compares the port with the trace while it runs."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pyport.parity.following.calls import Calls
from pyport.parity.following.findings import KEEP, Finding, Ledger, Plan
from pyport.parity.following.frame import Frame, Shared, memory_of
from pyport.parity.following.substitute import set_field
from pyport.parity.following.track import Track
from pyport.parity.pairing.functions import Pairing
from pyport.parity.pairing.scopes import Binding
from pyport.parity.python import generators
from pyport.parity.python.decompositions import Decompositions, is_decomposition
from pyport.parity.python.draws import DrawPool, Owner
from pyport.parity.python.observer import Observer
from pyport.parity.trace import Site, root_name
from pyport.parity.values import fields_of

_DRAWING = {name for name in (*dir(np.random.Generator), *dir(np.random.RandomState)) if name[0] != "_"} | {
    "gauss",
    "rvs",
}


class Follower(Observer):
    """With a `plan` it runs in lockstep: after each paired step the port goes on with the reference's value."""

    def __init__(
        self,
        sites: list[Site],
        inputs: Mapping[str, Any],
        entry: str,
        pairing: Pairing,
        plan: Plan | None,
        rtol: float | None,
        other_way: bool,
    ) -> None:
        super().__init__(sites, inputs, entry)
        trace, roles = pairing.trace, pairing.roles
        self.pairing = pairing
        self.ledger = Ledger(trace.size, plan)
        given = {
            next((step.time for step in steps if step.subscripts is None), 0)
            for variable, steps in trace.root.steps.items()
            if variable in inputs or root_name(variable) in inputs
        }
        self.decompositions = Decompositions(trace.decompositions, set(roles.unsorted))
        self.shared = Shared(self.ledger, roles, self.decompositions, given, rtol)
        self.owners: dict[int, Owner] = {
            id: (scope.name, variable)
            for scope in pairing.pairs
            for id, placed in scope.placed.items()
            if placed.site.calls & _DRAWING and (variable := scope.variable_at(id))
        }
        self.draws = DrawPool(trace, set(self.owners.values()), other_way)
        self.unreplayed: list[generators.Unreplayed] = []
        self.calls = {
            id: Calls(scope, trace.calls[scope.name], roles.indices, self.ledger.plan)
            for id, scope in pairing.functions.items()
        }
        self.root = self.frame = Frame(pairing.script, trace.entry_call, self.shared) if pairing.script else None
        self.passes: dict[int, int] = defaultdict(int)
        self.outcomes: dict[tuple[int, bool], int] = defaultdict(int)
        self.unfollowed: dict[Site, Exception] = {}
        self.callers: list[Frame | None] = []

    def step(self, site: int, value: Any) -> bool:
        self.keep(site, value)
        frame = self.frame
        binding = frame.scope.bind(site) if frame else None
        if frame and binding:
            self.replacement = self._take(frame, binding, value)
            return self.replacement is not KEEP
        if "in place" in self.sites[site].flags:
            self._note_write(self.sites[site], value, None)
        if frame and site in frame.scope.placed and not isinstance(value, (int, float, np.ndarray)):
            self._take_fields(frame, site, "", value)
        return False

    def _take(self, frame: Frame, binding: Binding, value: Any) -> Any:
        try:
            return self._follow(frame, binding, value)
        except Exception as error:
            # Raised inside the port, this would pass for the port's own error, or be swallowed by it.
            self.unfollowed.setdefault(binding.site, error)
            return KEEP

    def _follow(self, frame: Frame, binding: Binding, value: Any) -> Any:
        track = frame.tracks.get(binding.variable) or frame.track(binding.variable, binding)
        if track is None or binding.site.id not in track.layout.standings:
            return KEEP
        flags, depth = binding.site.flags, len(binding.standing.cell) - 1
        passes = frame.passes.get(binding.loops[depth - 1], (0,) * depth) if depth else ()
        if "loop end" in flags:
            if depth == len(binding.loops) - 1 and not binding.standing.by_order:
                return track.end_own_loop(binding, value, passes)
            if len(binding.loops) == 1:
                track.end_paired_loop(value)
            return KEEP
        self.shared.serial = track.serial = self.shared.serial + 1
        outcome = track.take(binding, value, passes)
        if "in place" in flags and "guest" not in flags:
            self._note_write(binding.site, value, track)
        return outcome

    def _take_fields(self, frame: Frame, site: int, path: str, value: Any) -> None:
        """A dict or an object gives a value to each field of the reference's struct."""
        if path.count(".") > 3:
            return
        for name, item in list((fields_of(value) or {}).items())[:1000]:
            if binding := frame.scope.bind(site, f"{path}.{name}"):
                # s = s | {"a": 1} carries the other fields over; it does not assign them.
                track = frame.tracks.get(binding.variable)
                if track and track.live is item and binding.site.variable in binding.site.reads:
                    continue
                if (outcome := self._take(frame, binding, item)) is not KEEP:
                    set_field(value, name, outcome)
                if track := frame.tracks.get(binding.variable):
                    track.holder = binding, value, name
            else:
                self._take_fields(frame, site, f"{path}.{name}", item)

    def _note_write(self, site: Site, value: Any, track: Track | None) -> None:
        if self.ledger.in_lockstep and isinstance(value, (np.ndarray, list)) and not site.flags & {"guest", "loop end"}:
            self.shared.serial += track is None
            step = track.steps[track.cursor.at - 1] if track and track.cursor.at else None
            self.shared.writes.setdefault(memory_of(value), {})[site] = self.shared.serial, track, step

    def give(self, site: int, value: Any) -> Any:
        if self.sites[site].variable:
            self.keep(site, value)
            return value
        return self.replacement if self.step(site, value) else value

    def test(self, site: int, outcome: Any) -> Any:
        """A condition that reads a name which was changed through another one has been misled, whatever follows."""
        frame, outcome = self.frame, bool(outcome)
        self.outcomes[site, outcome] += frame is not None
        if frame and self.shared.writes:
            for name in frame.scope.names.reads.get(site, ()):
                track = frame.tracks.get(name)
                if track and track.misses.get(-1, 0) < 3 and (finding := frame.written_elsewhere(track)):
                    track.misses[-1] = track.misses.get(-1, 0) + 1
                    # The reference may have made that change itself, under this name.
                    if track.cursor.at == len(track.steps) or track.layout.port_site_for(
                        track.steps[track.cursor.at].site
                    ):
                        finding.is_firm = finding.misleads = True
                        self.ledger.add(finding)
        return outcome

    def new_pass(self, loop: int) -> None:
        self.passes[loop] += 1
        if self.frame:
            self.frame.new_pass(loop)

    def enter(self, site: int, *arguments: Any) -> Sequence[Any]:
        if (calls := self.calls.get(site)) is None:
            return arguments
        is_entry = self.root is None and self.is_started and calls.scope.name == self.pairing.trace.entry
        call = calls.calls[0] if is_entry else calls.find(arguments) if self.root else None
        self.callers.append(self.frame)
        self.frame = Frame(calls.scope, call, self.shared) if call else None
        if is_entry:
            self.root = self.frame
        return self.frame.receive(arguments, calls.rules) if self.frame else arguments

    def leave(self, site: int) -> None:
        if site in self.calls:
            if self.frame and self.frame is not self.root:
                self.frame.close()
            elif self.frame is None and self.root and sys.exception():
                self.failed_on_other_arguments = self.sites[site].scope
            self.frame = self.callers.pop()

    def stand_in(self, site: Site, function: Any) -> Any:
        if not isinstance(getattr(function, "__name__", None), str):
            return function
        if is_decomposition(function):
            return self.decompositions.replayed(function)
        if function.__name__ in generators.SEEDERS:
            return generators.seeding(function, self.draws)
        if generators.is_random(function):
            return generators.replayed(function, self.draws, site, self.owners.get(site.id), self._not_replayed)
        return function

    def _not_replayed(self, miss: generators.Unreplayed) -> None:
        step = miss.draw.step if miss.draw else None
        if step:
            self.ledger.add(
                Finding("draw", step.site.variable, step, miss.site, step.time - 1, None, True, detail=miss.reason)
            )
        elif not self.unreplayed:
            self.unreplayed.append(miss)
        # A function that was given other arguments may need more draws; then the call is still to be judged.
        is_callers_fault = miss.is_surplus and self.frame is None and self.root is not None
        self.ledger.has_free_draw |= not is_callers_fault
