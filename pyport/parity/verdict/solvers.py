"""Iterative solvers agree only to their tolerance, so both are asked for more digits, and those are compared.

best = fminsearch(misfit, start);        best = fmin(misfit, start)
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pyport.parity.compare.measure import Difference, distances, magnitudes
from pyport.parity.compare.numerals import numerals_in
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

_TOLERANCES = ("reltol", "tolx")
_FINE_BY_DEFAULT = {"fzero": 1e-15, **dict.fromkeys(("integral", "integral2", "quadgk"), 1e-6)}
_MUCH_ROUGHER, _SEEN = 1000, 1e-4
"""A tolerance holds for each step, so the answer may be far rougher. A port past both has lost the setting."""


def with_refined_solvers(session: Session) -> tuple[Session, list[str]]:
    """The session to judge on, and a note if that is one on which both sides solve more finely."""
    free = session.free
    finer = session.reference.refined()
    if (finer is None and not free.record.solvers) or (finer and finer.stopped):
        return session, []
    trace = finer or session.trace
    options = replace(
        session.options,
        rtol=max(NEAR, session.options.rtol or 0),
        own_steps=_own_steps(session.trace, trace),
        is_refined=True,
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
    roughly = Run(loose, free.record, ())
    is_within = not any(_is_further_off(each, loose.options.rtol or 0) for each in roughly.results)
    if all(each.status != "differs" for each in fine.free.failing) and not (
        is_within and all(_is_solved(each, free) for each in free.failing)
    ):
        session.log.append("With more digits the solvers agree, but the port's own answer is too far from that.")
        return session, []
    exact = Session(session.reference, trace, session.port, fine.job, replace(options, rtol=session.options.rtol), [])
    unchanged = _unchanged_by_finer_solving(free, Run(exact, fine.free.record, ()))
    if unexplained := frozenset(each.key for each in (*unchanged, *_too_roughly_solved(free, roughly))):
        options = replace(options, not_from_solving=unexplained)
        fine = Session(session.reference, trace, session.port, fine.job, options, session.log)
    return fine, ["Both sides' solvers were asked for more digits, and the values shown are from those runs."]


def _is_further_off(outcome: Outcome, share: float) -> bool:
    """A solver holds a tiny element only to its absolute tolerance, so all are measured beside the largest."""
    difference = outcome.difference
    is_close = difference is not None and difference.fault == "value" and difference.error <= share
    return outcome.has_other_value and not is_close


def _unchanged_by_finer_solving(free: Run, fine: Run) -> Iterator[Outcome]:
    """The results that pass only because a large number sets their scale. An error that comes from solving shrinks."""
    before = {each.key: each.difference for each in free.failing if each.difference}
    for outcome in fine.results:
        difference, earlier = outcome.difference, before.get(outcome.key)
        if not difference or not earlier or difference.error <= _FINEST:
            continue
        if abs(difference.error - earlier.error) < difference.error / 100:
            yield outcome


def _too_roughly_solved(free: Run, roughly: Run) -> Iterator[Outcome]:
    """The results that are far off in one part, or far beyond a tolerance that the reference asks for."""
    failing = {each.key for each in free.failing}
    for outcome in (each for each in roughly.results if each.key in failing and each.kind in ("variable", "output")):
        if outcome.difference and _has_a_part_far_off(outcome.difference):
            yield outcome
    for outcome in (*free.failing, *free.doubts):
        difference, asked = outcome.difference, _tolerance_asked_for(outcome, free)
        if (
            asked
            and difference
            and difference.fault == "value"
            and difference.error > max(_MUCH_ROUGHER * asked, _SEEN)
        ):
            yield outcome


def _tolerance_asked_for(outcome: Outcome, run: Run) -> float:
    """The largest that the reference states for the solvers behind a result, or else has by default. 0 if unknown."""
    behind = run.session.ending.flow.behind(outcome.site) if outcome.site else ()
    settings = (pair for site in behind for node in site.expression.walk() for pair in pairwise(node.children))
    values = [value for name, value in settings if name.text.lower() in _TOLERANCES]
    if values:
        numerals = (each for value in values if value.kind == "number" for each in numerals_in(value.text))
        return max((each.value for each in numerals), default=0.0)
    defaults = [_FINE_BY_DEFAULT.get(name, 0.0) for site in behind for name in site.calls & builtins.SOLVERS]
    return max(defaults) if defaults and all(defaults) else 0.0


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
