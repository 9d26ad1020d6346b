"""The comparisons that are made when the port has finished: last values, outputs, and results under other names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from pyport.parity.compare import NEAR, Gap, are_integers, measure, spelling
from pyport.parity.following.findings import KEEP, Finding
from pyport.parity.following.follower import Follower
from pyport.parity.following.frame import Frame
from pyport.parity.following.track import Track
from pyport.parity.python.unwritten import is_unwritten
from pyport.parity.trace import SCRIPT, Site, overlaps
from pyport.parity.values import Opaque, fields_of, is_numeric, leaves, plain


class Ending:
    """`confirmed` ends up with the top-level variables whose last value the port has, under whatever name."""

    def __init__(self, follower: Follower, frame: Frame) -> None:
        self.follower, self.frame, self.ledger = follower, frame, frame.ledger
        self.confirmed: set[str] = set()
        self.explained_sites: set[int] = set()
        self.missing_outputs: list[str] = []

    def compare(self, returned: Any) -> None:
        self.frame.close()
        tracks = [track for variable in self.frame.call.steps if (track := self.frame.track(variable))]
        for track in tracks:
            track.refresh()
            self._look_in_namespace(track)
            self._last_value(track)
        if all(finding.is_near for finding in self.ledger.firm):
            self._loop_lengths(tracks)
        if self.frame.scope.function and self.frame.scope.function.returns:
            self._outputs(self.frame.scope.function, returned)

    def _look_in_namespace(self, track: Track) -> None:
        """A script's name can be bound again by other means than a statement of its own: global, :=, exec."""
        if not track.binding or track.binding.is_guest or "." in track.variable:
            return
        site = track.binding.site
        if self._last_bound.get(site.variable) is site:
            track.live = self.follower.namespace.get(site.variable, track.live)

    @cached_property
    def _last_bound(self) -> dict[str, Site]:
        """The last statement that ran for each of the script's own names."""
        sites = self.follower.sites
        ran = (sites[id] for id in self.follower.latest)
        return {
            site.variable: site
            for site in ran
            if (site.scope, site.file) == (SCRIPT, sites[0].file) and "loop end" not in site.flags
        }

    def _last_value(self, track: Track) -> None:
        last, binding = track.steps[-1], track.binding
        gap = track.gap_after(len(track.steps), track.live) if binding else Gap("type", np.inf, None, None)
        is_result = self.frame.roles.is_result(last.site, track.variable)
        is_opaque = isinstance(last.value, Opaque) or (gap.fault == "opaque" and not is_numeric(plain(last.value)))
        if is_opaque or self.frame.is_exempt(last, track.variable):
            self.confirmed.add(track.variable)
        elif gap.agrees and binding:
            self.confirmed.add(track.variable)
            if not self.ledger.marks[last.time] and not self._is_reported(track.variable):
                self.ledger.count(last, track.variable, binding.site, gap, last.value, track.live)
        elif any(each.is_firm and not each.is_void for each in track.open):
            self.confirmed.add(track.variable)
            if is_result and not gap.is_near:
                self.ledger.wrong_results.add((last.site.id, track.variable))
        elif self._was_reused(track, is_result) or self._find_by_value(track):
            self.confirmed.add(track.variable)
        elif binding and not binding.is_guest and gap.fault != "opaque" and (is_result or _is_spoilt(track, gap)):
            self.confirmed.add(track.variable)
            self._differs(track, binding.site, gap, is_result)

    def _differs(self, track: Track, site: Site, gap: Gap, is_result: bool) -> None:
        last = track.steps[-1]
        finding = self.ledger.add(Finding("final", track.variable, last, site, last.time, gap, True))
        finding.when = len(self.ledger.marks)
        if self.ledger.in_lockstep and track.live is not KEEP:
            finding.cause = self.frame.explain(track, np.inf)
        if is_result and not gap.is_near:
            self.ledger.wrong_results.add((last.site.id, track.variable))

    def _was_reused(self, track: Track, is_result: bool) -> bool:
        """Whether the last value agreed, and the port then used the name for something else."""
        if track.cursor.at < len(track.steps) or not self.ledger.marks[track.steps[-1].time]:
            return False
        builds_on_it = track.binding is not None and track.binding.site.variable in track.binding.site.reads
        if not is_result or (track.binding and track.binding.is_guest and not builds_on_it):
            return not _is_spoilt(track, None)
        lacking = (each for each in self.frame.tracks.values() if each.binding is None or each.binding.is_guest)
        others = (step.value for each in lacking for step in each.steps[-3:])
        is_fresh = bool(track.open) and not builds_on_it and self._is_read_later(track)
        return is_fresh or any(measure(value, track.live).agrees for value in others)

    def _is_read_later(self, track: Track) -> bool:
        assert track.binding
        site = track.binding.site
        later = (
            each.site
            for each in self.frame.scope.placed.values()
            if each.site.id > site.id and each.site.scope == site.scope
        )
        return any(each.kind == "assign" and site.variable in each.reads for each in later)

    @cached_property
    def _spare(self) -> list[tuple[Site, str, Any]]:
        return list(self._spare_values())

    def _spare_values(self) -> Iterator[tuple[Site, str, Any]]:
        """The port's values that have not been paired with any step."""
        paired = {(tally.port_site.id, tally.port_site.variable) for tally in self.ledger.tallies.values()}
        placed = self.frame.scope.placed
        ran = [
            site for site in map(self.follower.sites.__getitem__, self.follower.latest) if site.variable in site.reads
        ]
        for id, value in self.follower.latest.items():
            site = self.follower.sites[id]
            is_generic = id in placed and placed[id].is_generic and site.file != self.follower.sites[0].file
            is_passing = any(
                each.id > id and each.variable == site.variable and site.variable in each.reads for each in ran
            )
            if (
                not is_generic
                and not is_passing
                and (id, site.variable) not in paired
                and not site.flags & {"blank", "part"}
            ):
                yield from ((site, name, leaf) for name, leaf in leaves(site.variable, plain(value)))

    def _find_by_value(self, track: Track) -> bool:
        last, spare = track.steps[-1], self._spare
        value = plain(track.gauge.states.after(len(track.steps)))
        rules = self.frame.rules(track.variable, last.site)
        is_common = is_numeric(value) and value.size == 1 and are_integers(value)
        if "copies" in last.site.flags:
            lives = [each for each in self.frame.tracks.values() if each.binding and each.variable in last.site.reads]
            spare = spare + [
                (each.binding.site, each.binding.site.variable, each.live) for each in lives if each.binding
            ]
        if track.binding and not track.binding.is_guest:
            # The port has this name, so only a later statement beside it can have taken its place.
            own = track.binding.site
            spare = [each for each in spare if each[0].scope == own.scope and each[0].id > own.id]
        is_partly_read = "part" in last.site.flags and not self.frame.roles.is_read_whole(last.site, track.variable)
        best: tuple[Gap, Site, str] | None = None
        for site, name, candidate in spare:
            if is_numeric(value) and is_numeric(candidate) and value.size != candidate.size:
                continue
            # A small whole number turns up by chance, so its statement must look right too.
            reads = self.frame.scope.names.reads.get(site.id, set())
            if (
                is_common
                and "copies" not in last.site.flags
                and not any(overlaps(a, b) for a in reads for b in last.site.reads)
            ):
                continue
            gap = measure(value, candidate, rules)
            if (gap.agrees or gap.is_near or (is_partly_read and _is_partly_same(gap))) and (
                best is None or gap.error < best[0].error
            ):
                best = gap, site, name
        if best is None:
            return False
        gap, site, name = best
        self.explained_sites.add(site.id)
        self.ledger.count(last, track.variable, site, gap, value, gap.actual).allowances.add(
            f"paired by value with `{name or site.text}`"
        )
        if not gap.agrees:
            self.ledger.add(Finding("value", track.variable, last, site, last.time, gap, True))
        return True

    def _loop_lengths(self, tracks: list[Track]) -> None:
        """A pass that only one side runs shows in most of its loop's variables, even where nothing reads them later."""
        shared: dict[int, set[str]] = defaultdict(set)
        one_sided: dict[int, dict[str, Finding]] = defaultdict(dict)
        for track in tracks:
            if track.binding and not track.binding.is_guest:
                for loop in track.layout.loops:
                    shared[loop].add(track.variable)
                for finding in (each for each in track.open if each.is_one_sided and not each.is_void):
                    for loop in set(finding.step.site.loops) & track.layout.loops.keys():
                        one_sided[loop].setdefault(track.variable, finding)
        for loop, findings in one_sided.items():
            if 2 * len(findings) > len(shared[loop]):
                min(findings.values(), key=lambda finding: finding.when).is_firm = True

    def _outputs(self, function: Site, returned: Any) -> None:
        """What the port's function returns: the outputs in order, or in a dict or object under their names."""
        names = [name for name in function.returns if name != "varargout"]
        fields = {spelling(name): value for name, value in (fields_of(returned) or {}).items()}
        values = list(returned) if isinstance(returned, (tuple, list)) and len(names) > 1 else [returned]
        is_named = all(spelling(name) in fields for name in names) and not isinstance(returned, tuple)
        values = [fields[spelling(name)] for name in names] if is_named else values
        returns = [self.follower.sites[id] for id in self.follower.latest if self.follower.sites[id].kind == "return"]
        site = next((each for each in reversed(returns) if each.id in self.frame.scope.placed), None)
        self.missing_outputs = names if returned is None or not site else names[len(values) :]
        for name, expected, value in zip(names, self.follower.pairing.trace.outputs, values, strict=False):
            if site and name not in self.missing_outputs and not self.follower.pairing.is_ignored(name):
                self._output(name, expected, value, site)

    def _output(self, path: str, expected: Any, value: Any, site: Site) -> None:
        if (
            path not in self.frame.call.steps
            and isinstance(expected, dict)
            and (fields := fields_of(value)) is not None
        ):
            respelt = {spelling(name): item for name, item in fields.items()}
            for name, item in expected.items():
                if self.follower.pairing.is_ignored(f"{path}.{name}"):
                    continue
                if spelling(name) in respelt:
                    self._output(f"{path}.{name}", item, fields.get(name, respelt[spelling(name)]), site)
                else:
                    self.missing_outputs.append(f"{path}.{name}")
            return
        inside = [steps[-1] for name, steps in self.frame.call.steps.items() if overlaps(name, path)]
        last = max(inside, key=lambda step: step.time, default=None) or self.follower.pairing.trace.passing_through(
            path
        )
        gap = measure(expected, value, self.frame.rules(path, last.site))
        track = self.frame.tracks.get(path)
        if self.frame.is_exempt(last, path):
            return
        if gap.fault == "opaque" and is_numeric(plain(expected)):
            self.missing_outputs.append(path)
        elif gap.agrees and not self.ledger.marks[last.time] and not self._is_reported(path):
            self.ledger.count(last, path, site, gap, expected, value)
        elif gap.fault not in ("", "opaque") and not (track and track.live is value and self._is_reported(path)):
            finding = self.ledger.add(Finding("final", path, last, site, last.time, gap, True, detail="returned"))
            finding.when = len(self.ledger.marks)
            finding.cause = self.frame.explain(track, np.inf) if track and self.ledger.in_lockstep else None
            if not gap.is_near:
                self.ledger.wrong_results.add((last.site.id, path))

    def _is_reported(self, variable: str) -> bool:
        return any(each.is_firm and each.variable == variable for each in self.ledger.findings)


def _is_partly_same(gap: Gap) -> bool:
    """Whether a table under another name is surely the reference's, though some of it differs."""
    if (
        gap.fault != "value"
        or not is_numeric(gap.expected)
        or gap.expected.size < 4
        or np.squeeze(gap.expected).ndim < 2
    ):
        return False
    return bool(np.mean(np.isclose(gap.expected, gap.actual, rtol=NEAR, atol=0) & (gap.expected != 0)) >= 1 / 3)


def _is_spoilt(track: Track, gap: Gap | None) -> bool:
    """Whether a working variable ends up different where what reads it would not tell, or was never written."""
    if is_numeric(track.live) and is_unwritten(track.live).any():
        return gap is None or gap.fault == "value"
    if gap is None or not track.binding:
        return False
    if any(each.key in track.ledger.plan.own for each in track.open):
        return track.binding.is_part and _is_rotated(track)
    if track.live is None:
        return len(track.layout.ours) == 1
    last, roles = track.steps[-1], track.frame.roles
    is_read_in_part = not track.ledger.marks[last.time] and not roles.is_read_whole(last.site, track.variable)
    return (gap.fault == "value" or bool(gap.member)) and (track.binding.is_part or is_read_in_part)


def _is_rotated(track: Track) -> bool:
    """Whether the port wrote each item one place early, so that the first went to index -1. That is no convention."""
    items = track.live
    if not isinstance(items, list) and not (isinstance(items, np.ndarray) and items.ndim):
        return False
    rotated = items[-1:] + items[:-1] if isinstance(items, list) else np.roll(items, 1, axis=0)
    return track.gap_after(len(track.steps), rotated).agrees
