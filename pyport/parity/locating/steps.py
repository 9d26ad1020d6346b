"""Step by step: where both sides assign a variable of one name in one function, the two statements must agree.

This is what --strict adds to the results, and all that can be compared of a run that stopped early.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np

from pyport.parity.locating.links import FOUND, OTHER_CALLS, Link
from pyport.parity.locating.marks import Marks
from pyport.parity.locating.tracks import Track
from pyport.parity.results.compare import measure
from pyport.parity.results.endings import PortEnding, ReferenceEnding
from pyport.parity.results.outcome import Outcome, Terms
from pyport.parity.source import builtins
from pyport.parity.source.flow import Flow
from pyport.parity.source.model import SCRIPT, spelling
from pyport.parity.values import AT_ONCE, NEAR


def compare_steps(
    reference: ReferenceEnding, port: PortEnding, marks: Marks, terms: Terms, given: Collection[Track], is_partial: bool
) -> list[Outcome]:
    """An outcome for each step that fails. One whose values the port was `given` is judged elsewhere."""
    given_sites = {(site, each.name) for each in given for site in each.sites}
    failing = []
    for theirs, ours in namesake_tracks(reference, port, marks, terms):
        links = [
            link
            for each in theirs
            for link in marks.with_any_of(each, ours)
            if _counts(link, reference.flow, is_partial)
        ]
        unlinked = [
            each
            for each in statements_of(ours)
            if not any(each.site in link.ours.sites for link in links)
            and not (is_partial and marks.found[each] >= FOUND)
        ]
        for track in (each for each in statements_of(theirs) if (each.site, each.name) not in given_sites):
            own = [link for link in links if track.site in link.theirs.sites]
            if own and not is_partial and not any(_passes_at_once(link, terms) for link in own):
                failing.append(_outcome(own[0].theirs, own[0].ours))
            elif not own and (
                rival := next((each for each in unlinked if _is_counterpart(track, each, is_partial)), None)
            ):
                unlinked.remove(rival)
                failing.append(_outcome(track, rival))
    return failing


def namesake_tracks(
    reference: ReferenceEnding, port: PortEnding, marks: Marks, terms: Terms
) -> Iterator[tuple[list[Track], list[Track]]]:
    main = {scope for scope, _, is_bound in port.workspaces if is_bound}
    by_name: dict[tuple[str, str], list[Track]] = defaultdict(list)
    for track in (each for each in marks.ours if each.site.kind == "assign"):
        by_name[
            SCRIPT if track.site.scope in main else spelling(track.site.scope.rpartition(".")[2]), track.name
        ].append(track)
    groups: dict[tuple[str, str], list[Track]] = defaultdict(list)
    for track in marks.theirs:
        if track.site.kind == "assign" and "lambda" not in track.site.flags and not terms.ignores(track.name):
            groups[track.site.scope, track.name].append(track)
    entry = (
        port.sites[port.record.calls[port.record.entry_call].function].scope
        if port.record.entry_call in port.record.calls
        else SCRIPT
    )
    names_spelt: dict[tuple[str, str], list[str]] = defaultdict(list)
    for where, name in by_name:
        names_spelt[where, spelling(name)].append(name)
    for (scope, name), theirs in groups.items():
        own = (
            entry.rpartition(".")[2]
            if scope == reference.scope
            else terms.port_path(scope.rpartition(".")[2].rpartition(">")[2])
        )
        path = terms.port_path(name)
        alike = [each for each in names_spelt[spelling(own), spelling(path)] if (scope, each) not in groups]
        if ours := by_name.get((spelling(own), path)) or (len(alike) == 1 and by_name[spelling(own), alike[0]]):
            yield theirs, ours


def statements_of(tracks: list[Track]) -> list[Track]:
    """One track for each statement that computes."""
    computing = (each for each in tracks if not each.site.flags & {"blank", "loop end", "guest"} and not each.origins)
    return sorted(
        {each.site: each for each in sorted(computing, key=lambda each: each.aspect == "part")}.values(),
        key=lambda each: each.site.id,
    )


def _counts(link: Link, flow: Flow, is_partial: bool) -> bool:
    """Whether a link holds throughout, in a form that a line-faithful port may have."""
    if is_partial:
        return link.reach == len(link.errors) or (link.regrouped == OTHER_CALLS and link.share > 0)
    if link.regrouped == OTHER_CALLS:
        return link.is_complete or Link(link.ours, link.theirs, regrouped=OTHER_CALLS).is_complete
    if not link.is_complete:
        return False
    if link.is_exact or (link.form.zero_based and is_index(link.theirs, flow)):
        return True
    return bool(link.form.order and link.theirs.site.calls & builtins.BEFORE_SORTING)


def is_index(track: Track, flow: Flow) -> bool:
    site, name = track.site, track.name
    return flow.is_position(site.scope, name) or flow.is_subscript(site.scope, name) or flow.feeds_subscript(site)


def _passes_at_once(link: Link, terms: Terms) -> bool:
    if link.regrouped == OTHER_CALLS:
        return bool(link.errors[link.errors < NEAR].max(initial=0) <= AT_ONCE * 16)
    return not any(True for _ in beyond_rounding(link, terms.rtol))


def beyond_rounding(link: Link, rtol: float | None = None, most: int = 100) -> Iterator[int]:
    """The reference's executions that do not pass at once: the first few, and then the worst."""
    positions = np.arange(len(link.errors)) if link.regrouped else link.common[0]
    is_scalar = link.theirs.shape == () and not link.regrouped
    inexact = np.flatnonzero(link.errors > (AT_ONCE * NEAR if is_scalar else 0))
    worst = inexact[np.argsort(-link.errors[inexact], kind="stable")]
    for at in positions[list(dict.fromkeys([*inexact[:4], *worst[:most]]))].tolist():
        if not link.agrees_at_once(at, rtol):
            yield at


def _is_counterpart(theirs: Track, ours: Track, is_partial: bool) -> bool:
    """One side may build in a loop what the other makes at once; then only the finished variable counts."""
    is_alike = bool(theirs.site.loops) == bool(ours.site.loops)
    return is_alike and (not is_partial or ("part" in theirs.site.flags) == ("part" in ours.site.flags))


def _outcome(theirs: Track, ours: Track) -> Outcome:
    at = Link(theirs, ours).first_wrong
    gap = measure(theirs.values[at], ours.values[min(at, len(ours.values) - 1)])
    return Outcome(
        "step", theirs.name, "differs", theirs.site, ours.site, gap, port_name=ours.name, step=theirs.steps[at]
    )
