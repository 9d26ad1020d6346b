"""A line-faithful port makes as many calls of a function, passes of a loop, and runs of a statement.

if n <= 1        if n < 1:
break            continue
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from pyport.parity.experiments.links import ONE_ARRAY, PASSES
from pyport.parity.experiments.steps import assigning, is_faithful_form, statements_of
from pyport.parity.experiments.tracks import Track
from pyport.parity.result import Doubt
from pyport.parity.source.model import Site
from pyport.parity.verdict.strict.sides import Sides, doubt_at

Counts = Mapping[Site, int]


def doubts(sides: Sides) -> Iterator[Doubt]:
    run = sides.run
    if run.session.ending.is_steered_by_the_clock:
        return
    trace, record = run.session.trace, run.record

    def compared(theirs: Sequence[Site], ours: Sequence[Site], what: str, name: str = "") -> Iterator[Doubt]:
        passes = {site: record.passes.get(site.id, (0, 0))[0] for site in ours if site.kind == "loop"}
        own = {site: record.counts[site.id] for site in ours} | passes
        return _other_counts({site: trace.counts[site.id] for site in theirs}, own, what, name)

    scopes = dict(sides.scopes)
    for theirs, ours in sides.functions():
        for doubt in compared([theirs], [ours], f"calls of `{theirs.variable}`"):
            # All that it holds then runs more or less often too.
            del scopes[theirs.scope]
            yield doubt
    for one, other in sides.anonymous_functions():
        if one.site.scope in scopes and not _may_be_made_in_other_passes([one], [other], sides):
            yield from compared([one.site], [other.site], f"calls of `{one.name}`", one.name)
    for scope, own in scopes.items():
        yield from compared(_loops(trace.sites, scope), _loops(run.ending.sites, own), "passes")
    for tracks, own_tracks in sides.namesakes:
        if tracks[0].site.scope in scopes and not _may_be_made_in_other_passes(tracks, own_tracks, sides):
            theirs, ours = tracks[0].site, own_tracks[0].site
            their_sites = assigning(trace.sites, theirs.scope, theirs.variable)
            our_sites = assigning(run.ending.sites, ours.scope, ours.variable)
            yield from compared(their_sites, our_sites, f"assignments to `{theirs.variable}`", theirs.variable)
            yield from _in_other_passes(tracks, own_tracks, sides)


def _in_other_passes(theirs: list[Track], ours: list[Track], sides: Sides) -> Iterator[Doubt]:
    """A condition that is the wrong way round may hold as often, and a count then has all of the right values."""
    their_statements, our_statements = statements_of(theirs), statements_of(ours)
    for one in their_statements:
        links = sides.run.marks.with_any_of(one, our_statements)
        partners = (link.ours for link in links if link.is_complete and is_faithful_form(link, sides.flow))
        expected = _passes_of(one, sides.conditions_of_the_reference)
        passes = [(other, _passes_of(other, sides.conditions_of_the_port)) for other in partners]
        if expected and passes and all(own and len(own) == len(expected) and own != expected for _, own in passes):
            other = passes[0][0].site
            reason = f"`{one.name}` is assigned in other passes at {one.site.location} than at {other.location}."
            yield doubt_at(one.site, other, "path-differs", reason, one.name)


def _passes_of(statement: Track, conditions: Mapping[int, Track]) -> list[int]:
    """How often it ran after each test of the condition that it stands under. Nothing, if that is not known."""
    condition = conditions.get(abs(statement.site.guards[-1])) if statement.site.guards else None
    if not condition or condition.is_thinned or statement.is_thinned:
        return []
    tests_before = np.searchsorted(condition.times, statement.times, side="right")
    return np.bincount(tests_before, minlength=condition.total + 1).tolist()


def _loops(sites: Sequence[Site], scope: str) -> list[Site]:
    return [site for site in sites if site.kind == "loop" and site.scope == scope]


def _may_be_made_in_other_passes(theirs: Sequence[Track], ours: Sequence[Track], sides: Sides) -> bool:
    """One side may make at once what the other makes pass by pass, or make a constant before its loop."""
    links = [link for track in theirs for link in sides.run.marks.with_any_of(track, ours)]
    return any(link.regrouped in (ONE_ARRAY, PASSES) and link.is_complete for link in links) or (
        len(theirs) == len(ours) == 1 and theirs[0].is_constant and ours[0].is_constant
    )


def _other_counts(theirs: Counts, ours: Counts, what: str, name: str) -> Iterator[Doubt]:
    """Only where both sides have as many such places. Those may stand in another order, as two branches may."""
    if len(theirs) == len(ours) and sorted(theirs.values()) != sorted(ours.values()):
        one, other = next(pair for pair in zip(theirs, ours, strict=True) if theirs[pair[0]] != ours[pair[1]])
        reason = f"The number of {what} is {theirs[one]} at {one.location}, and {ours[other]} at {other.location}."
        yield doubt_at(one, other, "path-differs", reason, name)
