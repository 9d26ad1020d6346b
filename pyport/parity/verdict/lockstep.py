"""Check a line-faithful port in one run: after each statement, it goes on with the value of its namesake.

    v = sw \\ SB;        v = np.linalg.solve(sw, SB)

Every statement then starts from the reference's own operands, so each can be judged alone. The search reaches the same
answer one experiment at a time, and takes over wherever a difference may have another cause than its own statement.
"""

from __future__ import annotations

import math
from collections.abc import Collection
from itertools import zip_longest

from pyport.parity.compare.measure import are_integers
from pyport.parity.experiments.layouts import layouts
from pyport.parity.experiments.links import FAITHFUL_FORMS, Link
from pyport.parity.experiments.session import Change, Run, Session
from pyport.parity.experiments.steps import is_index
from pyport.parity.experiments.tracks import Track
from pyport.parity.verdict.departures import counterparts, departures, is_around_a_part, is_decomposed, time_of
from pyport.parity.verdict.sole_cause import is_only_shown_wrong

_MOST_ROUNDS = 6
"""Another run is needed when the last one reached statements that had not run, or showed a departure to try."""

Links = dict[Track, Link]
"""What the port is given, by the reference's track."""


def in_lockstep(session: Session) -> Run | None:
    """The run in which each statement is given its namesake's value, if no result or other step then differs."""
    run, links, tried = session.free, Links(), set[Track]()
    for _ in range(_MOST_ROUNDS):
        if new := _namesake_links(run, links):
            links |= new
            run = _run_with(session, links)
        elif departure := _next_departure(run, links, tried):
            tried.add(departure.theirs)
            run, links = _with_departure(departure, run, links)
        else:
            break
        # What was paired on a wrong branch has to be paired anew.
        links = {theirs: link for theirs, link in links.items() if run.now(link) or run.record.error}
    if run is session.free or _stop_of(run) not in (None, _stop_of(session.free)):
        return None
    if not run.record.error and not all(is_only_shown_wrong(each, run) for each in run.failing_results):
        return None
    changes = []
    for link in links.values():
        now = run.now(link)
        if now is None or run.has_other_total(now):
            return None
        changes.append(Change((link,), rounding_only=now.holds))
    run.changes = tuple(changes)
    return None if any(each.kind == "step" for each in run.failing) else run


def _run_with(session: Session, links: Links) -> Run:
    return session.run([Change((link,)) for link in links.values()])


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
    return next((link for link in departures(run, links.keys() | tried) if time_of(link, run) <= until), None)


def _with_departure(departure: Link, run: Run, links: Links) -> tuple[Run, Links]:
    """With the reference's values there, in the form that helps most; or as before, if none helps."""
    # The arguments of one call, and the outputs of one statement, go wrong together.
    together = [link for link in departures(run, links) if time_of(link, run) == time_of(departure, run)]
    best, fewest = (run, links), _faults(run, links, ())
    for forms in zip_longest(*(_ways(link, run) for link in together)):
        more = links | {link.theirs: form or link for link, form in zip(together, forms, strict=True)}
        trial = _run_with(run.session, more)
        if (left := _faults(trial, more, [link.theirs for link in together])) < fewest:
            best, fewest = (trial, more), left
        if not any(left):
            break
    return best


def _faults(run: Run, links: Links, corrected: Collection[Track]) -> tuple[bool, int, bool]:
    """The less the better. Comparing every step is slow, so that only breaks a tie."""
    count = sum(link.theirs not in corrected for link in _far_steps(run, links)) + len(run.failing_results)
    return bool(run.record.error), count, not count and bool(run.failing)


def _ways(link: Link, run: Run) -> list[Link]:
    theirs, ours = link.theirs, link.ours
    may_be_index = theirs.is_numeric and ours.is_numeric and _is_position(theirs, run)
    if theirs.aspect == "range" or may_be_index:
        return [each for each in layouts(theirs, ours, run) if not each.regrouped] or [link]
    return [link]


def _namesake_links(run: Run, links: Links) -> Links:
    """The plain computed values that the port is not given yet, or in a form that only a wrong run suggested."""
    pairs = ((theirs, ours) for theirs, ours in counterparts(run) if not _may_differ_in_form(theirs, run.session.free))
    found = filter(None, (_link_of(theirs, ours, run) for theirs, ours in pairs))
    return {link.theirs: link for link in found if link.theirs not in links or links[link.theirs].form != link.form}


def _may_differ_in_form(theirs: Track, free: Run) -> bool:
    """Positions count from 0, and eigenvalues come in any order."""
    return is_decomposed(theirs, free) or _is_position(theirs, free)


def _is_position(theirs: Track, run: Run) -> bool:
    return is_index(theirs, run.session.ending.flow) and are_integers(theirs.flat)


def _link_of(theirs: Track, ours: Track, run: Run) -> Link | None:
    if theirs.is_thinned or ours.is_thinned or not (theirs.is_numeric and theirs.has_floats):
        return None
    as_it_is = run.marks.link(theirs, ours)
    if run.has_other_total(as_it_is):
        return None
    for form in FAITHFUL_FORMS if ours.is_numeric else ():
        expected = form.of(theirs.value(0))
        if expected is not None and expected.shape == ours.value(0).squeeze().shape:
            return run.marks.link(theirs, ours, form)
    # Another shape or type is a mistake, unless it is the same value in a form that only the search knows how to give.
    return None if run.marks.with_any_of(theirs, [ours]) else as_it_is
