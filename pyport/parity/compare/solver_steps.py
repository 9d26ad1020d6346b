"""Where `[t, y] = ode45(f, [0 1], y0)` chooses the times, only the curve and what follows from it can be compared."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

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
                and (
                    site.statement in solvers
                    or site in agreeing
                    or _is_held_as_a_curve(outcome, solvers, reference, port)
                )
            )
            reason = f"`{outcome.name}` has an entry for each step that the solver chose to take."
            outcome = replace(outcome, rule="solver-steps" if is_shown_right else "cannot-be-compared", reason=reason)
        judged.append(outcome)
    return judged


def _solution_of(statement: int, reference: ReferenceEnding) -> tuple[np.ndarray, np.ndarray] | None:
    """The `[t, y]` of a solver, if the reference ends with both."""
    made = [site for site in reference.flow.running if site.statement == statement and site.kind == "assign"]
    last = (site.variable for site in made if reference.last_writer(site.variable) is site)
    values = [reference.variables[name] for name in last if name in reference.variables]
    if len(values) < 2 or not all(map(is_numeric, values[:2])) or values[0].size != len(values[1]):
        return None
    return values[0].ravel(), values[1].real


def _has_other_curve(statement: int, reference: ReferenceEnding, port: PortEnding) -> bool:
    """Whether the port ends with a solution over another span than a solver's `[t, y]`, or with other curves."""
    if (solution := _solution_of(statement, reference)) is None:
        return False
    times, states = solution
    curves = _curves_over(times, port)
    if not curves:
        axes = _time_axes(times, port)
        return bool(axes) and not any(_ends_with(axis, times) for axis in axes)
    are_held = [_is_among(times, state, curves) for state in states.T if np.ptp(state)]
    # The port may keep fewer states than there are. Each that it keeps must be one.
    return sum(are_held) < min(len(are_held), len({column.tobytes() for _, column in curves}))


def _is_held_as_a_curve(outcome: Outcome, solvers: set[int], reference: ReferenceEnding, port: PortEnding) -> bool:
    """Of a last result that is computed along a solution, as an energy is."""
    value: Any = reference.variables.get(outcome.name)
    for times, _ in filter(None, (_solution_of(each, reference) for each in solvers)):
        if is_numeric(value) and value.ndim == 2 and times.size in value.shape:
            curves = _curves_over(times, port)
            columns = value.real.T if len(value) == times.size else value.real
            return all(_is_among(times, column, curves) for column in columns)
    return False


def _arrays_of(port: PortEnding) -> list[np.ndarray]:
    return [np.squeeze(each.value).real for each in port.holdings if is_numeric(each.value) and each.size > 2]


def _time_axes(times: np.ndarray, port: PortEnding) -> list[np.ndarray]:
    """The port's vectors that start where the times do, and run their way throughout."""
    starting = (each for each in _arrays_of(port) if each.ndim == 1 and each[0] == times[0])
    return [each for each in starting if (np.diff(each * 1.0) * (times[-1] - times[0]) > 0).all()]


def _ends_with(axis: np.ndarray, times: np.ndarray) -> bool:
    return bool(abs(axis[-1] - times[-1]) <= _BETWEEN_STEPS * np.ptp(times))


def _curves_over(times: np.ndarray, port: PortEnding) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each time axis of the port's that has this span, with each vector of its length."""
    return [
        (axis, column)
        for axis in _time_axes(times, port)
        if _ends_with(axis, times)
        for each in _arrays_of(port)
        if each.ndim <= 2 and len(axis) in each.shape and not np.array_equal(each, axis)
        for column in (each.T if each.ndim == 2 and len(each) == len(axis) else np.atleast_2d(each))
    ]


def _is_among(times: np.ndarray, values: np.ndarray, curves: list[tuple[np.ndarray, np.ndarray]]) -> bool:
    order = np.argsort(times)
    allowed = _BETWEEN_STEPS * max(np.ptp(values), _BETWEEN_STEPS * np.abs(values).max())
    return any(
        np.abs(np.interp(axis, times[order], values[order]) - column).max() <= allowed for axis, column in curves
    )
