"""Where `[t, y] = ode45(f, [0 1], y0)` chooses the times, only the curve and what follows from it can be compared."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.measure import distances, magnitudes
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.source import builtins
from pyport.parity.values import is_numeric

_BETWEEN_STEPS = 0.02
"""The share of its range by which a curve may leave the straight line between two steps of a solver, at most."""

_ON_THE_CURVE = 1e-4


def apart_from_solver_steps(
    outcomes: list[Outcome], reference: ReferenceEnding, port: PortEnding, options: Options
) -> list[Outcome]:
    if not options.own_steps:
        return outcomes
    agreeing = reference.flow.upstream(each.site for each in outcomes if each.status == "agrees" and each.site)
    behind_agreeing = {each.statement for each in agreeing}
    share = max(_ON_THE_CURVE, options.rtol or 0)
    judged = []
    for outcome in outcomes:
        site = outcome.site
        if site and site.id in options.own_steps and not outcome.is_settled and outcome.kind != "plot":
            solvers = {each.statement for each in reference.flow.upstream([site]) if each.calls & builtins.SOLVERS}
            is_shown_right = (
                outcome.kind == "variable"
                and not solvers.isdisjoint(behind_agreeing)
                and not any(_has_other_curve(each, reference, port, share) for each in solvers)
                and not _has_another_in_its_place(outcome, solvers, reference, port, share)
                and (
                    site.statement in solvers
                    or site in agreeing
                    or _is_held_as_a_curve(outcome, solvers, reference, port, share)
                )
            )
            reason = f"`{outcome.name}` has an entry for each step that the solver chose to take."
            outcome = replace(outcome, rule="solver-steps" if is_shown_right else "cannot-be-compared", reason=reason)
        judged.append(outcome)
    return judged


def with_its_tails_excused(outcome: Outcome) -> Outcome:
    """Where a state has died away, a solver holds it only to an absolute tolerance. So each is held to its own peak."""
    site, difference = outcome.site, outcome.difference
    if not site or not site.calls & builtins.ODE_SOLVERS or not difference or not outcome.has_other_value:
        return outcome
    if (own := difference.adjusted) is None or own.ndim != 2 or len(own) < 3:
        return outcome
    peaks = magnitudes(difference.reference).max(axis=0)
    if (distances(difference.reference, own) > difference.tolerance * peaks).any():
        return outcome
    rule = "same-output" if outcome.kind == "output" else "same-value" if outcome.is_by_value else "same-name"
    return replace(outcome, rule=rule, reason="", difference=replace(difference, fault=""))


def _solution_of(statement: int, reference: ReferenceEnding) -> tuple[np.ndarray, np.ndarray] | None:
    """The `[t, y]` of a solver, if the reference ends with both."""
    made = [site for site in reference.flow.running if site.statement == statement and site.kind == "assign"]
    last = (site.variable for site in made if reference.last_writer(site.variable) is site)
    values = [reference.variables[name] for name in last if name in reference.variables]
    if len(values) < 2 or not all(map(is_numeric, values[:2])) or values[0].size != len(values[1]):
        return None
    return values[0].ravel(), values[1].real


def _has_other_curve(statement: int, reference: ReferenceEnding, port: PortEnding, share: float) -> bool:
    """Whether the port ends with a solution over another span than a solver's `[t, y]`, or with other curves."""
    if (solution := _solution_of(statement, reference)) is None:
        return False
    times, states = solution
    curves = _curves_over(times, port)
    if not curves:
        axes = _time_axes(times, port)
        return bool(axes) and not any(_ends_with(axis, times) for axis in axes)
    are_held = [_is_among(times, state, curves, share) for state in states.T if np.ptp(state)]
    # The port may keep fewer states than there are. Each that it keeps must be one.
    return sum(are_held) < min(len(are_held), len({column.tobytes() for _, column in curves}))


def _along_a_solution(name: str, solvers: set[int], reference: ReferenceEnding) -> tuple[np.ndarray, np.ndarray] | None:
    """The times, and the curves of a variable that is computed along them, as an energy is."""
    value: Any = reference.variables.get(name)
    for times, _ in filter(None, (_solution_of(each, reference) for each in solvers)):
        if is_numeric(value) and value.ndim == 2 and times.size in value.shape:
            return times, value.real.T if len(value) == times.size else value.real
    return None


def _is_held_as_a_curve(
    outcome: Outcome, solvers: set[int], reference: ReferenceEnding, port: PortEnding, share: float
) -> bool:
    if (along := _along_a_solution(outcome.name, solvers, reference)) is None:
        return False
    times, columns = along
    curves = _curves_over(times, port)
    return all(_is_among(times, column, curves, share) for column in columns)


def _has_another_in_its_place(
    outcome: Outcome, solvers: set[int], reference: ReferenceEnding, port: PortEnding, share: float
) -> bool:
    """A namesake must have the same curves in the same order. Without one, no curve of the port's may be unknown."""
    if (along := _along_a_solution(outcome.name, solvers, reference)) is None:
        return False
    times, columns = along
    axes = [axis for axis in _time_axes(times, port) if _ends_with(axis, times)]
    if not axes:
        return False
    if (held := port.namesake(outcome.name, ())) and is_numeric(held.value):
        return not _are_its_curves(times, columns, held.value, axes, share)
    solutions = (_along_a_solution(name, solvers, reference) for name in reference.variables)
    known = [each for each in solutions if each and len(each[1]) == len(columns)]
    named = [each.value for each in port.holdings if is_numeric(each.value) and "." not in each.path]
    alike = [value for value in named if any(len(_columns_along(axis, value)) == len(columns) for axis in axes)]
    if any(_are_its_curves(times, columns, value, axes, share) for value in alike):
        return False
    return not all(any(_are_its_curves(*each, value, axes, share) for each in known) for value in alike)


def _are_its_curves(
    times: np.ndarray, columns: np.ndarray, held: np.ndarray, axes: list[np.ndarray], share: float
) -> bool:
    for axis in axes:
        own = _columns_along(axis, held)
        pairs = zip(columns, own, strict=False)
        if len(own) == len(columns) and all(_is_among(times, one, [(axis, other)], share) for one, other in pairs):
            return True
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
        if not np.array_equal(each, axis)
        for column in _columns_along(axis, each)
    ]


def _columns_along(axis: np.ndarray, array: np.ndarray) -> list[np.ndarray]:
    array = np.squeeze(array).real
    if array.ndim > 2 or len(axis) not in array.shape:
        return []
    return list(array.T if array.ndim == 2 and len(array) == len(axis) else np.atleast_2d(array))


def _is_among(times: np.ndarray, values: np.ndarray, curves: list[tuple[np.ndarray, np.ndarray]], share: float) -> bool:
    order = np.argsort(times)
    times, values = times[order], values[order]
    scale = max(np.ptp(values), _BETWEEN_STEPS * np.abs(values).max())
    # How far the line moves without every other step shows how far it may be from the curve.
    coarse = np.append(np.arange(0, times.size - 1, 2), times.size - 1)
    between = np.abs(np.interp(times, times[coarse], values[coarse]) - values).max()
    allowed = share * scale + min(between, _BETWEEN_STEPS * scale)
    return any(np.abs(np.interp(axis, times, values) - column).max() <= allowed for axis, column in curves)
