"""Read what each side printed as lines of words and labelled numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.long_prints import lines_to_read
from pyport.parity.compare.numerals import (
    Numeral,
    asks_for_thousands,
    numerals_in,
    tokens_in,
    without_format_codes,
)
from pyport.parity.source.model import Site
from pyport.parity.trace import Step
from pyport.parity.values import NEAR, is_numeric, is_sparse, numbers_in, plain
from pyport.parity.worker.job import Printed

_LONGEST = 100_000


@dataclass(eq=False)
class Numbers:
    """Numbers that belong together and in order: one number under its label, or a whole array.

    `units` has the value of each one's last digit: 0 where all digits are known, and infinite for a clock reading.
    `shown_units` are those that the reference shows of numbers that are known in full. `other_order` has a matrix
    the other way through, and `width` the length of its rows.
    """

    label: str
    values: np.ndarray
    units: np.ndarray
    shown_units: np.ndarray | float = 0.0
    other_order: np.ndarray | None = None
    width: int = 0


@dataclass(eq=False)
class Line:
    """One execution of a statement that prints. `is_own` is false for what a library printed by itself.

    `moving_words` change with the clock.
    """

    site: Site
    text: str
    numbers: list[Numbers] = field(default_factory=list)
    step: Step | None = None
    is_own: bool = True
    moving_words: frozenset[str] = frozenset()

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(tokens_in(self.text))

    def row_length(self, numbers: Numbers) -> int:
        """Of the table that some of its numbers make, or 0."""
        if numbers.width or len(self.numbers) > 1 or "\n" not in self.text.strip():
            return numbers.width
        lengths = [len(numerals_in(row)) for row in self.text.strip().splitlines()]
        return lengths[0] if len(set(lengths)) == 1 and sum(lengths) == numbers.values.size else 0


@lru_cache(maxsize=1024)
def wording_of(site: Site) -> tuple[str, ...]:
    """The words that stand in a statement's own text."""
    return Line(site, without_format_codes(" ".join(site.strings))).words


@lru_cache(maxsize=1024)
def stated_numerals(site: Site) -> tuple[str, ...]:
    return tuple(each.text.lstrip("+-") for each in numerals_in(without_format_codes(" ".join(site.strings))))


@lru_cache(maxsize=1024)
def _groups_thousands(site: Site) -> bool:
    """Whether a format asks for 12,345. Otherwise that is two numbers."""
    return any(node.kind == "text" and asks_for_thousands(node.text) for node in site.expression.walk())


def _computed_numerals(text: str, site: Site) -> list[Numeral]:
    """Without the numbers that stand in the statement's own wording, as in "Step 1" or "95% interval"."""
    numerals, stated = numerals_in(text, _groups_thousands(site)), Counter(stated_numerals(site))
    if not stated:
        return numerals
    computed = []
    for numeral in numerals:
        stated[numeral.text.lstrip("+-")] -= 1
        if stated[numeral.text.lstrip("+-")] < 0:
            computed.append(numeral)
    return computed


def _numbers_in_text(text: str, site: Site) -> list[Numbers]:
    groups: list[list[Numeral]] = []
    for numeral in _computed_numerals(text, site):
        if numeral.label or not groups:
            groups.append([])
        groups[-1].append(numeral)
    return [
        Numbers(group[0].label, np.array([each.value for each in group]), np.array([each.unit for each in group]))
        for group in groups
    ]


def numbers_of(value: Any, site: Site) -> Iterator[Numbers]:
    """What `disp` shows of a value."""
    if isinstance(value, str):
        yield from _numbers_in_text(value, site)
    elif isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers_of(item, site)
    elif (is_numeric(value) or is_sparse(value)) and 0 < value.size <= _LONGEST:
        numbers = numbers_in(value) * 1.0
        if numbers.dtype.kind == "c":
            numbers = np.column_stack([numbers.real, numbers.imag]).ravel()
        is_matrix = value.ndim == 2 and min(value.shape) > 1 and value.dtype.kind != "c"
        yield Numbers("", numbers, np.zeros(numbers.size), width=value.shape[1] if is_matrix else 0)


def _reference_line(step: Step) -> Line:
    values = [plain(each) for each in step.value]
    if not step.text:
        text = " ".join(each for each in values if isinstance(each, str))
        return Line(step.site, text, [numbers for each in values for numbers in numbers_of(each, step.site)], step)
    line = Line(step.site, step.text, _numbers_in_text(step.text, step.site), step)
    arrays = [each for each in values if is_numeric(each)]
    _restore_digits(line, arrays)
    matrices = [each for each in arrays if np.squeeze(each).ndim == 2]
    is_whole_matrix = len(line.numbers) == len(matrices) == 1 and matrices[0].size == line.numbers[0].values.size
    if is_whole_matrix and len(step.text.strip().splitlines()) in (1, matrices[0].size):
        # fprintf goes through a matrix column by column. Where that makes no table, a port need not keep the order.
        line.numbers[0].other_order = line.numbers[0].values.reshape(matrices[0].shape, order="F").ravel()
    return line


def _restore_digits(line: Line, arguments: list[np.ndarray]) -> None:
    """fprintf was given its numbers in full, so the port may round them in its own way."""
    if not line.numbers or not arguments:
        return
    given = np.concatenate([each.real.ravel(order="F") * 1.0 for each in arguments])
    if given.size != sum(each.values.size for each in line.numbers):
        return
    start = 0
    for numbers in line.numbers:
        exact, start = given[start : start + numbers.values.size], start + numbers.values.size
        if not (np.abs(exact - numbers.values) > numbers.units).any():
            last_digits = np.minimum(numbers.units, NEAR * np.fmax(np.abs(exact), numbers.units))
            numbers.values, numbers.shown_units, numbers.units = exact, numbers.units, last_digits


def lines_of(reference: ReferenceEnding, port: PortEnding, is_a_glance: bool) -> tuple[list[Line], list[Line]]:
    """What the two sides printed, less the lines of long loops that are the same on both."""
    theirs, ours = reference.trace.printed, port.record.printed
    kept = lines_to_read([(step.site, step.text) for step in theirs], [printed[:2] for printed in ours], is_a_glance)
    lines = (_steady_line(reference, at) for at in kept[0])
    steady = [line for line in lines if line.site not in reference.unmeasured_clock_readings]
    return steady, [_port_line(ours[at], port) for at in kept[1]]


def _steady_line(reference: ReferenceEnding, at: int) -> Line:
    """What changes with the clock is marked, and then agrees with anything. It serves all runs, so do not change it."""
    if at in reference.lines:
        return reference.lines[at]
    line = reference.lines[at] = _reference_line(reference.trace.printed[at])
    if reference.again and at < len(reference.again.trace.printed):
        again = _reference_line(reference.again.trace.printed[at])
        for numbers, other in zip(line.numbers, again.numbers, strict=False):
            is_same_length = numbers.values.size == other.values.size
            has_moved = numbers.values != other.values if is_same_length else True
            numbers.units = np.where(has_moved, np.inf, numbers.units)
        line.moving_words = frozenset(line.words) - frozenset(again.words)
    return line


def _port_line(printed: Printed, port: PortEnding) -> Line:
    site = port.site_at(printed.place)
    line = Line(site, printed.text, _numbers_in_text(printed.text, site), is_own=printed.is_own)
    if len(line.numbers) == 1 and "[[" in line.text:
        line.numbers[0].width = len(numerals_in(line.text.partition("[[")[2].partition("]")[0]))
    return line
