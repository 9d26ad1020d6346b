"""Numbers as tables spell them: with a decimal point or comma, and perhaps with thousands marked."""

import math
import re
from collections.abc import Iterable, Sequence

from pyport.readers.errors import BadInput, quoted

Cell = str | float  # a workbook's or MAT-file's own numbers never pass through text


def _spelling(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group}'\u2019 \u00a0\u202f]\d{{3}})+)"
    return re.compile(rf"[-+\u2212]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+\u2212]?\d+)?")


_SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}
_TO_PLAIN = {
    decimal: str.maketrans({decimal: ".", "\u2212": "-"} | dict.fromkeys(group + "'\u2019 \u00a0\u202f"))
    for decimal, group in (".,", ",.")
}


def marks_that_fit(cell: str) -> list[str]:
    """The decimal marks under which the cell is a number."""
    return [mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(cell.strip())]


def is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(marks_that_fit(cell))


def as_text(cell: Cell) -> str:
    return cell.strip() if isinstance(cell, str) else repr(cell).removesuffix(".0")


def decimal_mark(columns: Iterable[Sequence[Cell]], separator: str, source: str) -> str | None:
    """The mark that these cells settle on, or None if they show none. `1,234` alone does not settle it."""
    votes = {".": 0, ",": 0}
    doubtful = None
    for column in columns:
        fits = {cell: marks_that_fit(cell) for cell in column if isinstance(cell, str)}
        for marks in fits.values():
            if len(marks) == 1:
                votes[marks[0]] += 1
        # Thousands points come only in files whose decimal mark would be the comma.
        open_marks = ",." if separator == ";" else ","
        two_ways = [cell for cell, marks in fits.items() if len(marks) == 2 and set(cell) & set(open_marks)]
        if two_ways and not (separator in (";", "\t") and len(two_ways) == len(fits)):
            doubtful = two_ways[0]
        elif two_ways:  # three decimals throughout: thousands would leave some numbers unmarked
            votes["," if "," in two_ways[0] else "."] += 1
    if any(votes.values()):
        return max(votes, key=votes.__getitem__)
    if doubtful:
        raise BadInput(
            f"{source}: {quoted(doubtful)} could have decimals or thousands. "
            "Name the decimal mark: --decimal point or --decimal comma."
        )
    return None


def parse_number(cell: Cell, mark: str | None) -> float:
    """The cell's value, or NaN if it has none."""
    if not isinstance(cell, str):
        return cell
    cell = cell.strip()
    if _SPELLINGS[mark or "."].fullmatch(cell) and (mark or "," not in cell):
        return float(cell.translate(_TO_PLAIN[mark or "."]))
    return math.nan


def parse_numbers(cells: Sequence[Cell], mark: str | None) -> list[float]:
    """`parse_number` of each cell. A row of plain numbers, the usual kind, takes a tenth of the time."""
    try:
        line = "\0".join(cells)  # type: ignore[arg-type]
        if "_" not in line and mark != ",":  # Python would read 1_0 as ten
            return list(map(float, cells))
        if "_" not in line and "." not in line and line.count("\0") == len(cells) - 1:
            return list(map(float, line.replace(",", ".").split("\0")))
    except (TypeError, ValueError):
        pass
    return [parse_number(cell, mark) for cell in cells]
