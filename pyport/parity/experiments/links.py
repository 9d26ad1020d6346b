"""A link reads a track of the port as one of the reference's, and says how far the two agree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pyport.parity.compare.forms import FROM_ZERO
from pyport.parity.compare.measure import (
    AS_IT_IS,
    DIAGONAL,
    FLAT,
    FLAT_BY_ROWS,
    PAGES_FIRST,
    TRANSPOSED,
    Form,
    Leeway,
    allowed_at_once,
    distances,
    magnitudes,
    measure,
)
from pyport.parity.experiments.tracks import Track, largest_of_each
from pyport.parity.source.model import spelling
from pyport.parity.values import AT_ONCE, NEAR, is_numeric

NEGATED = Form("the opposite condition")
ONE_ARRAY = "one array for all passes of a loop"
PASSES = "the passes of a loop for one array"
OTHER_CALLS = "the same calls, in another order or number"

FORMS = (AS_IT_IS, FROM_ZERO, *map(Form, (DIAGONAL, PAGES_FIRST, TRANSPOSED, FLAT, FLAT_BY_ROWS)))
FAITHFUL_FORMS = (AS_IT_IS, Form(DIAGONAL), Form(PAGES_FIRST))
"""Those that any value of a line-faithful port may have."""

FOUND = IN_ANOTHER_FORM = 0.9
"""What a value in another form counts for. Below 1, so that putting a transposed one right is a gain."""


@dataclass(eq=False)
class Link:
    """A way to read a track of the port as one of the reference's.

    Execution answers execution, in some `form`. Or else `regrouped` says how the same numbers are shared out among
    other executions, and `order` where each of the port's numbers stands among the reference's.
    """

    theirs: Track
    ours: Track
    form: Form = AS_IT_IS
    regrouped: str = ""
    order: np.ndarray | None = None

    @cached_property
    def common(self) -> tuple[np.ndarray, np.ndarray]:
        """The positions, in each track, of the executions that both have on record."""
        if self.theirs.counts == self.ours.counts:
            every = np.arange(len(self.ours.counts))
            return every, every
        theirs, ours = np.array(self.theirs.counts), np.array(self.ours.counts)
        there = np.minimum(np.searchsorted(ours, theirs), len(ours) - 1)
        here = np.flatnonzero(ours[there] == theirs)
        return here, there[here]

    @cached_property
    def reach(self) -> int:
        """How many of the first common executions agree."""
        far = (~(self.errors <= NEAR)).nonzero()[0]
        return int(far[0]) if len(far) else len(self.errors)

    @cached_property
    def errors(self) -> np.ndarray:
        """The relative error of each common execution; of each of the reference's, if they are regrouped."""
        theirs, ours = self.theirs, self.ours
        if self.regrouped == OTHER_CALLS:
            wanted, nearest = theirs.signed_weights, np.sort(ours.signed_weights)
            places = np.searchsorted(nearest, wanted)[:, None] + np.array([-1, 0])
            places = np.clip(places, 0, len(nearest) - 1).astype(int)
            return np.abs(nearest[places] - wanted[:, None]).min(axis=1) / np.maximum(wanted, 1e-300)
        if self.regrouped and not 0 < theirs.flat.size == ours.flat.size:
            return np.full(len(theirs.values), np.inf)
        if self.regrouped:
            gaps = distances(theirs.flat - float(self.form.zero_based), self._as_theirs(ours.flat))
            starts = np.minimum(theirs.starts, gaps.size - 1)
            return np.maximum.reduceat(gaps, starts) / (magnitudes(theirs.flat).max() or 1.0)
        here, there = self.common
        if theirs.aspect == "range":
            return np.array([_range_error(theirs.value(i), ours.value(j)) for i, j in zip(here, there, strict=True)])
        if self._are_ragged_alike:
            gaps = np.maximum.reduceat(distances(theirs.flat[: ours.flat.size], ours.flat), ours.starts)
            return _relative(gaps, theirs.largest[here])
        is_in_order = self.form.layout in ("", NEGATED.layout) and not self.form.order
        if theirs.shape is None or ours.shape is None or not is_in_order:
            return self._errors_one_by_one()
        if theirs.shape != ours.shape:
            return np.full(len(here), np.inf)
        is_large = theirs.has_large_values and self.form == AS_IT_IS
        return _relative(*(self._largest_in_turn() if is_large else self._largest()))

    @property
    def _are_ragged_alike(self) -> bool:
        """Whether the port's arrays, as far as it came, have the changing shapes of the reference's."""
        theirs, ours, count = self.theirs, self.ours, len(self.ours.counts)
        if self.form != AS_IT_IS or not theirs.is_ragged or theirs.counts[:count] != ours.counts:
            return False
        return theirs.shapes[:count] == ours.shapes

    @cached_property
    def excesses(self) -> np.ndarray:
        """As `errors`, but each element on its own scale, and as a multiple of what passes at once.

        Infinite where only `agrees_at_once` can tell.
        """
        if not self.errors.any() or (numbers := self._numbers_side_by_side()) is None:
            return np.where(self.errors > 0, np.inf, 0)
        expected, actual, sizes = numbers
        distance, size, starts = distances(expected, actual), magnitudes(expected), np.cumsum(sizes) - sizes
        allowed = allowed_at_once(size, AT_ONCE, np.repeat(np.maximum.reduceat(size, starts), sizes))
        with np.errstate(all="ignore"):
            excess = np.where(distance > 0, distance / allowed, 0)
        # Whole numbers must be exact, however large.
        return np.maximum.reduceat(np.where(distance >= 1, np.maximum(excess, 2), excess), starts)

    def _numbers_side_by_side(self) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
        """Each side's as one vector, and how many belong to each execution. None for other forms and large arrays."""
        theirs, ours = self.theirs, self.ours
        if self.form != AS_IT_IS or self.regrouped == OTHER_CALLS or not theirs.sizes.all():
            return None
        if self.regrouped:
            return (theirs.flat, self._regrouped_flat, theirs.sizes) if theirs.flat.size == ours.flat.size else None
        if self._are_ragged_alike:
            return theirs.flat[: ours.flat.size], ours.flat, ours.sizes
        if theirs.has_large_values or theirs.shape != ours.shape or theirs.table is None or ours.table is None:
            return None
        here, there = self.common
        return theirs.table[here].ravel(), ours.table[there].ravel(), theirs.sizes[here]

    def _largest_in_turn(self) -> tuple[np.ndarray, np.ndarray]:
        """As `_largest`, with no copy of all the values."""
        pairs = [(self.theirs.arrays[i], self.ours.arrays[j]) for i, j in zip(*self.common, strict=True)]
        gaps = np.array([distances(expected, actual).max() for expected, actual in pairs])
        return gaps, self.theirs.largest[self.common[0]]

    def _largest(self) -> tuple[np.ndarray, np.ndarray]:
        """Of each common execution, the largest difference and the reference's largest magnitude."""
        theirs, ours, (here, there) = self.theirs, self.ours, self.common
        if theirs.table is None or ours.table is None:
            return np.full(len(here), np.inf), np.ones(len(here))
        expected = 1.0 - theirs.table[here] if self.form == NEGATED else theirs.table[here]
        actual = ours.table[there]
        if self.form.zero_based:
            # A zero among indices marks a place that was never filled. Among zeros and ones it is a plain zero.
            may_be_unfilled = actual.ndim > 1 and expected.max(initial=0) > 1
            expected = np.where((expected == 0) & (actual == 0) & may_be_unfilled, 0, expected - 1.0)
        gaps = largest_of_each(distances(expected, actual))
        return gaps, theirs.largest[here] if self.form == AS_IT_IS else largest_of_each(magnitudes(expected))

    def _errors_one_by_one(self) -> np.ndarray:
        errors = np.full(len(self.common[0]), np.inf)
        for at, (i, j) in enumerate(zip(*self.common, strict=True)):
            difference = measure(self.theirs.values[i], self.ours.values[j], Leeway((self.form,), one_scale=True))
            errors[at] = difference.error if difference.fault != "opaque" else 0
            if not np.isfinite(errors[at]):
                break
        return errors

    def _as_theirs(self, flat: np.ndarray) -> np.ndarray:
        if self.order is None:
            return flat
        laid_out = np.empty_like(flat)
        laid_out[self.order] = flat
        return laid_out

    @cached_property
    def is_complete(self) -> bool:
        return self.reach == len(self.errors) > 0 and (bool(self.regrouped) or self.theirs.total == self.ours.total)

    @property
    def holds(self) -> bool:
        """Whether the two tracks are near at every execution that both have."""
        return 0 < self.reach == len(self.errors)

    @property
    def their_time(self) -> int:
        """The reference's time at which the port first lacks its value."""
        return self.theirs.times[self.first_wrong]

    @property
    def is_exact(self) -> bool:
        return self.form in (AS_IT_IS, NEGATED) or self.form.layout in (DIAGONAL, PAGES_FIRST)

    @cached_property
    def share(self) -> float:
        """How much of the reference's track the port reproduces here."""
        if self.regrouped == OTHER_CALLS:
            return float(np.mean(self.errors <= NEAR)) * IN_ANOTHER_FORM
        if self.reach and self.is_made_again:
            return IN_ANOTHER_FORM
        totals = sorted((self.theirs.total, self.ours.total))
        share = self.reach / max(len(self.errors), 1) * (1 if self.is_complete else 0.95 * totals[0] / totals[1])
        return share * (1 if self.is_exact else IN_ANOTHER_FORM)

    @property
    def is_made_again(self) -> bool:
        """Whether the reference computes once what the port does in each pass, or in a helper with other uses too."""
        theirs, ours = self.theirs, self.ours
        if not theirs.total == 1 < ours.total or theirs.site.loops or theirs.is_control or self.regrouped:
            return False
        return ours.is_constant or ours.serves_several_calls

    @property
    def are_namesakes(self) -> bool:
        return are_namesakes(self.theirs, self.ours)

    def reversed(self) -> Link:
        """Of other calls: whether the reference has each of the port's values."""
        return Link(self.ours, self.theirs, regrouped=OTHER_CALLS)

    @cached_property
    def has_each_value(self) -> bool:
        """Of other calls, element for element. Their `errors` go by sums, which are blind to order and to NaN."""
        theirs, ours = self.theirs, self.ours
        if not self.is_complete:
            return False
        if theirs.shape == ours.shape == () and np.isfinite(theirs.flat).all() and np.isfinite(ours.flat).all():
            return True
        order = np.argsort(ours.signed_weights)
        ends = np.searchsorted(ours.signed_weights[order], np.outer(theirs.signed_weights, [1 - NEAR, 1 + NEAR]))
        return all(
            any(measure(value, ours.values[at]).is_near for at in order[first : last + 1])
            for value, (first, last) in zip(theirs.values, ends, strict=True)
        )

    def for_the_port(self) -> dict[int, Any]:
        """The reference's values, as the port would hold them, by the count of the port's execution."""
        theirs, ours = self.theirs, self.ours
        if self.regrouped in (ONE_ARRAY, PASSES):
            flat = theirs.flat - float(self.form.zero_based)
            if flat.size != ours.flat.size:
                return {1: theirs.table}
            pieces = np.split(flat if self.order is None else flat[self.order], np.cumsum(ours.sizes)[:-1])
            return {
                count: piece.reshape(np.shape(ours.value(at)))
                for at, (count, piece) in enumerate(zip(ours.counts, pieces, strict=True))
            }
        if theirs.shape == () and theirs.table is not None and self.form.layout == "" and theirs.aspect != "range":
            return dict(zip(theirs.counts, (theirs.table - float(self.form.zero_based)).tolist(), strict=True))
        return {count: self._in_form(at) for at, count in enumerate(theirs.counts)}

    def _in_form(self, at: int) -> Any:
        value = self.theirs.value(at)
        if self.theirs.aspect == "range":
            return (
                np.ravel(value) - float(self.form.zero_based)
                if np.squeeze(value).ndim < 2
                else np.arange(value.shape[-1])
            )
        if self.form == NEGATED:
            return 1.0 - value
        formed = self.form.of(value) if is_numeric(value) else None
        return value if formed is None else formed

    def in_their_form(self, at: int) -> Any:
        """The port's numbers for one of the reference's executions, in the reference's shape and numbering."""
        expected = self.theirs.value(at)
        if self.regrouped in (ONE_ARRAY, PASSES):
            if self.theirs.flat.size != self.ours.flat.size:
                return None
            start = int(self.theirs.starts[at])
            return self._regrouped_flat[start : start + self.theirs.sizes[at]].reshape(np.shape(expected))
        own = self.own_position(at)
        if own is None:
            return None
        if self.form == AS_IT_IS and self.theirs.shape is not None and self.theirs.shape == self.ours.shape:
            return self.ours.value(own).reshape(expected.shape)
        return measure(expected, self.ours.values[own], Leeway((self.form,))).adjusted

    def agrees_at_once(self, at: int, rtol: float | None) -> bool:
        """Whether one of the reference's executions passes with no measurement of the noise."""
        if (at, rtol) not in self._agreeing:
            own = self.in_their_form(at)
            self._agreeing[at, rtol] = own is None or measure(self.theirs.value(at), own, Leeway(rtol=rtol)).agrees
        return self._agreeing[at, rtol]

    @cached_property
    def _agreeing(self) -> dict[tuple[int, float | None], bool]:
        return {}

    @cached_property
    def _regrouped_flat(self) -> np.ndarray:
        return self._as_theirs(self.ours.flat) + float(self.form.zero_based)

    def own_position(self, at: int) -> int | None:
        """The port's execution that answers one of the reference's."""
        if self.regrouped == OTHER_CALLS:
            return int(np.argmin(np.abs(self.ours.signed_weights - self.theirs.signed_weights[at])))
        if self.regrouped:
            return min(at * len(self.ours.values) // len(self.theirs.values), len(self.ours.values) - 1)
        here, there = self.common
        found = np.searchsorted(here, at)
        return int(there[found]) if found < len(here) and here[found] == at else None

    @cached_property
    def first_wrong(self) -> int:
        """The position of the reference's first execution that the port does not reproduce; else of its last."""
        if self.regrouped == OTHER_CALLS:
            return int(np.argmax(self.errors > NEAR))
        positions = np.arange(len(self.errors)) if self.regrouped else self.common[0]
        if self.reach < len(positions):
            return int(positions[self.reach])
        return min(int(positions[-1]) + 1 if len(positions) else 0, len(self.theirs.values) - 1)


def _relative(gaps: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    if not gaps.any():
        return np.zeros(len(gaps))
    # A value that passes through zero is judged on the scale of its neighbours.
    scales = np.maximum(sizes, np.maximum.accumulate(sizes) * NEAR)
    with np.errstate(all="ignore"):
        return np.where(gaps > 0, gaps / np.where(scales > 0, scales, np.minimum(gaps, 1)), 0)


def are_namesakes(theirs: Track, ours: Track) -> bool:
    return bool(theirs.name) and spelling(theirs.name) == spelling(ours.name.removeprefix("self."))


def _range_error(theirs: Any, ours: Any) -> float:
    """Two loops agree if they make as many passes. What each counts, and from where, shows in their bodies."""
    passes = [np.shape(each)[-1] if np.squeeze(each).ndim > 1 else np.size(each) for each in (theirs, ours)]
    if passes[0] != passes[1]:
        return np.inf
    is_counter = is_numeric(theirs) and np.size(theirs) == np.size(ours) > 0
    offsets = np.ravel(theirs) - np.ravel(ours) if is_counter else np.zeros(1)
    is_position = np.array_equal(ours, np.arange(np.size(ours)))
    return 0.0 if is_position or np.allclose(offsets, 0) or np.allclose(offsets, 1) else np.inf


def regroupings(theirs: Track, ours: Track) -> Iterator[Link]:
    """The ways in which one side's passes may be the other side's array."""
    many, few = sorted((theirs, ours), key=lambda each: -each.total)
    kind = ONE_ARRAY if many is theirs else PASSES
    if not theirs.is_numeric or not ours.is_numeric:
        return
    if (
        many.total == few.total
        or theirs.is_thinned
        or ours.is_thinned
        or not 0 < theirs.flat.size == ours.flat.size == ours.sizes.sum()
    ):
        return
    yield Link(theirs, ours, regrouped=kind)
    if many.table is not None and few.table is not None and few.table.ndim > 2:
        # The passes run along the last axis of the array, or it has all of its axes the other way round.
        numbered = np.arange(few.flat.size).reshape(few.table.shape)
        for axes in {(0, -1, *range(1, numbered.ndim - 1)), (0, *range(-1, -numbered.ndim, -1))}:
            order = numbered.transpose(axes).ravel()
            yield Link(theirs, ours, regrouped=kind, order=np.argsort(order) if kind == ONE_ARRAY else order)
