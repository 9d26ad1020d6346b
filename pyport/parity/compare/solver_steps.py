"""Where `[t, y] = ode45(f, [0 1], y0)` chooses the times, only the curve and what follows from it can be compared."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.source import builtins
from pyport.parity.values import is_numeric

_BETWEEN_STEPS = 0.02
"""The share of its range by which a curve may leave the straight line between two steps of a solver."""


def apart_from_solver_steps(
    outcomes: list[Outcome], reference: ReferenceEnding, port: PortEnding, options: Options
) -> list[Outcome]:
    if not options.own_steps:
        return outcomes
    agreeing = reference.flow.upstream(each.site for each in outcomes if each.status == "agrees" and each.site)
    behind_agreeing = {each.statement for each in agreeing}
    judged = []
    for outcome in outcomes:
        site = outcome.site
        if site and site.id in options.own_steps and not outcome.is_settled and outcome.kind != "plot":
            solvers = {each.statement for each in reference.flow.upstream([site]) if each.calls & builtins.SOLVERS}
            is_shown_right = (
                outcome.kind == "variable"
                and not solvers.isdisjoint(behind_agreeing)
                and not any(_has_other_curve(each, reference, port) for each in solvers)
            )
            reason = f"`{outcome.name}` has an entry for each step that the solver chose to take."
            outcome = replace(outcome, rule="solver-steps" if is_shown_right else "cannot-be-compared", reason=reason)
        judged.append(outcome)
    return judged


def _has_other_curve(statement: int, reference: ReferenceEnding, port: PortEnding) -> bool:
    """Whether the port ends with a solution over another span than a solver's `[t, y]`, or with other curves."""
    made = [site for site in reference.flow.running if site.statement == statement and site.kind == "assign"]
    last = (site.variable for site in made if reference.last_writer(site.variable) is site)
    values = [reference.variables[name] for name in last if name in reference.variables]
    if len(values) < 2 or not all(map(is_numeric, values[:2])) or values[0].size != len(values[1]):
        return False
    times, states = values[0].ravel(), values[1].real
    held = [np.squeeze(each.value).real for each in port.holdings if is_numeric(each.value) and each.size > 2]
    axes = [each for each in held if each.ndim == 1 and each[0] == times[0] and _runs_as(each, times)]
    spans = [each for each in axes if abs(each[-1] - times[-1]) <= _BETWEEN_STEPS * np.ptp(times)]
    if not spans:
        return bool(axes)
    curves = [
        (span, column)
        for span in spans
        for each in held
        if each.ndim <= 2 and len(span) in each.shape and not np.array_equal(each, span)
        for column in (each.T if each.ndim == 2 and len(each) == len(span) else np.atleast_2d(each))
    ]
    order = np.argsort(times)
    are_held = [
        any(
            np.abs(np.interp(span, times[order], state[order]) - column).max() <= _BETWEEN_STEPS * np.ptp(state)
            for span, column in curves
        )
        for state in states.T
        if np.ptp(state)
    ]
    # The port may keep fewer states than there are. Each that it keeps must be one.
    return sum(are_held) < min(len(are_held), len({column.tobytes() for _, column in curves}))


def _runs_as(values: np.ndarray, times: np.ndarray) -> bool:
    """Whether a vector rises all the way, or falls where the times do."""
    return bool((np.diff(values * 1.0) * (times[-1] - times[0]) > 0).all())
