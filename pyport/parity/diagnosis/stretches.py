"""The stretch of statements before a wrong value in which the two sides have no value in common."""

from __future__ import annotations

import numpy as np

from pyport.parity.experiments.links import FOUND
from pyport.parity.experiments.session import Run
from pyport.parity.result import Location
from pyport.parity.source.model import Site


def unanswered(site: Site, run: Run, is_theirs: bool) -> list[Site]:
    """The statements that feed one, back to the values that both sides have, in the order in which they first ran."""
    flow, tracks = (run.session.ending.flow, run.marks.theirs) if is_theirs else (run.ending.flow, run.marks.ours)
    answered = {
        each.site for each in tracks if run.marks.found[each] >= FOUND or each.is_control or each.aspect == "argument"
    }
    answered |= {each.site for each in run.given} | {each.site for each in run.changes if not each.rounding_only}
    upstream = flow.upstream([site], answered) - {site, flow.writing(site)}
    starts = {
        each.site: each.times[0]
        for each in tracks
        if each.site in upstream and "blank" not in each.site.flags and (each.site.reads or each.site.calls)
    }
    return sorted(starts, key=starts.__getitem__)


def unanswered_before(
    theirs: Site, ours: Site, run: Run
) -> tuple[tuple[Location | None, Location | None], tuple[Site | None, Site | None]]:
    """The last statements that agree and the first that do not, if there are any between those and these."""
    firsts = [next(iter(unanswered(site, run, site is theirs)), None) for site in (theirs, ours)]
    if not any(firsts):
        return (None, None), (None, None)
    start = min((each.times[0] for each in run.marks.theirs if each.site is (firsts[0] or theirs)), default=np.inf)
    agreeing = (
        link
        for link in run.marks.partners.values()
        if link.is_complete and link.theirs.times[0] < start and link.theirs.site.kind == "assign"
    )
    last = max(agreeing, key=lambda link: link.theirs.times[0], default=None)
    return (last.theirs.site.location, last.ours.site.location) if last else (None, None), (firsts[0], firsts[1])
