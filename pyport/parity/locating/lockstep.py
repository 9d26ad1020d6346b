"""Check a line-faithful port in one run: after each statement, it goes on with the value of its namesake.

    v = sw \\ SB;        v = np.linalg.solve(sw, SB)

Every statement then starts from the reference's own operands, so each can be judged alone. The search reaches the same
answer one experiment at a time, and takes over wherever a difference may have another cause than its own statement.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from itertools import zip_longest

from pyport.parity.locating.departures import counterparts, departures, is_around_a_part, is_decomposed
from pyport.parity.locating.experiments import Bench, Change, Run
from pyport.parity.locating.links import OTHER_CALLS, Link
from pyport.parity.locating.steps import is_index
from pyport.parity.locating.tracks import Track
from pyport.parity.locating.ways import ways
from pyport.parity.results.compare import AS_IT_IS, DIAGONAL, PAGES_FIRST, Form, are_integers
from pyport.parity.source.flow import Flow
from pyport.parity.source.model import Site

_FAITHFUL_FORMS = (AS_IT_IS, Form(DIAGONAL), Form(PAGES_FIRST))

_MOST_ROUNDS = 6
"""Another run is needed when the last one reached statements that had not run, or showed a departure to try."""

Links = dict[Track, Link]
"""What the port is given, by the reference's track."""


def in_lockstep(bench: Bench) -> Run | None:
    """The run in which each statement is given its namesake's value, if no result or other step then differs."""
    run, links, tried = bench.free, Links(), set[Track]()
    for _ in range(_MOST_ROUNDS):
        if new := _namesake_links(run, links):
            links |= new
            run = _run_with(bench, links)
        elif departure := _next_departure(run, links, tried):
            tried.add(departure.theirs)
            run, links = _with_departure(departure, run, links)
        else:
            break
        # What was paired on a wrong branch has to be paired anew.
        links = {theirs: link for theirs, link in links.items() if run.now(link) or run.record.error}
    if run is bench.free or _stop_of(run) not in (None, _stop_of(bench.free)):
        return None
    if not run.record.error and run.failing_results:
        return None
    changes = []
    for link in links.values():
        now = run.now(link)
        if now is None or run.has_other_total(now):
            return None
        changes.append(Change((link,), gentle=now.holds))
    run.changes = tuple(changes)
    return None if any(each.kind == "step" for each in run.failing) else run


def _run_with(bench: Bench, links: Links) -> Run:
    return bench.run([Change((link,)) for link in links.values()])


def _stop_of(run: Run) -> list[tuple[str, int]] | None:
    return run.record.error[1] if run.record.error else None


def _is_step(link: Link) -> bool:
    """Neither the room that is made for values counts, nor what is still left of it around the part just written."""
    site = link.theirs.site
    return site.kind == "assign" and "blank" not in site.flags and not is_around_a_part(link.theirs)


def _far_steps(run: Run, links: Links) -> list[Link]:
    """The statements that compute another value than their namesakes, whether or not they are then given that."""
    given = (now for link in links.values() if _is_step(link) and (now := run.now(link)))
    return [*(link for link in given if not link.holds), *filter(_is_step, departures(run, links))]


def _next_departure(run: Run, links: Links, tried: set[Track]) -> Link | None:
    """The earliest that may be the cause of something that is still wrong."""
    times = [link.their_time for link in _far_steps(run, links)]
    is_wrong = run.record.error or run.failing_results or (not times and run.failing)
    until = math.inf if is_wrong else max(times, default=-1)
    return next((link for link in departures(run, links.keys() | tried) if link.their_time <= until), None)


def _with_departure(departure: Link, run: Run, links: Links) -> tuple[Run, Links]:
    """With the reference's values there, in the form that helps most; or as before, if none helps."""

    def faults(run: Run, links: Links) -> tuple[bool, int, bool]:
        others = [link for link in _far_steps(run, links) if link.theirs not in links or link.theirs not in added]
        count = len(others) + len(run.failing_results)
        # Comparing every step is slow, so that only breaks a tie.
        return bool(run.record.error), count, not count and bool(run.failing)

    # The arguments of one call, and the outputs of one statement, go wrong together.
    together = [link for link in departures(run, links) if link.their_time == departure.their_time]
    added = {link.theirs for link in together}
    best, fewest = (run, links), faults(run, links)
    for forms in zip_longest(*(_ways(link, run) for link in together)):
        more = links | {link.theirs: form or link for link, form in zip(together, forms, strict=True)}
        trial = _run_with(run.bench, more)
        if (left := faults(trial, more)) < fewest:
            best, fewest = (trial, more), left
        if not any(left):
            break
    return best


def _ways(link: Link, run: Run) -> list[Link]:
    theirs, ours = link.theirs, link.ours
    may_be_index = theirs.is_numeric and ours.is_numeric and _is_position(theirs, run)
    if theirs.aspect == "range" or may_be_index:
        return [each for each in ways(theirs, ours, run) if not each.regrouped] or [link]
    return [link]


def stands_alone(mistake: Change, run: Run) -> bool:
    """Whether nothing but this statement can be to blame: on each side, the other has all that it reads."""
    link = run.now(mistake.links[0])
    if link is None or run.bench.free.record.sharing or run.record.error:
        return False
    if not link.theirs.is_control and _is_held_otherwise(link, run):
        return False
    theirs, ours = _held_by_the_other(run)
    their_sources = _sources_of(link.theirs.site, run.bench.ending.flow)
    our_sources = _sources_of(link.ours.site, run.ending.flow)
    return _are_all_in(theirs, run.marks.theirs, their_sources) and _are_all_in(ours, run.marks.ours, our_sources)


def _is_held_otherwise(link: Link, run: Run) -> bool:
    """Whether the port has the same value in another form or order of calls, or two statements in another order."""
    track, is_argument = link.theirs, link.theirs.aspect == "argument"
    for theirs, links in run.marks.links.items():
        if (theirs.site.scope, theirs.name, theirs.site.kind) != (track.site.scope, track.name, track.site.kind):
            continue
        # An argument that was given to the port as it is has been shown to be no index from 0.
        complete = [each for each in links if each.is_complete and not (is_argument and each.form.zero_based)]
        complete = [each for each in complete if each.regrouped != OTHER_CALLS or each.reversed().is_complete]
        has_own_partner = theirs is not track and any(each.ours.site is not link.ours.site for each in complete)
        if not has_own_partner and any(each.ours is link.ours for each in complete):
            return True
    return False


def _sources_of(site: Site, flow: Flow) -> set[Site]:
    """What a statement reads. An argument is made from what the calling statement reads."""
    sources = set(flow.sources.get(site, ()))
    if site.kind == "function":
        sources |= {source for caller in sources for source in flow.sources.get(caller, ())}
    return sources


def stops_by_itself(run: Run) -> bool:
    """Whether the statement that stops the port, and each call that led there, read only the reference's values."""
    if not run.record.error or run.bench.free.record.sharing:
        return False
    lines = set(run.record.error[1])
    stopping = [site for site in run.bench.port.sites[1:] if (str(site.file), site.line) in lines]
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


def _namesake_links(run: Run, links: Links) -> Links:
    """The plain computed values that the port is not given yet, or in a form that only a wrong run suggested."""
    pairs = ((theirs, ours) for theirs, ours in counterparts(run) if not _may_differ_in_form(theirs, run.bench.free))
    found = filter(None, (_link_of(theirs, ours, run) for theirs, ours in pairs))
    return {link.theirs: link for link in found if link.theirs not in links or links[link.theirs].form != link.form}


def _may_differ_in_form(theirs: Track, free: Run) -> bool:
    """Positions count from 0, and eigenvalues come in any order."""
    return is_decomposed(theirs, free) or _is_position(theirs, free)


def _is_position(theirs: Track, run: Run) -> bool:
    return is_index(theirs, run.bench.ending.flow) and are_integers(theirs.flat)


def _link_of(theirs: Track, ours: Track, run: Run) -> Link | None:
    if theirs.is_thinned or ours.is_thinned or not (theirs.is_numeric and theirs.has_floats):
        return None
    as_it_is = run.marks.link(theirs, ours)
    if run.has_other_total(as_it_is):
        return None
    for form in _FAITHFUL_FORMS if ours.is_numeric else ():
        expected = form.of(theirs.value(0))
        if expected is not None and expected.shape == ours.value(0).squeeze().shape:
            return run.marks.link(theirs, ours, form)
    # Another shape or type is a mistake, unless it is the same value in a form that only the search knows how to give.
    return None if run.marks.with_any_of(theirs, [ours]) else as_it_is
