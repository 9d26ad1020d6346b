"""The rows of a text file or a worksheet, one at a time, numbered as an editor shows them."""

import csv
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from pyport.readers.errors import BadInput, listing, quoted
from pyport.readers.limits import open_zip
from pyport.readers.numbers import Cell, is_number

_SEPARATORS = (",", ";", "\t", "|", " ")
_ROWS_TO_SAMPLE = 60


class Row(NamedTuple):
    number: int
    cells: list[Cell]


@dataclass(frozen=True)
class Rows:
    source: str
    rows: Iterator[Row]  # none is blank
    separator: str = ""
    notes: tuple[str, ...] = ()


def text_rows(path: Path, encoding: str | None) -> Rows:
    lines = _lines(path, encoding or "utf-8-sig")
    first = list(islice(lines, _ROWS_TO_SAMPLE))
    separator = max(_SEPARATORS, key=lambda candidate: _digits_in_numbers(first, candidate))
    return Rows(str(path), _text_rows(chain(first, lines), separator, path), separator)


def _lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding, newline="") as file:
            yield from file
    except LookupError as error:
        raise BadInput(f"--encoding: {quoted(encoding)} is not the name of a text encoding.") from error
    except UnicodeError as error:
        raise BadInput(
            f"{path} is not {encoding.removesuffix('-sig').upper()} text. If it is a table, name its encoding: "
            "--encoding cp1252 (Western Windows), cp949 (Korean Windows) or utf-16 (Excel's Unicode Text)."
        ) from error


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":  # any run of blanks; numpy.savetxt opens its header with "# "
        lines = (line.replace("\t", " ").strip().removeprefix("# ") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _digits_in_numbers(lines: list[str], separator: str) -> int:
    """The right separator leaves the most digits in cells that are numbers, even beside decimal commas."""
    rows = _split((line[:1000] for line in lines), separator)
    return sum(sum(map(str.isdigit, cell)) for row in rows for cell in row if is_number(cell))


def _text_rows(lines: Iterable[str], separator: str, path: Path) -> Iterator[Row]:
    reader, start = _split(lines, separator, strict=True), 1  # or an open quote would swallow the rows below it
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(start, cells)
            start = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{path}, row {start}: {error}. Is a quotation mark left open?") from error


def workbook_rows(path: Path, sheet: str | None) -> Rows:
    """The named sheet, or else the only one that holds a table of numbers."""
    from openpyxl import load_workbook

    open_zip(path, "an xlsx workbook").close()
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no data
            book = load_workbook(path, read_only=True, data_only=True)
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise BadInput(f"{path} is damaged, or is not an xlsx workbook ({error}).") from error
    sheets = book.worksheets
    if sheet is not None:
        found = [each for each in sheets if each.title.strip().casefold() == sheet.strip().casefold()]
    else:
        found = sheets if len(sheets) == 1 else [each for each in sheets if _holds_numbers(each, path)]
    if len(found) != 1:
        book.close()
        problem = f"has no sheet {quoted(sheet)}" if sheet else f"has tables on {len(found)} sheets"
        raise BadInput(f"{path} {problem}. Choose with --sheet from {listing(quoted(each.title) for each in sheets)}.")

    def rows_then_close() -> Iterator[Row]:
        try:
            yield from _sheet_rows(found[0], path)
        finally:
            book.close()

    notes = (f"Read the sheet {quoted(found[0].title)}, of {len(sheets)}.",) if len(sheets) > 1 else ()
    return Rows(str(path), rows_then_close(), notes=notes)


def _holds_numbers(sheet: Any, path: Path) -> bool:
    rows = islice(_sheet_rows(sheet, path), _ROWS_TO_SAMPLE)
    return sum(len(row.cells) > 1 and any(map(is_number, row.cells)) for row in rows) > 1


def _sheet_rows(sheet: Any, path: Path) -> Iterator[Row]:
    sheet.reset_dimensions()  # some writers declare too small a range, and rows past it would be lost
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            cells = [as_cell(value) for value in values]
            if any(not isinstance(cell, str) or cell.strip() for cell in cells):
                yield Row(number, cells)
    except Exception as error:
        raise BadInput(f"{path}: the sheet {quoted(sheet.title)} is damaged ({error}).") from error


def as_cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else str(value)
