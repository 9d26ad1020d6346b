"""Columns that only name the rows. As measurements, they would give away the class of a sorted table.

They are sought in the first rows, where names and words show before any cell is parsed, and again in whole columns,
where a shuffled count or the order of the classes shows. A MAT-file's matrix has only the latter.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from pyport.readers.columns import LABEL_NAMES
from pyport.readers.header import Column, Head, folded
from pyport.readers.numbers import as_text
from pyport.readers.samples import Layout, Samples

_NAME = re.compile(
    r"|#|unnamed: [\d.]+|index|idx|no\.?|name|file(name)?"
    r"|(row|sample|subject|patient|case|record|serial)[ _.]?(id|no\.?|nr|number)?"
)
_ID = re.compile(r"[a-z](ID|Id)$|(?i:(^|[ _.])id($|[ _.]))")
"""A column of this name is no measurement even if its values repeat, as with several rows of one subject."""
_MOSTLY = 0.9
"""This share of a named column's values is distinct: a row may have been entered twice."""
_FEWEST_NUMBERED = 10
_FIRST_ROWS = 1000
"""These show which whole columns are worth a look."""
_IN_BATCHES = 0.25
"""Where the class changes this much less often than by chance, the rows were numbered a batch at a time."""
_WIDE = 100
"""The head of a wider table has few rows, in which a column of many classes may count up too."""


def identifiers(head: Head, seeks_the_class: bool = False) -> list[Column]:
    """Those that show in the first rows: by their name, or by counting from 0 or 1."""
    could_count = head.columns if len(head.columns) <= _WIDE else [] if seeks_the_class else head.columns[:1]
    return [column for column in head.columns if _names_the_rows(column, head, column in could_count)]


def may_count_the_rows(column: Column) -> bool:
    """Whether its first rows leave that open, for `counts_the_rows` to settle."""
    if not column.is_numeric or folded(column.name) in LABEL_NAMES:
        return False
    values = [as_text(cell) for cell in column.head]
    return len(set(values)) == len(values) and all(map(str.isdecimal, values))


def counts_the_rows(texts: Sequence[str]) -> bool:
    return all(map(str.isdecimal, texts)) and _counts(np.array(texts, dtype=float))


def note_on(column: Column) -> str:
    return (
        f"Left out {column}, which seems only to name the rows. If it is a measurement, add --keep {column.as_option}."
    )


def without_row_numbers(samples: Samples, kept: Collection[int]) -> Samples:
    """Leave out those that show only in whole columns. `kept` are the positions that `--keep` names."""
    X, layout = samples.X, samples.layout
    # Distinct whole numbers span at least as many as there are rows.
    may_be_distinct = np.ptp(X, axis=0) >= _MOSTLY * (len(X) - 1)
    suspects = np.flatnonzero((may_be_distinct | _moves_by_one(X[:_FIRST_ROWS])) & (X[0] % 1 == 0)).tolist()
    named = [at for at, name in enumerate(layout.columns) if _ID.search(name) and not (X[:, at] % 1).any()]
    numbering = [at for at in suspects if _numbers_the_rows(X[:, at], samples.labels)]
    found = [at for at in sorted({*named, *numbering}) if layout.positions[at] not in kept]
    if not found or len(found) == X.shape[1]:
        return samples
    names = layout.columns or ("",) * X.shape[1]
    notes = [note_on(Column(layout.positions[at], 0, names[at], ())) for at in found]
    columns = tuple(name for at, name in enumerate(layout.columns) if at not in found)
    positions = tuple(position for at, position in enumerate(layout.positions) if at not in found)
    layout = Layout((len(positions),), columns, positions, layout.width)
    return replace(samples, X=np.delete(X, found, axis=1), layout=layout, notes=(*samples.notes, *notes))


def _names_the_rows(column: Column, head: Head, could_count: bool) -> bool:
    is_named = head.has_header and bool(_NAME.fullmatch(folded(column.name)) or _ID.search(column.name))
    if not is_named and not could_count:
        return False
    values = [as_text(cell) for cell in column.head]
    if column.is_numeric and not all(map(str.isdecimal, values)):
        return False
    if is_named:
        return len(set(values)) >= _MOSTLY * len(values)
    return column.is_numeric and len(head.columns) > 2 and counts_the_rows(values)


def _counts(values: np.ndarray) -> bool:
    """From 0 or 1, in any order: a table may have been shuffled since it was numbered."""
    counted = np.arange(len(values)) + values.min()
    return len(values) >= _FEWEST_NUMBERED and counted[0] in (0, 1) and np.array_equal(np.sort(values), counted)


def _numbers_the_rows(values: np.ndarray, labels: np.ndarray) -> bool:
    """A year or an age may rise from row to row too. That is suspect only where it sorts the classes."""
    if len(values) < _FEWEST_NUMBERED or (values % 1).any():
        return False
    if _counts(values):
        return True
    if not len(labels):
        return False
    order, steps = np.argsort(values, kind="stable"), np.diff(values)
    gaps = np.diff(values[order])
    if np.mean(gaps == 1) >= _MOSTLY:
        return _are_in_batches(labels[order])
    if _moves_by_one(values) and np.count_nonzero(steps) + 1 >= _FEWEST_NUMBERED:
        # A subject may have several rows, all of one class. An age, sorted within each class, is found in several.
        is_shared = ((gaps == 0) & (labels[order][1:] != labels[order][:-1])).any()
        return (np.mean(steps != 0) >= _MOSTLY or not is_shared) and _are_in_batches(labels)
    is_ordered = (steps > 0).all() or (steps < 0).all()
    return bool(is_ordered) and _changes(labels) == len(np.unique(labels)) - 1


def _moves_by_one(values: np.ndarray) -> np.ndarray:
    """For each column, whether nearly every change from row to row is one up, or nearly every one is one down."""
    steps = np.diff(values, axis=0)
    by_one = np.maximum(np.sum(steps == 1, axis=0), np.sum(steps == -1, axis=0))
    return np.asarray((by_one > 0) & (by_one >= _MOSTLY * np.count_nonzero(steps, axis=0)))


def _are_in_batches(labels: np.ndarray) -> bool:
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    by_chance = len(labels) * (1 - float(shares @ shares))
    return _changes(labels) <= max(len(shares) - 1, _IN_BATCHES * by_chance)


def _changes(labels: np.ndarray) -> int:
    return int(np.sum(labels[1:] != labels[:-1]))
