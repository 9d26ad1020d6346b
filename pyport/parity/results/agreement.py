"""Whether the port ends with all that the reference ends with."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyport.parity.results.compare import is_telling, measure
from pyport.parity.results.endings import PortEnding, ReferenceEnding
from pyport.parity.results.files import Files
from pyport.parity.results.outcome import Outcome, Terms
from pyport.parity.results.outputs import compare_arguments, compare_outputs
from pyport.parity.results.plots import Plots
from pyport.parity.results.prints import Prints
from pyport.parity.results.titles import compare_titles
from pyport.parity.results.variables import Variables
from pyport.parity.results.working import doubt_chance_finds, excuse_working_variables
from pyport.parity.source import builtins
from pyport.parity.source.model import overlaps
from pyport.parity.values import is_numeric, plain, size_of

_BETWEEN_STEPS = 0.02
"""The share of its range by which a curve may leave the straight line between two steps of a solver."""


def compare_results(
    reference: ReferenceEnding, port: PortEnding, arguments: Sequence[Any], terms: Terms
) -> list[Outcome]:
    """An outcome for each result. `arguments` are those that the port's function was given."""
    prints, plots, files = Prints(reference, port, terms), Plots(reference, port, terms), Files(reference, port, terms)
    shown = [*prints.compare(), *plots.compare(), *compare_titles(reference, port, terms), *files.compare()]
    instead = {kind for kind, spare in (("print", prints.pool.spare()), ("plot", plots.has_spare)) if spare}
    changed = list(compare_arguments(reference, port, arguments, terms))
    if reference.function and reference.function.returns:
        outcomes = list(compare_outputs(reference, port, terms))
        _excuse_unshown(shown, outcomes, reference, port, instead, terms)
        return _apart_from_own_steps([*outcomes, *changed, *shown], reference, port, terms)
    variables = Variables(reference, port, terms)
    outcomes = variables.compare()
    doubt_chance_finds(variables, outcomes)
    for outcome in (each for each in outcomes if each.status == "missing"):
        value = variables.values[outcome.name]
        is_said = any(each.status == "agrees" and each.site and _only_shows(each, outcome.name) for each in shown)
        if (is_telling(value) or is_said) and any(each.shows(value) for each in (prints, plots, files)):
            outcome.status, outcome.reason = "agrees", "the port shows or saves it, and keeps it under no name"
        if is_said or outcome.status == "agrees":
            variables.hold_to_unrounded(outcome)
    excuse_working_variables(variables, outcomes, shown)
    _excuse_unshown(shown, outcomes, reference, port, instead, terms)
    return _apart_from_own_steps([*outcomes, *changed, *shown], reference, port, terms)


def _apart_from_own_steps(
    outcomes: list[Outcome], reference: ReferenceEnding, port: PortEnding, terms: Terms
) -> list[Outcome]:
    """Where `[t, y] = ode45(f, [0 1], y0)` chooses the times, only what follows from t and y can be compared."""
    for outcome in (each for each in outcomes if each.fails and each.site and each.site.id in terms.own_steps):
        agreeing = [each.site for each in outcomes if each.status == "agrees" and each.site]
        solved = {
            each.statement
            for each in reference.flow.upstream([outcome.site] if outcome.site else [])
            if each.calls & builtins.SOLVERS
        }
        is_vouched = (
            outcome.kind == "variable"
            and any(each.statement in solved for each in reference.flow.upstream(agreeing))
            and not any(_has_other_curve(each, reference, port) for each in solved)
        )
        if is_vouched or outcome.kind != "plot":
            outcome.status = "working" if is_vouched else "unsettled"
            outcome.reason = f"`{outcome.name}` has an entry for each step that the solver chose to take"
    return outcomes


def _has_other_curve(statement: int, reference: ReferenceEnding, port: PortEnding) -> bool:
    """Whether the port ends with solutions over the span of a solver's `[t, y]`, and none of them is that curve."""
    made = [site for site in reference.flow.running if site.statement == statement and site.kind == "assign"]
    last = (site.variable for site in made if reference.last_writer(site.variable) is site)
    values = [reference.variables[name] for name in last if name in reference.variables]
    if len(values) < 2 or not all(map(is_numeric, values[:2])) or values[0].size != len(values[1]):
        return False
    times, states = values[0].ravel(), values[1].real
    held = [np.squeeze(each.value).real for each in port.holdings if is_numeric(each.value) and each.size > 2]
    spans = [each for each in held if each.ndim == 1 and np.allclose(each[[0, -1]], times[[0, -1]])]
    curves = [
        (span, column)
        for span in spans
        for each in held
        if each.ndim <= 2 and len(span) in each.shape and not np.array_equal(each, span)
        for column in (each.T if each.ndim == 2 and len(each) == len(span) else np.atleast_2d(each))
    ]
    order = np.argsort(times)
    return bool(curves) and not any(
        np.abs(np.interp(span, times[order], state[order]) - column).max() <= _BETWEEN_STEPS * np.ptp(state) > 0
        for state in states.T
        for span, column in curves
    )


def _only_shows(outcome: Outcome, name: str) -> bool:
    return outcome.site is not None and any(
        each.kind == "name" and each.text == name
        for each in (outcome.site.expression, *outcome.site.expression.children)
    )


def _excuse_unshown(
    shown: list[Outcome],
    held: list[Outcome],
    reference: ReferenceEnding,
    port: PortEnding,
    instead: set[str],
    terms: Terms,
) -> None:
    """The port may leave out a print or a plot that only presents what it is known to have.

    plot(x, 2 * y)            presents x and y
    disp(std(x))              computes something new

    `instead` are the kinds of which the port shows something that stands for nothing. That may be the mistake.
    """
    agreeing = [each.name for each in held if each.status == "agrees" or (each.status == "left out")]
    for outcome in (each for each in shown if each.status == "missing" and each.kind != "file" and each.site):
        site = outcome.site
        assert site
        # Inside a function, what is shown on the way is a report of progress.
        is_progress = site.scope != reference.scope or bool(
            reference.function and reference.function.returns and outcome.kind == "print"
        )
        is_held = all(any(overlaps(name, each) for each in agreeing) for name in site.operands) and _sees_last_values(
            outcome, reference
        )
        is_presentation = site.calls - {site.variable} <= builtins.PRESENTING
        computes = not is_presentation or any(each.kind == "operator" for each in site.expression.walk())
        is_data = bool(site.reads) or outcome.step is None
        if (
            outcome.kind in instead
            and is_data
            and (outcome.kind == "plot" or computes or terms.strict)
            and not site.loops
        ):
            continue
        if is_progress or not site.reads or (is_held and is_presentation) or _is_held(outcome, port):
            outcome.status, outcome.reason = "left out", "the port does not show it, but has what it shows"
            outcome.reason = "the port does not show it" if is_progress else outcome.reason


def _sees_last_values(outcome: Outcome, reference: ReferenceEnding) -> bool:
    """Whether the variables that a statement shows still have those values at the end, where they were compared."""
    site = outcome.site
    assert site
    last = {name: reference.last_writer(name) for name in site.operands}
    return all(writer is None or writer in reference.flow.definitions(site, name) for name, writer in last.items())


def _is_held(outcome: Outcome, port: PortEnding) -> bool:
    """Whether the port computed the very numbers, at any time."""
    if outcome.step is None or outcome.site is None or outcome.site.loops:
        return False
    values = [each for each in map(plain, outcome.step.value) if not isinstance(each, str) and size_of(each)]
    made = [plain(series.values[-1]) for slot, series in port.record.series.items() if slot.aspect == "whole"]
    return bool(values) and all(
        any(size_of(each) == size_of(value) and measure(value, each).agrees for each in made) for value in values
    )
