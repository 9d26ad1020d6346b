"""Iterative solvers agree only to their tolerance, so both are asked for more digits, and those are compared.

best = fminsearch(misfit, start);        best = fmin(misfit, start)
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyport.parity.compare.measure import Difference, distances, magnitudes
from pyport.parity.compare.outcome import Outcome
from pyport.parity.experiments.session import Run, Session
from pyport.parity.source import builtins
from pyport.parity.source.model import Site
from pyport.parity.trace import Trace
from pyport.parity.values import NEAR

LOOSEST = 0.03
"""A solver whose answer moves by more than this share, when asked for more digits, was set up wrongly."""

_FINEST = 2 * float(np.sqrt(np.finfo(float).eps))
"""No tolerance finds the place of a minimum more finely than this."""

_FEW = 10


def with_refined_solvers(session: Session) -> tuple[Session, list[str]]:
    """The session to judge on, and a note if that is one on which both sides solve more finely."""
    free = session.free
    finer = session.reference.refined()
    if (finer is None and not free.record.solvers) or (finer and finer.stopped):
        return session, []
    trace = finer or session.trace
    options = replace(
        session.options, rtol=max(NEAR, session.options.rtol or 0), own_steps=_own_steps(session.trace, trace)
    )
    fine = Session(session.reference, trace, session.port, replace(session.job, refines=True), options, session.log)
    unsettled = [*free.failing, *free.doubts]
    if fine.free.record.error or not any(_is_solved(each, free) for each in unsettled):
        return session, []
    loose = Session(
        session.reference,
        trace,
        session.port,
        session.job,
        replace(options, rtol=max(LOOSEST, options.rtol or 0), strict=False),
        session.log,
    )
    is_within = not any(each.has_other_value for each in Run(loose, free.record, ()).results)
    if all(each.status != "differs" for each in fine.free.failing) and not (
        is_within and all(_is_solved(each, free) for each in free.failing)
    ):
        session.log.append("With more digits the solvers agree, but the port's own answer is too far from that.")
        return session, []
    if unexplained := frozenset(_unexplained(free, Run(loose, free.record, ()), fine.free)):
        options = replace(options, not_from_solving=unexplained)
        fine = Session(session.reference, trace, session.port, fine.job, options, session.log)
    return fine, ["Both sides' solvers were asked for more digits, and the values shown are from those runs."]


def _unexplained(free: Run, loose: Run, fine: Run) -> Iterator[str]:
    """The results that pass only because a large number sets their scale."""
    before = {each.name: each.difference for each in free.failing if each.difference}
    for outcome in (each for each in fine.results if each.kind in ("variable", "output")):
        difference, earlier = outcome.difference, before.get(outcome.name)
        if not difference or not earlier or difference.error <= _FINEST:
            continue
        # Finer solving changes an error that comes from solving.
        if abs(difference.error - earlier.error) < difference.error / 100:
            yield outcome.name
    for outcome in (each for each in loose.results if each.kind in ("variable", "output") and each.name in before):
        if outcome.difference and _has_a_part_far_off(outcome.difference):
            yield outcome.name


def _has_a_part_far_off(difference: Difference) -> bool:
    """Each of a few parameters, and each column of a solution, has a size of its own."""
    if (own := difference.adjusted) is None or not own.size:
        return False
    distance, size = np.squeeze(distances(difference.reference, own)), np.squeeze(magnitudes(difference.reference))
    floor = size.max() / 1000
    if size.ndim == 2:
        size = size.max(axis=0)
    elif size.size > _FEW:
        return False
    return bool((distance > LOOSEST * size + floor).any())


def _is_solved(outcome: Outcome, run: Run) -> bool:
    """Whether a result depends on a solver, on either side."""
    theirs = run.session.ending.flow.upstream([outcome.site] if outcome.site else [])
    ours = run.ending.flow.upstream([outcome.port_site]) if outcome.port_site else run.ending.flow.running
    return any(each.calls & builtins.SOLVERS for each in theirs) or any(
        each.statement in run.record.solvers for each in ours
    )


def _own_steps(plain: Trace, finer: Trace) -> frozenset[int]:
    """The statements whose values have an entry for each step that a solver chose to take."""

    def shapes(trace: Trace, site: Site) -> object:
        steps = trace.steps.get(site.id, [])
        values = (
            steps[-1].value
            if steps and site.kind in ("plot", "print", "write")
            else [each.value for each in steps[-1:]]
        )
        return [np.shape(each) for each in values if isinstance(each, np.ndarray)]

    return frozenset(site.id for site in plain.sites if shapes(plain, site) != shapes(finer, site))
