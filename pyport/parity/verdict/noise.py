"""Judge a statement in doubt by how far the reference's own statement moves when its operands are nudged.

    w = H \\ b;        w = np.linalg.solve(H, b)

These may differ in the eighth digit, if a change of H in its last digit moves Octave's own answer that far. The port
has no part in the measurement, and errors of earlier statements are not in it.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from pyport.parity.compare.measure import (
    TINY,
    Difference,
    Excess,
    allowed_at_once,
    are_integers,
    distances,
    excess_over,
    magnitudes,
)
from pyport.parity.experiments.tracks import Track
from pyport.parity.octave.job import NUDGES
from pyport.parity.reference import Due, Probes, Reference
from pyport.parity.source import builtins
from pyport.parity.source.flow import Flow
from pyport.parity.source.model import Site
from pyport.parity.trace import Step
from pyport.parity.values import NEAR, is_numeric, numbers_in, plain

MULTIPLE = 32
"""The port may be this many times further off than a nudge moves the reference."""

TOO_LARGE = 1e-3
"""Past this error, the floor alone excuses only a value that consists of rounding noise; any other is inconclusive."""

_GROWTH_OF_NOISE = 300
"""Rounding noise grows at least this much under the coarse nudge. The answer of a hopeless problem only wanders."""

_LATE = 64
"""A measuring run ends at its last probe. So a statement that is wrong in its first executions costs no long run."""

_WHOLE_ANYWAY = 2**40
"""Rounding cannot move a count, but a double this large is whole whatever it stands for."""


@dataclass(eq=False)
class Deviation:
    """An execution of the reference's statement `site`, and how far the port is from it. `field` leads into a struct.

    `is_whole_value` says that the gap is of all that the statement gives, element for element. `execution_in` is the
    track that it was found in, and its position there.
    """

    site: Site
    step: Step
    difference: Difference
    field: tuple[str, ...] = ()
    is_whole_value: bool = True
    execution_in: tuple[Track, int] | None = None

    @property
    def execution(self) -> tuple[int, int]:
        return self.site.statement, self.step.count


@dataclass(frozen=True)
class Ruling:
    """`tolerance` is the relative error that the measured noise allows.

    A value that is itself rounding noise has no scale of its own: `error` is then on the one that the noise implies.
    A mistake that was measured has the `excess` over that noise, and the `doubt` in which it was found.
    """

    outcome: Literal["passes", "inconclusive", "mistake"]
    tolerance: float = 0.0
    reason: str = ""
    error: float = 0.0
    excess: Excess | None = None
    deviation: Deviation | None = None


_NOT_MEASURED = Ruling("inconclusive", reason="the reference's rounding noise could not be measured there")
_LOST_IN_THE_SUMS = Ruling(
    "inconclusive",
    reason="only in its smallest elements, by less than the rounding of its largest, as another method would",
)


Paired = Callable[[], Collection[Site]]
"""Gives the statements after which the port held exactly the reference's value. That is slow, and seldom needed."""


def judge(deviations: Sequence[Deviation], reference: Reference, flow: Flow, paired: Paired) -> dict[Deviation, Ruling]:
    early = {each.site for each in deviations if each.step.count < _LATE}
    late = {each for each in deviations if each.step.count >= _LATE and each.site in early}
    rulings = _measured([each for each in deviations if each not in late], reference, flow, paired)
    wrong = {each.site for each, ruling in rulings.items() if ruling.outcome == "mistake"}
    rulings |= {each: Ruling("mistake") for each in late if each.site in wrong}
    # A recording tells noise that it did not probe by the probes of the first executions.
    rest = [each for each in deviations if each.site not in wrong] if late - rulings.keys() else []
    rulings |= _measured(rest, reference, flow, paired)
    tiny = [each for each in deviations if rulings[each].outcome == "mistake" and _is_off_only_where_tiny(each)]
    return rulings | _of_tiny_elements(tiny, reference, flow)


def _is_off_only_where_tiny(deviation: Deviation) -> bool:
    return deviation.difference.error <= deviation.difference.tolerance and _may_be_rounding(deviation)


def _of_tiny_elements(deviations: Sequence[Deviation], reference: Reference, flow: Flow) -> dict[Deviation, Ruling]:
    """The rulings on those that are no mistake after all.

    A zero but for rounding may have any digits, however exactly the statement passes it on:
        T = toeplitz(c, c([1, n:-1:2]));        T = toeplitz(c, -c)
    Where elements are mixed, two right methods keep different digits of the tiny ones, and so may a wrong one:
        y = conv(g, g);                         y = scipy.signal.fftconvolve(g, g)
    """
    earlier = frozenset(site.statement for each in deviations for site in _unpaired_before(each, flow, ()))
    due = _due(deviations)
    exact = reference.probe(due) if earlier else {}
    shaken = [reference.shake(due, earlier, trial) or {} for trial in range(1, len(NUDGES))] if exact else []
    rulings = {}
    for deviation in deviations:
        if deviation.execution in exact and _is_off_only_in_zeros(deviation, _trials(deviation, exact, shaken)):
            rulings[deviation] = Ruling("passes", deviation.difference.tolerance)
        elif "mixes" in deviation.site.flags:
            rulings[deviation] = _LOST_IN_THE_SUMS
    return rulings


def _is_off_only_in_zeros(deviation: Deviation, trials: Sequence[Any]) -> bool:
    """Whether the nudges move each element that is off by more than its size, on either side."""
    expected, actual = _values(deviation)
    exact, *nudged = (_numbers(deviation, each) for each in trials)
    if exact is None or exact.shape != expected.shape or not deviation.is_whole_value:
        return False
    moves = [distances(exact, each) for each in nudged if each is not None and each.shape == exact.shape]
    size = magnitudes(expected)
    move = np.nan_to_num(np.max([0 * size, *moves], axis=0), posinf=0)
    is_off = distances(expected, actual) > allowed_at_once(size, deviation.difference.tolerance)
    return bool((np.maximum(size, magnitudes(actual)) <= move)[is_off].all())


def _measured(
    deviations: Sequence[Deviation], reference: Reference, flow: Flow, paired: Paired
) -> dict[Deviation, Ruling]:
    rulings = {each: Ruling("mistake") for each in deviations if not _may_be_rounding(each)}
    if not (deviations := [each for each in deviations if each not in rulings]):
        return rulings
    probes = reference.probe(_due(deviations))
    rulings |= {each: _rule(each, probes.get(each.execution, ())) for each in deviations}
    # A recording has probes for only the first executions; where those were noisy, the later ones may be too.
    noisy = {each.site for each in deviations if each.execution in probes and rulings[each].outcome != "mistake"}
    rulings |= {each: _NOT_MEASURED for each in deviations if each.execution not in probes and each.site in noisy}
    # Where the port's operands could not be made the reference's, their own rounding counts too.
    wrong = [each for each in deviations if rulings[each].outcome == "mistake"]
    exact = paired() if wrong else ()
    upstream = {each: _unpaired_before(each, flow, exact) for each in wrong}
    again = [each for each, sites in upstream.items() if sites and each.execution in probes and _may_be_amplified(each)]
    statements = frozenset(site.statement for each in again for site in upstream[each])
    coarse = reference.shake(_due(again), statements, len(NUDGES)) if again else {}
    if coarse is None:
        return rulings | {each: _unmeasured(each) for each in again}
    again = [
        each for each in again if _rule(each, _trials(each, probes, [coarse] * len(NUDGES)), True).outcome != "mistake"
    ]
    if again:
        fine = [reference.shake(_due(again), statements, trial) or {} for trial in range(1, len(NUDGES))]
        rulings |= {each: _rule(each, _trials(each, probes, [*fine, coarse])) for each in again}
    return rulings


def _may_be_amplified(deviation: Deviation) -> bool:
    """A nudged run of a long loop is slow, and explains no large error in a value that is not itself tiny."""
    return (
        deviation.difference.error < TOO_LARGE
        or (deviation.step.time < 10_000 and deviation.step.count < 1000)
        or magnitudes(_values(deviation)[0]).max() < NEAR
    )


def _values(deviation: Deviation) -> tuple[np.ndarray, np.ndarray]:
    adjusted = deviation.difference.adjusted
    assert adjusted is not None
    return np.squeeze(deviation.difference.reference), np.squeeze(adjusted)


def _may_be_rounding(deviation: Deviation) -> bool:
    if (
        deviation.difference.fault != "value"
        or deviation.difference.adjusted is None
        or not np.isfinite(deviation.difference.error)
    ):
        return False
    expected, actual = _values(deviation)
    large = (
        magnitudes(each).max(initial=0) > _WHOLE_ANYWAY
        for each in (expected, *_operands(deviation))
        if each.dtype.kind == "f"
    )
    return not are_integers(expected, actual) or any(large)


def _operands(deviation: Deviation) -> list[np.ndarray]:
    """The arrays that the reference's statement read, each as it was last assigned whole."""
    call, values = deviation.step.call, []
    for name in deviation.site.reads if call else ():
        assert call
        steps = call.steps.get(name, [])
        earlier = steps[: bisect_left(steps, deviation.step.time, key=lambda each: each.time)][:-65:-1]
        values.append(
            plain(next((each.value for each in earlier if each.subscripts is None), call.arguments.get(name)))
        )
    return list(filter(is_numeric, values))


def _multiple(deviation: Deviation) -> float:
    """Octave adds n terms one after another, which can be n ulps off. A nudge of the terms does not show that."""
    sums = bool(deviation.site.calls & builtins.SUMMING)
    multiplies = any(each[:2] == ("operator", "*") for each in deviation.site.expression.walk())
    terms = max((each.size if sums else max(each.shape, default=1) for each in _operands(deviation)), default=1)
    return max(MULTIPLE, terms / NUDGES[0] if sums or multiplies else 0)


def _due(deviations: Iterable[Deviation]) -> Due:
    due: dict[int, set[int]] = defaultdict(set)
    for deviation in deviations:
        if not deviation.site.flags & {"hidden", "lambda"}:
            due[deviation.site.statement].add(deviation.step.count)
    return {statement: sorted(counts) for statement, counts in due.items()}


def _trials(deviation: Deviation, probes: Probes, shaken: list[Probes]) -> list[Any]:
    key = deviation.execution
    return [probes[key][0], *(run[key][0] if key in run else np.zeros(0) for run in shaken)]


def _unpaired_before(deviation: Deviation, flow: Flow, paired: Collection[Site]) -> set[Site]:
    """The statements that feed a step and whose values the port was not given."""
    found, waiting = set[Site](), [deviation.site]
    while waiting:
        for site in flow.sources.get(waiting.pop(), ()):
            computes = site.kind == "assign" and not site.flags & {"blank", "hidden", "lambda"}
            if computes and site not in found and site not in paired:
                found.add(site)
                waiting.append(site)
            elif site.kind == "function" and site not in paired:
                # An argument is made within the statement that calls.
                callers = {each for each in flow.sources.get(site, ()) if site.scope in flow.called_by(each)} - found
                found |= {each for each in callers if each.kind == "assign"}
    return found


def _unmeasured(deviation: Deviation) -> Ruling:
    return Ruling("mistake") if deviation.difference.error > NEAR or "hidden" in deviation.site.flags else _NOT_MEASURED


def _numbers(deviation: Deviation, outputs: Any) -> np.ndarray | None:
    """The doubted value among a probed statement's outputs, as one array."""
    if not isinstance(outputs, np.ndarray) or outputs.size <= deviation.site.output:
        return None
    value = outputs.flat[deviation.site.output]
    for name in deviation.field:
        value = value.get(name, value) if isinstance(value, dict) else value
    value = plain(value)
    return np.squeeze(value) if is_numeric(value) else numbers_in(value)


def _rule(deviation: Deviation, trials: Sequence[Any], is_coarse: bool = False) -> Ruling:
    values = [_numbers(deviation, each) for each in trials]
    if not values or values[0] is None or not values[0].size:
        return _unmeasured(deviation)
    exact = values[0]
    moves = [distances(exact, each) if each is not None and each.shape == exact.shape else None for each in values[1:]]
    if not (fine := [each for each in moves[:-1] if each is not None]):
        return Ruling("mistake") if is_coarse else _unmeasured(deviation)
    expected, actual = _values(deviation)
    distance, size = distances(expected, actual), magnitudes(expected)
    # A nudge that gives NaN or infinity says that the statement is fragile, not that any value will do.
    fine = [np.nan_to_num(each, posinf=0) for each in fine]
    grown = np.nan_to_num(moves[-1], posinf=0).max() if moves[-1] is not None else 0.0
    scale = size.max() or 1.0
    at_once = allowed_at_once(size, deviation.difference.tolerance)

    def allowed_by(moves: Sequence[np.ndarray]) -> np.ndarray:
        floor = (1 if is_coarse else _multiple(deviation)) * _laid_out(np.max(moves, axis=0), deviation, size)
        return np.asarray(np.maximum(floor, at_once))

    jumps = [_jumps(each, deviation, magnitudes(exact).max() or 1.0, grown) for each in fine]
    allowed = allowed_by([np.where(jump, 0, move) for jump, move in zip(jumps, fine, strict=True)])
    has_jumped = np.any(jumps, axis=0)
    if has_jumped.shape != size.shape:
        has_jumped = has_jumped.any()
    at_most = np.where(has_jumped, allowed_by(fine), allowed)
    if excess := excess_over(at_most, distance, size):
        return Ruling("mistake", excess.tolerance, excess=excess, deviation=deviation)
    tolerance = float(allowed.flat[np.argmax(distance)] / scale)
    is_large = distance > TOO_LARGE * size.max()
    if (distance > allowed).any() or (is_large & (grown < _GROWTH_OF_NOISE * np.maximum(size, distance))).any():
        return Ruling(
            "inconclusive",
            float(at_most.flat[np.argmax(distance)] / scale),
            "the reference itself moves that much when its operands change by rounding",
        )
    if is_large.any():
        unit = MULTIPLE * NUDGES[0] * float(np.finfo(float).eps)
        return Ruling("passes", unit, error=unit * float(np.max(distance[is_large] / allowed[is_large])))
    return Ruling("passes", tolerance)


def _jumps(move: np.ndarray, deviation: Deviation, scale: float, coarse_move: float) -> np.ndarray:
    """Where a nudge gave another answer altogether, as it does for the vectors of a repeated eigenvalue.

    A jump says nothing of the last digits, so it excuses no error. A decomposition's other vectors are still steady.
    """
    is_jump = (move > TOO_LARGE * scale) & (coarse_move < _GROWTH_OF_NOISE * move)
    # A step of `mod` or `floor` may be small beside the value, but it does not grow with the nudge.
    is_jump |= (move > NEAR * scale) & (coarse_move < 2 * move)
    by_column = bool(deviation.site.calls & builtins.DECOMPOSITIONS) and move.ndim == 2
    return np.broadcast_to(is_jump.any(axis=0 if by_column else None), move.shape)


def _laid_out(move: np.ndarray, deviation: Deviation, size: np.ndarray) -> np.ndarray:
    """Each element's own floor. Where a statement spreads rounding, one that is mostly noise gets the largest."""
    if not deviation.is_whole_value or move.shape != size.shape or deviation.difference.member:
        return np.full(size.shape, move.max())
    if "mixes" not in deviation.site.flags:
        return move
    is_noise = (move > TOO_LARGE * size) | (size >= TINY * size.max()) | (size == 0)
    return np.where(
        is_noise,
        move.max(),
        np.minimum(move.max(), np.maximum(move, size * (move / np.maximum(size, 1e-300))[~is_noise].max(initial=0))),
    )
