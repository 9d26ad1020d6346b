"""Two values of one step, laid out to be compared by eye."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from pyport.report import wording
from pyport.report.plots import image_uri

WHOLE_TABLE = (12, 8)
EXCERPT = (4, 5)
HEAT_MAP_CELLS = 96
MOST_FIELDS = 12
_PAPER, _BLUE, _RED = np.array([[244, 245, 247], [84, 133, 190], [200, 30, 40]])


@dataclass
class Table:
    """A value, or a window on it. Each cell is its text, and whether to mark it."""

    caption: str
    text: str = ""
    columns: list[str] = field(default_factory=list)
    rows: list[tuple[str, list[tuple[str, bool]]]] = field(default_factory=list)


@dataclass
class Comparison:
    name: str
    reference: Table
    port: Table
    heat_map: str = ""
    heat_caption: str = ""

    @property
    def size(self) -> int:
        """Roughly its bytes on the page."""
        tables = (self.reference, self.port)
        cells = sum(len("<td>") + len(text) for table in tables for _, row in table.rows for text, _ in row)
        return 300 + cells + len(self.heat_map) + sum(len(table.text) for table in tables)


def comparisons(name: str, reference: Any, port: Any, *, error: float, agrees: bool) -> list[Comparison]:
    """One for an array or a string, and one a field for a struct or a cell."""
    if reference is None and port is None:
        return []
    digits = 6 if agrees else wording.digits_to_tell_apart(error)
    return [_compare(*leaf, digits, agrees) for leaf in islice(_leaves(name, reference, port), MOST_FIELDS)]


def _leaves(name: str, reference: Any, port: Any) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(reference, dict) and isinstance(port, dict) and reference.keys() == port.keys():
        for key in reference:
            yield from _leaves(f"{name}.{key}", reference[key], port[key])
    elif isinstance(reference, list) and isinstance(port, list) and len(reference) == len(port):
        for position, items in enumerate(zip(reference, port, strict=True), 1):
            yield from _leaves(f"{name}{{{position}}}" if len(port) > 1 else name, *items)
    else:
        yield name, reference, port


def _compare(name: str, reference: Any, port: Any, digits: int, agrees: bool) -> Comparison:
    if not (_is_table(reference) and _is_table(port) and reference.squeeze().shape == port.squeeze().shape):
        return Comparison(name, _alone(reference, 1, digits), _alone(port, 0, digits))
    left, right = _matrix(reference), _matrix(port.reshape(reference.shape))
    gaps = _gaps(left, right)
    worst = divmod(int(gaps.argmax()), gaps.shape[1])
    window = _window(left.shape, (0, 0) if agrees else worst)
    texts = [_texts(matrix, window, digits) for matrix in (left, right)]
    marked = (texts[0] != texts[1]) & (not agrees)
    comparison = Comparison(
        name, _table(reference, texts[0], marked, window, 1), _table(port, texts[1], marked, window, 0)
    )
    if texts[0].size < left.size:
        comparison.heat_map = _heat_map(gaps, _BLUE if agrees else _RED)
        where = f"row {worst[0] + 1:,}, column {worst[1] + 1:,}" if len(gaps) > 1 else f"element {worst[1] + 1:,}"
        darkest = f"The darkest is {wording.error(gaps[worst])}, at {where}." if gaps[worst] else "All are zero."
        comparison.heat_caption = f"Difference of each element. {darkest}"
    return comparison


def _alone(value: Any, origin: int, digits: int) -> Table:
    if not _is_table(value):
        return Table("", wording.value(value, digits))
    window = _window(_matrix(value).shape, (0, 0))
    texts = _texts(_matrix(value), window, digits)
    return _table(value, texts, np.zeros(texts.shape, bool), window, origin)


def _is_table(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "biufc" and value.size > 1


def _matrix(array: np.ndarray) -> np.ndarray:
    """A long vector lies down, and a third axis is laid out page beside page, as MATLAB's `A(:, :)` does."""
    is_long_vector = array.size == len(array) > WHOLE_TABLE[0]
    return array.reshape(1 if is_long_vector else len(array), -1, order="F")


def _gaps(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Zero where both are NaN, and infinite where only one is."""
    with np.errstate(all="ignore"):
        gaps = np.abs(np.subtract(left, right, dtype=np.result_type(left, right, float)))
    gaps[np.isnan(gaps)] = np.inf
    gaps[(left == right) | (np.isnan(left) & np.isnan(right))] = 0
    return gaps


def _window(shape: tuple[int, ...], centre: tuple[int, int]) -> tuple[range, range]:
    whole = shape[0] <= WHOLE_TABLE[0] and shape[1] <= WHOLE_TABLE[1]

    def span(axis: int) -> range:
        size = shape[axis] if whole else min(shape[axis], EXCERPT[axis])
        start = min(max(centre[axis] - size // 2, 0), shape[axis] - size)
        return range(start, start + size)

    return span(0), span(1)


def _texts(matrix: np.ndarray, window: tuple[range, range], digits: int) -> np.ndarray:
    return np.array([[wording.number(matrix[row, column], digits) for column in window[1]] for row in window[0]])


def _table(value: np.ndarray, texts: np.ndarray, marked: np.ndarray, window: tuple[range, range], origin: int) -> Table:
    """Each side's rows and columns are numbered as its own language counts them."""
    kind = "" if value.dtype == float else f", {value.dtype}"
    part = ", in part" if texts.size < value.size else ""
    cells = [list(zip(row, marks, strict=True)) for row, marks in zip(texts.tolist(), marked.tolist(), strict=True)]
    rows, columns = ([str(position + origin) for position in span] for span in window)
    if value.size == max(value.shape):
        rows, columns = ([""], columns) if len(rows) == 1 else (rows, [])
    return Table(wording.shape(value) + kind + part, "", columns, list(zip(rows, cells, strict=True)))


def _heat_map(gaps: np.ndarray, colour: np.ndarray) -> str:
    """Each cell shows the largest gap of its block, so that one wrong element cannot be averaged away."""
    for axis, size in enumerate(gaps.shape):
        gaps = np.maximum.reduceat(gaps, np.linspace(0, size, min(size, HEAT_MAP_CELLS), False, dtype=int), axis)
    scale = gaps[np.isfinite(gaps)].max(initial=0) or 1
    shades = np.ceil(np.minimum(gaps, scale) / scale * 8) / 8
    return image_uri(_PAPER + shades[..., None] * (colour - _PAPER), 0, 255)
