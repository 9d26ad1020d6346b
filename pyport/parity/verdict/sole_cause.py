"""After a run in lockstep: whether a statement that went wrong read only right values, so that it alone is to blame."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from pyport.parity.compare.outcome import Outcome
from pyport.parity.experiments.links import OTHER_CALLS, Link
from pyport.parity.experiments.session import Change, Run
from pyport.parity.experiments.steps import holds_in_other_calls, is_index
from pyport.parity.experiments.tracks import Track
from pyport.parity.source.flow import Flow
from pyport.parity.source.model import Site
from pyport.parity.values import NEAR


def stands_alone(mistake: Change, run: Run) -> bool:
    """Whether nothing but this statement can be to blame: on each side, the other has all that it reads."""
    link = run.now(mistake.links[0])
    if link is None or run.session.free.record.sharing or run.record.error:
        return False
    if not link.theirs.is_control and _is_held_otherwise(link, run):
        return False
    theirs, ours = _held_by_the_other(run)
    their_sources = _sources_of(link.theirs, run.session.ending.flow)
    our_sources = _sources_of(link.ours, run.ending.flow)
    return _are_all_in(theirs, run.marks.theirs, their_sources) and _are_all_in(ours, run.marks.ours, our_sources)


def _is_held_otherwise(link: Link, run: Run) -> bool:
    """Whether the port has the same value in another form or order of calls, or two statements in another order."""
    track = link.theirs
    # An argument that was given to the port as it is has been shown to be no index from 0. Nor is a share of 0 for 1.
    may_count_from_0 = track.aspect != "argument" and (track.is_control or is_index(track, run.session.ending.flow))
    for theirs, links in run.marks.links.items():
        if (theirs.site.scope, theirs.name, theirs.site.kind) != (track.site.scope, track.name, track.site.kind):
            continue
        complete = [each for each in links if each.is_complete and (may_count_from_0 or not each.form.zero_based)]
        complete = [each for each in complete if each.regrouped != OTHER_CALLS or _are_the_same_calls(each, run)]
        has_own_partner = theirs is not track and any(each.ours.site is not link.ours.site for each in complete)
        if not has_own_partner and any(each.ours is link.ours for each in complete):
            return True
    return False


def _are_the_same_calls(link: Link, run: Run) -> bool:
    """In another order or number. Where the number is the same, each must be made as often."""
    if not holds_in_other_calls(link, run.marks):
        return False
    theirs, ours = np.sort(link.theirs.signed_weights), np.sort(link.ours.signed_weights)
    return np.allclose(theirs, ours, rtol=NEAR, atol=0) if len(theirs) == len(ours) else link.reversed().is_complete


def _sources_of(track: Track, flow: Flow) -> set[Site]:
    """What a statement reads. An argument is made from what the calling statement reads, unless it is a literal."""
    sources = set(flow.sources.get(track.site, ()))
    # What holds an anonymous function has no value of its own.
    sources |= {inner for source in sources for inner in flow.sources.get(source, ()) if "lambda" in inner.flags}
    if track.site.scope in flow.functions and track.site.calls & set(flow.functions[track.site.scope].parameters):
        sources |= {site for site in flow.running if "lambda" in site.flags}
    if track.site.kind == "function":
        callers = [caller for caller in sources if not _gives_a_literal(caller, track)]
        sources |= {source for caller in callers for source in flow.sources.get(caller, ())}
    return sources


def _gives_a_literal(caller: Site, argument: Track) -> bool:
    position = argument.slot.position
    calls = [node for node in caller.expression.walk() if node[:2] == ("call", argument.site.variable)]
    return bool(calls) and all(
        position < len(call.children) and call.children[position].kind in ("number", "text") for call in calls
    )


def is_only_shown_wrong(outcome: Outcome, run: Run) -> bool:
    """Whether a print or a plot differs though it read only the reference's values, under the same conditions."""
    if outcome.kind not in ("print", "plot") or outcome.status != "differs" or run.session.free.record.sharing:
        return False
    if not outcome.site or not outcome.port_site:
        return False
    theirs, ours = _held_by_the_other(run)
    their_sources = run.session.ending.flow.sources.get(outcome.site, ())
    our_sources = run.ending.flow.sources.get(outcome.port_site, ())
    return _are_all_in(theirs, run.marks.theirs, their_sources) and _are_all_in(ours, run.marks.ours, our_sources)


def stops_by_itself(run: Run) -> bool:
    """Whether the statement that stops the port, and each call that led there, read only the reference's values."""
    if not run.record.error or run.session.free.record.sharing:
        return False
    lines = set(run.record.error[1])
    stopping = [site for site in run.session.port.sites[1:] if (str(site.file), site.line) in lines]
    flow, (_, ours) = run.ending.flow, _held_by_the_other(run)
    # A statement that never finished has no place in the flow, so all that its function holds must be right.
    scopes = {site.scope for site in stopping}
    reads = {(site.scope, name) for site in stopping for name in site.reads}
    sources = {site for site in flow.running if site.scope in scopes and site.kind != "assign"}
    sources |= {writer for scope, name in reads for writer in flow.writers(scope, name)}
    return bool(stopping) and _are_all_in(ours, run.marks.ours, sources)


def _held_by_the_other(run: Run) -> tuple[set[Track], set[Track]]:
    """The reference's tracks whose values the port has or is given, as far as it ran, and the port's for them."""
    links = [
        link
        for links in run.marks.links.values()
        for link in links
        if link.regrouped != OTHER_CALLS and (link.is_complete or (link.holds and run.was_cut_short(link)))
    ]
    # The right values may have been written into another array.
    links = [link for link in links if link.are_namesakes or "part" not in (link.theirs.aspect, link.ours.aspect)]
    links += filter(None, (run.now(change.links[0]) for change in run.changes))
    return {link.theirs for link in links}, {link.ours for link in links}


def _are_all_in(right: set[Track], tracks: Sequence[Track], sites: Collection[Site]) -> bool:
    """One of the two aspects of a write to a part will do, since the other side may record only one."""
    tracks = [track for track in tracks if track.whole not in right]
    values = {(track.site, track.name) for track in tracks if track.site in sites and _is_a_value(track)}
    return values <= {(site, track.name) for track in right for site in track.sites}


def _is_a_value(track: Track) -> bool:
    """The passes of a while loop follow from its condition, which has a track of its own."""
    is_empty_room = "blank" in track.site.flags and not track.flat.size
    return not (track.origins or is_empty_room or track.site.variable == "while")
