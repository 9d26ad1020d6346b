"""Whether the port ends with all that the reference ends with, and with nothing that casts doubt on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.omissions import with_omissions_excused
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.compare.outputs import compare_arguments, compare_outputs
from pyport.parity.compare.shown import Shown
from pyport.parity.compare.solver_steps import apart_from_solver_steps, with_its_tails_excused
from pyport.parity.compare.variables import Variables


def compare_results(
    reference: ReferenceEnding, port: PortEnding, arguments: Sequence[Any], options: Options
) -> list[Outcome]:
    """An outcome for each result of the parts that were asked for. `arguments` are those that the port was given."""
    shown = Shown(reference, port, options)
    if reference.function and reference.function.returns:
        values = list(compare_outputs(reference, port, options))
    else:
        values = Variables(reference, port, options, shown).compare()
    excused = with_omissions_excused(shown, values, reference)
    outcomes = [*values, *compare_arguments(reference, port, arguments, options), *excused]
    outcomes = apart_from_solver_steps(outcomes, reference, port, options)
    if options.is_refined:
        outcomes = [with_its_tails_excused(each) for each in outcomes]
    outcomes = [_as_unexplained(each) if each.key in options.not_from_solving else each for each in outcomes]
    if reference.is_steered_by_the_clock:
        outcomes = [_as_steered(each) if each.fails else each for each in outcomes]
    return [each for each in outcomes if each.part in options.parts]


def _as_unexplained(outcome: Outcome) -> Outcome:
    if outcome.status != "agrees":
        return outcome
    reason = f"`{outcome.name}` is close, but off in a way that the solvers' tolerance does not explain."
    return replace(outcome, rule="not-the-solvers-tolerance", reason=reason, difference=None)


def _as_steered(outcome: Outcome) -> Outcome:
    reason = f"`{outcome.name}` does not agree, but the way that the reference takes depends on the clock."
    return replace(outcome, rule="clock-steers", reason=reason)
