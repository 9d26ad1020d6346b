"""Go back for the stretch of a long loop in which the port first goes wrong.

    for k = 1:1e6                 for k in range(1, 10**6 + 1):
        s = s + 1 / k;                s += 1 / k * (k != 700_000)

Both sides record only their first passes and some checkpoints, and here all of those agree. So both run again and
record evenly spaced passes, the last among them. The next pair of runs records between the last of those that agrees
and the first that does not, until the two are neighbours.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from math import ceil

import numpy as np

from pyport.parity.experiments.links import FOUND, Link
from pyport.parity.experiments.session import Run, Session, fits_in_full
from pyport.parity.experiments.tracks import Track
from pyport.parity.source.model import Site
from pyport.parity.values import NEAR

Stretches = dict[Link, range]
"""The executions to record, on both sides of each link."""

_SAMPLES, _SAMPLE_ELEMENTS = 1000, 1_000_000
_FEWEST_SAMPLES = 8
"""How much of one statement a run adds to its record. A million passes of scalars take two runs to narrow down."""

_MOST_ROUNDS = 6


def narrowed(session: Session) -> Session:
    """The same check, with the passes on record at which a wrong result starts to go wrong."""
    ways = [_throughout, _every_write]
    is_exact = not any(link.errors.any() for link in _long_links(session.free))
    is_slight = all(each.difference and each.difference.is_near for each in session.free.failing)
    if is_slight and not is_exact:
        return session  # Rounding shows at the checkpoints, and the search mends it.
    for _ in range(_MOST_ROUNDS):
        links = _long_links(session.free)
        if gaps := [gap for link in links if (gap := _gap(link, 0 if is_slight else NEAR))]:
            stretches = _between(*min(gaps, key=lambda gap: gap[0].times[gap[2]]), links)
        else:
            stretches = ways.pop(0)(links, session.free) if ways else {}
        if not stretches:
            break
        closer = session.recording(
            {link.theirs.site.id: each for link, each in stretches.items()},
            {link.ours.site.id: each for link, each in stretches.items()},
        )
        if closer.free.is_partial or closer.free.is_right:
            break
        spans = (f"{each[0]} to {each[-1]} of {link.theirs.site.location}" for link, each in stretches.items())
        session.log.append(f"Went back for executions {', '.join(spans)}.")
        session = closer
    return session


def _long_links(run: Run) -> list[Link]:
    """The statements behind a wrong result that agree at first, and of which not every execution is on record."""
    session = run.session
    if (
        run.is_partial
        or session.job.refines
        or not (session.trace.is_thinned or any(map(_is_long, run.tracks.values())))
    ):
        return []
    flow, partners = session.ending.flow, run.marks.partners
    failing = [(each.site, each.name) for each in run.failing if each.site]
    writers = {each for site, name in failing for each in (site, *flow.writers(site.scope, name))}
    if any(each.site in writers and _is_long(each) and not run.marks.found[each] for each in session.tracks):
        return []  # It is wrong from the first pass.
    behind = _lines(flow.upstream(writers))
    return [
        link
        for track, link in partners.items()
        if track is link.theirs
        and (track.site.file, track.site.line) in behind
        and not (link.regrouped or track.origins or link.ours.origins)
        and (_is_long(track) or _is_long(link.ours))
        and _is_statement(track)
        and _is_statement(link.ours)
    ]


def _lines(sites: set[Site]) -> set[tuple[object, int]]:
    return {(each.file, each.line) for each in sites}


def _is_long(track: Track) -> bool:
    return track.is_thinned and _is_statement(track)


def _is_statement(track: Track) -> bool:
    """Not a loop's range, nor the whole array after a write to a part of it."""
    is_state = track.aspect == "whole" and bool(track.site.flags & {"part", "loop end"})
    return track.aspect in ("whole", "part", "outcome") and not is_state


def _last(link: Link) -> int:
    return min(link.theirs.total, link.ours.total)


def _spaced(link: Link, first: int, last: int) -> range:
    """As many executions as there is room for, from `first` or just before it, and ending at `last`."""
    room = max(min(_SAMPLES, _SAMPLE_ELEMENTS // max(int(link.theirs.sizes.max()), 1)), _FEWEST_SAMPLES)
    stride = max(ceil((last - first) / room), 1)
    return range(last, max(first - stride, 0), -stride)[::-1]


def _throughout(links: list[Link], run: Run) -> Stretches:
    return {link: _spaced(link, 1, _last(link)) for link in links}


def _every_write(links: list[Link], run: Run) -> Stretches:
    """One wrong element of a table leaves no mark on the later passes, so no sample would show it."""
    ends = (each for each in run.session.tracks if "loop end" in each.site.flags and run.marks.found[each] < FOUND)
    names = {each.name for each in ends} | {each.name for each in run.failing}
    tables = (link for link in links if link.theirs.aspect == "part" and link.theirs.name in names)
    return {link: range(1, _last(link) + 1) for link in tables if fits_in_full(link.theirs)}


def _gap(link: Link, allowed: float) -> tuple[Track, int, int] | None:
    """The reference's track, and the positions in it of the last execution that agrees and the first that does not."""
    at = int(np.argmax(link.errors > allowed))
    return (link.theirs, link.common[0][at - 1], link.common[0][at]) if at else None


def _between(track: Track, right: int, wrong: int, links: list[Link]) -> Stretches:
    """What each statement did between two executions of this one."""
    if track.counts[wrong] == track.counts[right] + 1:
        return {}
    stretches = {}
    for link in links:
        counts, times = link.theirs.counts, link.theirs.times
        before, after = bisect_right(times, track.times[right]) - 1, bisect_left(times, track.times[wrong])
        first, last = counts[max(before, 0)], min(counts[after] if after < len(counts) else _last(link), _last(link))
        if first < last:
            stretches[link] = _spaced(link, first, last)
    return stretches
