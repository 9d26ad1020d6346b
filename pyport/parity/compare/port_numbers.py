"""The numbers that the port printed, in order. Each may answer for one of the reference's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

import numpy as np

from pyport.parity.compare.numerals import are_other_whole_numbers, are_within
from pyport.parity.compare.printed import Line, Numbers
from pyport.parity.source.model import Site
from pyport.parity.values import NEAR

BEYOND_DIGITS = 1e-10
"""Numbers printed in full may differ by this share, which is past what anybody reads."""

_THREE_DIGITS, _FIVE_DIGITS = 1e-2, 1e-4
"""A last digit that is a larger share of the number shows too little. 122 may as well be a wrong 121.8."""

_MOST_STARTS = 64
_LONGEST_TABLE_ROW = 20


def _coarsest_unit(units: np.ndarray, size: float) -> np.ndarray:
    return np.where(units >= 1, _FIVE_DIGITS, _THREE_DIGITS) * size


class PortNumbers:
    """`line_of` has the position of each number's line, and `is_free` says which have not served."""

    def __init__(self, lines: Sequence[Line], rtol: float) -> None:
        self.lines, self.rtol = lines, rtol
        groups = [(at, numbers) for at, line in enumerate(lines) for numbers in line.numbers]
        sizes = [numbers.values.size for _, numbers in groups]
        self.values = np.concatenate([np.zeros(0), *(numbers.values for _, numbers in groups)])
        self.units = np.concatenate([np.zeros(0), *(numbers.units for _, numbers in groups)])
        self.line_of = np.repeat([at for at, _ in groups], sizes).astype(int)
        self.labels = np.repeat(np.array([numbers.label for _, numbers in groups], object), sizes)
        self.is_free = np.ones(self.values.size, bool)
        self._worded_labels = [set(label.split()) for label in islice(dict.fromkeys(self.labels), _MOST_STARTS)]
        self._next = 0

    def line_at(self, place: int) -> Line:
        return self.lines[self.line_of[place]]

    def take(self, theirs: Numbers, labels: Collection[str], may_be_coarse: bool = False) -> np.ndarray | None:
        """Use up numbers that agree with the reference's, and give their places. `labels` are all that it has."""
        found = None
        for places in self._agreeing_places(theirs, labels, may_be_coarse):
            if found is None or self._starts_inside_an_array(int(found[0])):
                found = places
            if self._is_likely_meant(int(places[0]), theirs.label):
                found = places
                break
        if found is not None:
            self.is_free[found] = False
            self._next = int(found[-1]) + 1
        return found

    def _agreeing_places(self, theirs: Numbers, labels: Collection[str], may_be_coarse: bool) -> Iterator[np.ndarray]:
        for values in (each for each in (theirs.values, theirs.other_order) if each is not None):
            for places in self._likely_places(values, theirs):
                if not self._is_open(places, theirs, labels) or (values is not theirs.values and self._is_flat(places)):
                    continue
                if self._agree(values, theirs, places, may_be_coarse):
                    yield places

    def _is_likely_meant(self, place: int, their_label: str) -> bool:
        """A number under the reference's words, or else under any, is a likelier answer than one in a listing."""
        if self._starts_inside_an_array(place):
            return False
        # A loop goes on where it left off.
        if not their_label or (self._next and self.line_at(self._next - 1).site is self.line_at(place).site):
            return True
        words, label = set(their_label.split()), self.labels[place]
        if any(words <= other for other in self._worded_labels):
            return words <= set(label.split())
        return bool(label) or not any(self._worded_labels)

    def _starts_inside_an_array(self, place: int) -> bool:
        """A maximum is also somewhere in an echo of the data, but a print of its own is the better partner."""
        follows_a_spare = place > 0 and self.is_free[place - 1] and self.line_of[place - 1] == self.line_of[place]
        return bool(follows_a_spare) and "[" in self.line_at(place).text

    def _is_flat(self, places: np.ndarray) -> bool:
        """Whether they stand in one row, where nothing shows that they are a matrix."""
        line = self.line_at(places[0])
        return line is self.line_at(places[-1]) and "\n" not in line.text.strip() and not line.numbers[0].width

    def has(self, theirs: Numbers) -> bool:
        """Whether the port printed these, whatever else they answer for."""
        was_free, self.is_free = self.is_free, np.ones(self.values.size, bool)
        is_found = any(not self._is_in_an_echo(places) for places in self._agreeing_places(theirs, (), False))
        self.is_free = was_free
        return is_found

    def is_among(self, place: int, values: np.ndarray) -> bool:
        """Whether a printed number is one of these, to its digits."""
        return bool(are_within(values.real * 1.0, self.values[place], self.units[place] / 2, self.rtol).any())

    def _is_in_an_echo(self, places: np.ndarray) -> bool:
        """A maximum is also somewhere in an echo of the data."""
        line = self.line_at(places[0])
        return places.size == 1 and "[" in line.text and line.numbers[0].values.size > 2

    def _likely_places(self, values: np.ndarray, theirs: Numbers) -> Iterator[np.ndarray]:
        yield np.arange(self._next, self._next + values.size)
        may_start = are_within(values[0], self.values, (theirs.units[0] + self.units) / 2, self.rtol)
        starts = np.flatnonzero(self.is_free & may_start)
        for start in np.roll(starts, -np.searchsorted(starts, self._next))[:_MOST_STARTS]:
            yield np.arange(start, start + values.size)
            if values.size > 1 and (scattered := self._scattered_from(start, values, theirs)):
                yield np.array(scattered)

    def _scattered_from(self, start: int, values: np.ndarray, theirs: Numbers) -> list[int]:
        """A table has row numbers between its values, and a loop may print other things on each line."""
        site, places = self.line_at(start).site, [start]
        for at in range(start + 1, min(self.values.size, start + _LONGEST_TABLE_ROW * values.size)):
            wanted = len(places)
            slack = (theirs.units[wanted] + self.units[at] * (self.units[at] < 1)) / 2
            if self.line_at(at).site is site and self.is_free[at]:
                if are_within(values[wanted], self.values[at], slack, self.rtol):
                    places.append(at)
                if len(places) == values.size:
                    return places
        return []

    def _is_open(self, places: np.ndarray, theirs: Numbers, labels: Collection[str]) -> bool:
        """A number under another of the reference's labels is spoken for."""
        if places[-1] >= self.values.size or not self.is_free[places].all():
            return False
        label = self.labels[places[0]]
        if label == theirs.label or not theirs.label:
            return True
        words = set(label.split())
        is_reworded = words.isdisjoint(theirs.label.split()) and any(words >= set(each.split()) for each in labels)
        return label not in labels and not is_reworded

    def _agree(self, values: np.ndarray, theirs: Numbers, places: np.ndarray, may_be_coarse: bool) -> bool:
        """To the digits shown. Unless they `may_be_coarse`, numbers with too few digits must be the very same."""
        ours, their_units, our_units = self.values[places], theirs.units, self.units[places]
        if (values == ours).all():
            return True
        if not may_be_coarse:
            size = np.abs(values[np.isfinite(values)]).max(initial=0)
            is_fine = (their_units <= _coarsest_unit(their_units, size)) | np.isinf(their_units)
            their_units = np.where(is_fine | np.greater(theirs.shown_units, 0), their_units, 0)
            is_fine = our_units <= np.maximum(_coarsest_unit(our_units, size), np.multiply(theirs.shown_units, 1.001))
            # Beside a large number, `%f` shows a small one as 0 where the reference's `%e` shows it in full.
            is_lost = (ours == 0) & (np.abs(values) > np.maximum(100 * theirs.shown_units, NEAR * size))
            # `disp` shows five digits of the largest, or four decimals.
            is_lost &= np.greater(theirs.shown_units, 0) | (our_units > 1.001 * _FIVE_DIGITS * max(size, 1))
            our_units = np.where(is_fine & ~is_lost, our_units, 0)
        are_counts = (our_units == 1) & ((their_units == 1) | np.equal(theirs.shown_units, 1))
        are_other_counts = are_counts & are_other_whole_numbers(values, ours) & (their_units < np.inf)
        if self.rtol <= BEYOND_DIGITS and are_other_counts.any():
            return False
        slack = np.where((their_units == 1) & (our_units == 1), 0, (their_units + our_units) / 2)
        return bool(are_within(values, ours, slack, self.rtol).all())

    def spare(self) -> dict[Site, list[int]]:
        """The places of the numbers that the port itself printed and that stand for nothing, by statement."""
        found: dict[Site, list[int]] = defaultdict(list)
        for place in np.flatnonzero(self.is_free).tolist():
            if (line := self.line_at(place)).is_own:
                found[line.site].append(place)
        return found
