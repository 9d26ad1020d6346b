"""Choose how to hand the reference's random draws to the port.

Every way gives the port independent draws of the right distribution, so results that agree under any one are right.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice, permutations

import numpy as np

from pyport.parity.experiments.links import FOUND, are_namesakes
from pyport.parity.experiments.session import Session
from pyport.parity.packing import Rows
from pyport.parity.source import builtins
from pyport.parity.source.flow import flow_of
from pyport.parity.source.model import Site, spelling
from pyport.parity.trace import Draw, Trace
from pyport.parity.worker.job import Decomposed, Drawn, Replay

_MOST_WAYS = 16
_MOST_REORDERED = 4
"""With more drawing statements than this, only their names and their order in the source say which is which."""


def decompositions_of(trace: Trace) -> list[Decomposed]:
    sorted_later = flow_of(trace.sites, trace.counts).sorted_later if trace.decompositions else set()
    return [
        Decomposed(each.function, each.site.statement, each.inputs, each.outputs, each.site.statement in sorted_later)
        for each in trace.decompositions
    ]


def draws_of(trace: Trace) -> list[Drawn]:
    return Rows(map(_drawn, trace.draws))


def _drawn(draw: Draw) -> Drawn:
    values = np.asarray(draw.values)
    is_one = values.size == 1 and not draw.are_singles
    statement = draw.step.site.statement if draw.step else 0
    return Drawn(draw.kind, values.item() if is_one else values, draw.bounds, statement, draw.are_singles)


def by_name(trace: Trace, sites: list[Site]) -> Replay:
    """A statement gets the draws that the reference made for the variable of its name."""

    def named(statements: list[Site]) -> dict[str, list[Site]]:
        found: dict[str, list[Site]] = {}
        for site in statements:
            found.setdefault(spelling(site.variable), []).append(site)
        return found

    theirs = named(
        [
            site
            for site in trace.sites
            if site.kind == "assign"
            and site.calls & builtins.RANDOM
            and trace.counts[site.id]
            and "loop end" not in site.flags
        ]
    )
    ours = named(
        [
            site
            for site in sites
            if site.kind == "assign" and site.calls & _PYTHON_DRAWS and "loop end" not in site.flags
        ]
    )
    pairs = (
        pair
        for name in theirs
        if len(theirs[name]) == len(ours.get(name, ()))
        for pair in zip(ours[name], theirs[name], strict=True)
    )
    return Replay({own.statement: other.statement for own, other in pairs})


_PYTHON_DRAWS = frozenset(
    [
        "rand",
        "randn",
        "randint",
        "integers",
        "random",
        "standard_normal",
        "normal",
        "uniform",
        "permutation",
        "choice",
        "gauss",
        "rvs",
        "shuffle",
    ]
)


def best_replay(session: Session) -> Session:
    """The session with the way under which the port is right, or else reproduces the most."""
    best = session
    for way in islice(_other_ways(lambda: best), _MOST_WAYS):  # noqa: B023
        if not best.free.record.misses and (best.free.is_settled or _namesakes_drew_alike(best)):
            break
        other = best.with_job(replay=way)
        if _merit(other) > _merit(best):
            best = other
            session.log.append(f"Replayed the draws another way: {way}.")
    return best


def _namesakes_drew_alike(session: Session) -> bool:
    """Whether every statement that draws gave its namesake's values, so that any other way could only be worse."""
    marks, drawing = session.free.marks, {each.statement for each in session.job.draws or ()}
    alike = set()
    for theirs in marks.theirs:
        if theirs.site.statement in drawing and not theirs.is_control:
            namesakes = [ours for ours in marks.ours if are_namesakes(theirs, ours) and not ours.is_control]
            links = marks.with_any_of(theirs, namesakes)
            if any(link.is_exact and link.is_complete and not link.regrouped for link in links):
                alike.add(theirs.site.statement)
    return 0 not in drawing and drawing <= alike


def _merit(session: Session) -> tuple[int, bool, int, int]:
    """No way may give a variable other draws than its namesake's. Then: is the port right, and how much of it is?"""
    run = session.free
    drawn = {each.statement for each in session.job.draws or ()}
    is_direct = {site for site in session.ending.flow.running if site.statement in drawn}
    is_direct |= {
        reader
        for site in is_direct
        for reader, _, _ in session.ending.flow.readers.get(site, ())
        if "copies" in reader.flags
    }
    crossed = sum(
        each.site in is_direct
        and each.status != "agrees"
        and bool(each.difference and each.difference.fault == "value")
        for each in run.results
    )
    return (
        -crossed,
        run.is_right,
        sum(share >= FOUND for share in run.marks.reproduced.values()),
        -len(run.record.misses),
    )


def _other_ways(best: Callable[[], Session]) -> Iterator[Replay]:
    """Each way builds on the best one so far."""
    record, first = best().free.record, best().job.replay
    ours = sorted({*record.drew, *(each.site for each in record.misses)})
    theirs = sorted({each.statement for each in best().job.draws or ()} - {0})
    if record.draws_were_ambiguous:
        yield Replay(first.owners, other_way=True)
    if len(ours) > 1 or len(theirs) > 1:
        orders = permutations(theirs) if len(theirs) <= _MOST_REORDERED else [tuple(theirs)]
        ways = [{}, *(dict(zip(ours, order, strict=True)) for order in orders if len(ours) == len(theirs))]
        yield from (Replay(owners, best().job.replay.other_way) for owners in ways[:8] if owners != first.owners)
        if best().job.replay.owners != first.owners and best().free.record.draws_were_ambiguous:
            yield Replay(best().job.replay.owners, not best().job.replay.other_way)
    for site in ours[:_MOST_REORDERED]:
        way = best().job.replay
        yield Replay(way.owners, way.other_way, way.mirrored | {site})
