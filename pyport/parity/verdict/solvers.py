"""Iterative solvers agree only to their tolerance, so both are asked for more digits, and those are compared.

best = fminsearch(misfit, start);        best = fmin(misfit, start)
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from pyport.parity.compare.outcome import Outcome
from pyport.parity.experiments.session import Run, Session
from pyport.parity.source import builtins
from pyport.parity.source.model import Site
from pyport.parity.trace import Trace
from pyport.parity.values import NEAR

LOOSEST = 0.03
"""A solver whose answer moves by more than this share, when asked for more digits, was set up wrongly."""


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
    return fine, ["Both sides' solvers were asked for more digits, and the values shown are from those runs."]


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
