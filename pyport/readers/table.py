"""Rows of cells into samples, in one pass that keeps eight bytes a number."""

import math
import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from pyport.readers import columns as roles
from pyport.readers.errors import BadInput, listing, quoted
from pyport.readers.header import Column, Head, folded, read_head, shown
from pyport.readers.identifiers import counts_the_rows, identifiers, may_count_the_rows, note_on, without_row_numbers
from pyport.readers.labels import class_labels
from pyport.readers.limits import check_values
from pyport.readers.numbers import Cell, as_text, decimal_mark, is_number, parse_numbers
from pyport.readers.rows import Row, Rows
from pyport.readers.samples import Layout, ReadOptions, Samples

_STARTS_WITH_A_NUMBER = re.compile(r"\W{0,3}\d")


@dataclass(frozen=True)
class _Body:
    row_numbers: Sequence[int]
    numbers: np.ndarray  # (rows, numeric columns)
    cells: dict[int, list[Cell]]  # of the columns kept unparsed, by position

    def texts(self, column: Column) -> list[str]:
        return list(map(as_text, self.cells[column.position]))


def read_table(table: Rows, options: ReadOptions, labelled: bool, like: Layout | None) -> Samples:
    known_names = {*roles.LABEL_NAMES, *map(folded, (options.label or "", *(like.columns if like else ())))}
    head = read_head(table, options.header, known_names)
    ignored = {roles.find_column(name, head.columns, table.source).position for name in options.ignore}
    columns = [column for column in head.columns if column.position not in ignored]
    if like:
        return _read_like(table, head, columns, options, like)

    notes = [*table.notes, *head.notes]
    candidates = [roles.find_column(options.label, head.columns, table.source)] if options.label else []
    kept = {roles.find_column(name, head.columns, table.source).position for name in options.keep}
    for column in identifiers(head, seeks_the_class=labelled and not candidates):
        if column in columns and column not in candidates and column.position not in kept:
            columns.remove(column)
            notes.append(note_on(column))
    suspects: list[Column] = []
    if labelled and not candidates:
        candidates = roles.label_candidates(columns)
        if len(columns) > 2:
            suspects = [column for column in candidates if column.position not in kept and may_count_the_rows(column)]
        # Where a column at an end proves to count the rows, its neighbour may be the label.
        behind = roles.label_candidates([column for column in columns if column not in suspects])
        candidates = list(dict.fromkeys(candidates + behind))

    # Which candidate is the label may show only in the last rows, so all are kept unparsed until then.
    numeric = [column for column in columns if column.is_numeric and column not in candidates]
    worded = [column for column in columns if not column.is_numeric]
    spare = [column for column in candidates if column.is_numeric and len(candidates) > 1]
    mark = options.decimal or decimal_mark((column.head for column in numeric + spare), table.separator, table.source)
    body = _read_body(table, head, numeric, list(dict.fromkeys(candidates + worded)), mark)
    label = candidates[0] if options.label else None
    if labelled and not label:
        for column in suspects:
            if counts_the_rows(body.texts(column)):
                columns.remove(column)
                notes.append(note_on(column))
        candidates = roles.label_candidates(columns)
        label = roles.choose_label(candidates, list(map(body.texts, candidates)), table.source)
        notes.append(f"The class is taken from {label}; --label chooses another.")

    notes += [_note_on_words(body, column, table.source) for column in worded if column is not label]
    measured = [column for column in columns if column.is_numeric and column is not label]
    if not measured:
        raise BadInput(f"{table.source} has no column of measurements.")
    X = _with_spare_columns(body, numeric, measured, mark, table.source)
    labels = np.array([], dtype=str)
    if label:
        texts = body.texts(label)
        labels, label_notes = class_labels(texts, lambda k: f"{table.source}, row {body.row_numbers[k]}, {label}")
        notes += label_notes
        if options.header is None and not head.has_header and not label.is_numeric and texts.count(texts[0]) == 1:
            raise BadInput(
                f"{table.source}, row {body.row_numbers[0]}: {quoted(texts[0])} is the class of no other row. "
                "Add --header if this row names the columns, or --no-header if it is a sample."
            )
    names = tuple(column.name for column in measured)
    positions = tuple(column.position for column in measured)
    layout = Layout((len(measured),), names if all(names) else (), positions, len(head.columns))
    samples = Samples(table.source, X, labels, body.row_numbers, layout, tuple(notes))
    return samples if options.image_shape else without_row_numbers(samples, kept)


def _read_like(table: Rows, head: Head, columns: list[Column], options: ReadOptions, like: Layout) -> Samples:
    measured, notes = roles.columns_like(like, head, columns, table.source)
    used = {column.position for column in measured}
    if unused := [column for column in columns if column.position not in used]:
        notes.append(f"The model does not use {listing(unused)}.")
    names = [column for column in identifiers(head) if column.position not in used][:1]
    mark = options.decimal or decimal_mark((column.head for column in measured), table.separator, table.source)
    body = _read_body(table, head, measured, names, mark)
    row_names = body.texts(names[0]) if names else []
    all_notes = (*table.notes, *head.notes, *notes)
    return Samples(table.source, body.numbers, np.array([], dtype=str), body.row_numbers, like, all_notes, row_names)


def _note_on_words(body: _Body, column: Column, source: str) -> str:
    """Remarks are left out. A column with "5 cm" or "$3" in it may be a measurement, and is refused."""
    texts = body.texts(column)
    k, example = next((k, text) for k, text in enumerate(texts) if text and not is_number(text))
    if any(map(_STARTS_WITH_A_NUMBER.match, texts)):
        raise BadInput(
            f"{source}, row {body.row_numbers[k]}, {column}: {quoted(example)} is not a number. Correct the column, "
            f"or leave it out with --ignore {column.as_option}."
        )
    return f"Left out {column}, which holds text such as {quoted(example)}."


def _read_body(table: Rows, head: Head, numeric: list[Column], unparsed: list[Column], mark: str | None) -> _Body:
    values, row_numbers = array("d"), array("q")
    kept: dict[int, list[Cell]] = {column.position: [] for column in unparsed}
    indices = [column.index for column in numeric]
    for number, cells in _rows_within_columns(table, head):
        parsed = parse_numbers([cells[index] for index in indices], mark)
        if not math.isfinite(sum(parsed)):
            for column, value in zip(numeric, parsed, strict=True):
                if not math.isfinite(value):
                    _check_is_a_sample(Row(number, cells), table.source)
                    raise _bad_cell(table.source, number, column, cells[column.index], mark)
        values.fromlist(parsed)
        row_numbers.append(number)
        for column in unparsed:
            kept[column.position].append(cells[column.index])
        check_values(len(row_numbers) * len(head.columns), table.source, "cells")
    return _Body(row_numbers, np.frombuffer(values).reshape(len(row_numbers), len(numeric)), kept)


def _rows_within_columns(table: Rows, head: Head) -> Iterator[Row]:
    """Every data row, long enough for all columns and with nothing outside them."""
    width = head.columns[-1].index + 1
    gaps = sorted(set(range(width)) - {column.index for column in head.columns})
    for row in chain(head.rows, table.rows):
        if len(row.cells) != width or gaps:
            row.cells.extend([""] * (width - len(row.cells)))
            for index in chain(gaps, range(width, len(row.cells))):
                if text := as_text(row.cells[index]):
                    raise BadInput(
                        f"{table.source}, row {row.number}: cell {index + 1}, {quoted(text)}, "
                        f"is outside the table's {len(head.columns)} columns."
                    )
        yield row


def _with_spare_columns(
    body: _Body, numeric: list[Column], measured: list[Column], mark: str | None, source: str
) -> np.ndarray:
    """The numbers, with those of the candidates that turned out not to be the label put back in place."""
    X, parsed = body.numbers, {column.position for column in numeric}
    for at, column in enumerate(measured):
        if column.position not in parsed:
            cells = body.cells[column.position]
            values = np.array(parse_numbers(cells, mark))
            if not np.isfinite(values).all():
                k = int(np.argmin(np.isfinite(values)))
                raise _bad_cell(source, body.row_numbers[k], column, cells[k], mark)
            X = np.insert(X, at, values, axis=1)
    return X


def _check_is_a_sample(row: Row, source: str) -> None:
    if len(row.cells) > 2 and not any(map(is_number, row.cells)):
        raise BadInput(
            f"{source}, row {row.number} has no measurements, only {shown(row)}. "
            "Delete it if it gives units, a note or the header again."
        )


def _bad_cell(source: str, row: int, column: Column, cell: Cell, mark: str | None) -> BadInput:
    where, text = f"{source}, row {row}, {column}", as_text(cell)
    if not text:
        return BadInput(f"{where} is empty. Fill the cell, delete the row, or leave the column out with --ignore.")
    if isinstance(cell, str) and is_number(cell) and "e" not in text.lower():
        usual = "comma" if mark == "," else "point"
        return BadInput(f"{where}: {quoted(text)} is not a number with a decimal {usual}. --decimal names the mark.")
    return BadInput(f"{where}: {quoted(text)} is not a{' finite' if is_number(cell) else ''} number.")
