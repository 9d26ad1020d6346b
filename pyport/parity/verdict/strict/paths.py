"""A line-faithful port makes as many calls of a function, passes of a loop, and runs of a statement.

if n <= 1        if n < 1:
break            continue
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from pyport.parity.experiments.links import ONE_ARRAY, PASSES
from pyport.parity.experiments.session import Run
from pyport.parity.experiments.steps import assigning, is_faithful_form, statements_of
from pyport.parity.experiments.tracks import Track
from pyport.parity.result import Doubt
from pyport.parity.source.model import Site
from pyport.parity.verdict.strict.sides import Sides, doubt_at


def doubts(sides: Sides) -> Iterator[Doubt]:
    run, scopes = sides.run, dict(sides.scopes)
    if run.session.ending.is_steered_by_the_clock:
        return
    their_sites, our_sites = run.session.trace.sites, run.ending.sites
    for theirs, ours in sides.functions():
        for doubt in _other_counts([theirs], [ours], run, f"calls of `{theirs.variable}`"):
            # All that it holds then runs more or less often too.
            del scopes[theirs.scope]
            yield doubt
    for one, other in sides.anonymous_functions():
        if one.site.scope in scopes and not _may_be_made_in_other_passes([one], [other], sides):
            yield from _other_counts([one.site], [other.site], run, f"calls of `{one.name}`", one.name)
    for scope, own in scopes.items():
        yield from _other_counts(_loops(their_sites, scope), _loops(our_sites, own), run, "passes")
    for tracks, own_tracks in sides.namesakes:
        theirs, ours, name = tracks[0].site, own_tracks[0].site, tracks[0].site.variable
        if theirs.scope in scopes and not _may_be_made_in_other_passes(tracks, own_tracks, sides):
            statements = assigning(their_sites, theirs.scope, name), assigning(our_sites, ours.scope, ours.variable)
            yield from _other_counts(*statements, run, f"assignments to `{name}`", name)
            yield from _in_other_passes(tracks, own_tracks, sides)


def _other_counts(theirs: Sequence[Site], ours: Sequence[Site], run: Run, what: str, name: str = "") -> Iterator[Doubt]:
    """Only where both sides have as many such places. Those may stand in another order, as two branches may."""
    passes = {loop: total for loop, (total, _) in run.record.passes.items()}
    expected = [run.session.trace.counts[site.id] for site in theirs]
    actual = [passes.get(site.id, 0) if site.kind == "loop" else run.record.counts[site.id] for site in ours]
    if len(expected) == len(actual) and sorted(expected) != sorted(actual):
        at = next(at for at, count in enumerate(expected) if count != actual[at])
        one, other = theirs[at], ours[at]
        reason = f"The number of {what} is {expected[at]} at {one.location}, and {actual[at]} at {other.location}."
        yield doubt_at(one, other, "path-differs", reason, name)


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
