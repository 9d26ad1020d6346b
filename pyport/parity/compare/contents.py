"""Read a written file by its content, and measure two such: numbers in text, named arrays, pixels or samples."""

from __future__ import annotations

import io
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from pyport.parity.compare.measure import Difference, Leeway, measure, steadied
from pyport.parity.compare.numerals import (
    Numeral,
    are_other_whole_numbers,
    are_within,
    letter_runs,
    numerals_in,
    steady_text,
    tokens_in,
)
from pyport.parity.values import is_numeric, numbers_in, plain

SAVED_IN_FULL = 1e-12
"""An expression inside a call that saves has no statement of its own at which its rounding could be measured."""

_FEWEST_DIGITS = 5
"""MATLAB's csvwrite keeps 5 digits. A port that saves fewer than the reference, and than this, saves other numbers."""

_TINY_COLUMN = "a column of tiny numbers differs, which may be rounding or another unit"

PICTURES = (".png", ".bmp", ".tif", ".tiff", ".gif", ".pgm", ".ppm", ".pbm", ".jpg", ".jpeg")


@dataclass
class Text:
    """`rows` are the lines that have numbers, and `words` those of all lines below the `heading`.

    Comments count as heading. `slack` is half a unit of the last digit that the writer kept of each number.
    `separators` names what stands between the numbers of a row, and `spellings` are the words in their own case.
    """

    rows: list[list[Numeral]]
    words: list[str]
    values: np.ndarray
    slack: np.ndarray
    heading: str
    separators: str = ""
    spellings: frozenset[str] = frozenset()
    empty_fields: tuple[tuple[int, int], ...] = ()
    has_comments: bool = False
    worded_lines: int = 0

    @property
    def table(self) -> np.ndarray:
        is_even = len({len(row) for row in self.rows}) == 1
        return self.values.reshape(len(self.rows), -1) if is_even else self.values


def _read_text(text: str) -> Text:
    lines = [line for line in text.splitlines() if line.strip() and line.lstrip()[0] not in "#%"]
    comments = [line.lstrip("#% ") for line in text.splitlines() if line.lstrip().startswith(("#", "%"))]
    heading = "\n".join([*comments, lines.pop(0)] if _starts_with_a_heading(lines) else comments)
    rows = [row for row in map(numerals_in, lines) if row]
    digits = max((each.digits for row in rows for each in row), default=0)
    units: dict[int, set[float]] = {}
    for row in rows:
        for column, each in enumerate(row):
            units.setdefault(column, set()).add(each.unit if "e" not in each.text.lower() else -1)

    def slack(column: int, numeral: Numeral) -> float:
        # A column of one width was written with fixed decimals. Any other format drops zeros at the end.
        if len(units[column]) == 1 and not numeral.is_whole and (len(rows) > 2 or "0" in numeral.text[-1:]):
            return numeral.unit / 2
        is_rounded = numeral.digits >= min(digits, _FEWEST_DIGITS) and not numeral.is_whole
        return numeral.unit / 2 * (is_rounded and digits < 15)

    slacks = [slack(column, each) for row in rows for column, each in enumerate(row)]
    values = np.array([each.value for row in rows for each in row])
    separators = _separators_in(lines[-1]) if lines else ""
    words = [word for line in lines for word in _words_of(line)]
    if not any(map(str.isalnum, text)):
        words = text.split()  # A picture made of symbols.
    empty_fields = [(row, at) for row, line in enumerate(lines) if ",," in f",{line}," for at in _empty_fields(line)]
    spellings = frozenset(letter_runs(text) if words else ())
    layout = tuple(empty_fields), bool(comments), sum(bool(_words_of(line)) for line in lines) if words else 0
    return Text(rows, words, values, np.array(slacks), heading, separators, spellings, *layout)


def _separators_in(line: str) -> str:
    """Tabs count as spaces, since programs read both alike."""
    if len(numerals_in(line)) < 2:
        return ""
    return next((name for sign, name in {";": "semicolons", ",": "commas"}.items() if sign in line), "spaces")


def _empty_fields(line: str) -> list[int]:
    """Those that move a later field to another column."""
    return [at for at, field in enumerate(line.rstrip(", ").split(",")) if not field]


def _words_of(line: str) -> list[str]:
    return [word for word in tokens_in(line) if word not in ("true", "false")]


def _starts_with_a_heading(lines: list[str]) -> bool:
    """A heading may have digits, as "T at 2 m" has, but it is not built as the rows below it are."""
    if len(lines) < 2 or not _words_of(lines[0]):
        return False
    first, *below = (len(numerals_in(line)) for line in lines[:3])
    is_table = len(set(below)) == 1 and below[0] > 0
    return is_table and (not first or not _words_of(lines[1]) or (len(below) > 1 and first != below[0]))


def content_of(name: str, data: bytes) -> Any:
    """A dict of named values, an array, a Text, or else the bytes."""
    suffix, stream = PurePosixPath(name).suffix.lower(), io.BytesIO(data)
    try:
        if data.startswith(b"MATLAB"):
            from scipy.io import loadmat

            return {
                key: plain(value)
                for key, value in loadmat(stream, simplify_cells=True).items()
                if not key.startswith("__")
            }
        if suffix in (".npy", ".npz"):
            loaded = np.load(stream)
            return plain(dict(loaded) if suffix == ".npz" else loaded)
        if data.startswith(b"\x89HDF"):
            return _read_hdf5(stream)
        if suffix in PICTURES:
            from PIL import Image

            picture = Image.open(stream)
            pixels = np.asarray(picture.convert({"P": "RGB", "1": "L"}.get(picture.mode, picture.mode)))
            if picture.mode == "RGBA" and (pixels[..., 3] == 255).all():
                pixels = pixels[..., :3]
            return pixels[..., 0] if pixels.ndim == 3 and (pixels == pixels[..., :1]).all() else pixels
        if suffix == ".wav":
            from scipy.io import wavfile

            return dict(zip(("rate", "samples"), map(np.asarray, wavfile.read(stream)), strict=True))
        if suffix == ".xlsx":
            import pandas

            return _read_text(pandas.read_excel(stream, header=None).to_csv(header=False, index=False))
        return _read_text(data.decode("utf-8-sig")) if b"\0" not in data else data
    except Exception:
        # Each library has its own errors for a file that is not what its name says.
        return data


def _read_hdf5(stream: io.BytesIO) -> dict[str, Any]:
    import h5py

    found: dict[str, Any] = {}
    with h5py.File(stream) as file:
        file.visititems(
            lambda name, item: found.update({name: plain(item[()])}) if isinstance(item, h5py.Dataset) else None
        )
    return found


def measure_contents(theirs: Any, ours: Any, leeway: Leeway) -> Difference:
    if isinstance(theirs, bytes) or isinstance(ours, bytes):
        return _measure_bytes(theirs, ours, leeway)
    if isinstance(theirs, Text) or isinstance(ours, Text):
        return _measure_text(_as_text(theirs), _as_text(ours), leeway)
    if isinstance(theirs, dict) and not isinstance(ours, dict) and len(theirs) == 1:
        theirs = next(iter(theirs.values()))
    elif isinstance(ours, dict) and not isinstance(theirs, dict) and len(ours) == 1:
        ours = next(iter(ours.values()))
    return measure(theirs, ours, leeway)


def _measure_bytes(theirs: Any, ours: Any, leeway: Leeway) -> Difference:
    if type(theirs) is not type(ours):
        return Difference("opaque", 0.0, None, None)
    if theirs != ours and len(theirs) == len(ours) and not len(theirs) % 8:
        as_doubles = measure(np.frombuffer(theirs), np.frombuffer(ours), leeway)
        if as_doubles.is_near:
            return as_doubles
    return measure(np.frombuffer(theirs, np.uint8), np.frombuffer(ours, np.uint8))


def _as_text(content: Any) -> Text:
    if isinstance(content, Text):
        return content
    numbers = numbers_in(content) * 1.0
    # Text has a complex number as its two parts.
    values = np.column_stack([numbers.real, numbers.imag]).ravel() if numbers.imag.any() else numbers.real
    only = next(iter(content.values())) if isinstance(content, dict) and len(content) == 1 else content
    width = only.shape[-1] if is_numeric(only) and only.ndim == 2 and only.size else max(values.size, 1)
    return Text([[Numeral("0" * 17, 0, 0, "")] * width] * (values.size // width), [], values, np.zeros(values.size), "")


def _measure_text(theirs: Text, ours: Text, leeway: Leeway) -> Difference:
    expected, actual = np.squeeze(theirs.table), np.squeeze(ours.table)
    is_table = 2 in (expected.ndim, actual.ndim)
    if theirs.values.size != ours.values.size or (is_table and expected.shape != actual.shape):
        return Difference("shape", np.inf, expected, actual)
    # A whole number, such as a count or a time stamp, needs all of its digits.
    may_lose = 5 * 10.0**-_FEWEST_DIGITS * np.abs(ours.values)
    may_lose = np.where(theirs.values == np.round(theirs.values), np.minimum(may_lose, 0.5), may_lose)
    is_fine = ours.slack <= np.maximum(may_lose, theirs.slack)
    slack = np.maximum(theirs.slack, np.where(is_fine, ours.slack, 0))
    is_wrong = ~are_within(theirs.values, ours.values, slack, leeway.rtol or 0)
    if (leeway.rtol or 0) <= SAVED_IN_FULL:
        is_wrong |= (slack == 0) & are_other_whole_numbers(theirs.values, ours.values)
    scale = np.abs(theirs.values[np.isfinite(theirs.values)]).max(initial=0) or 1.0
    with np.errstate(invalid="ignore"):
        distance = np.nan_to_num(np.abs(theirs.values - ours.values), nan=np.inf, posinf=np.inf)
    if (is_wrong & (distance > SAVED_IN_FULL / 100 * scale)).any():
        return Difference("value", float(distance[is_wrong].max() / scale), expected, actual.reshape(expected.shape))
    # Beside the largest number it would be rounding, but each column has its own unit.
    is_column_wrong = expected.ndim == 2 and (is_wrong.reshape(expected.shape).mean(axis=0) > 0.5).any()
    return Difference("", 0.0, expected, actual, caveat=_TINY_COLUMN if is_column_wrong else "")


def steady_content(content: Any, again: Any) -> Any:
    if isinstance(content, Text) and isinstance(again, Text):
        is_same_length = content.values.size == again.values.size
        content.slack = np.where(content.values != again.values if is_same_length else True, np.inf, content.slack)
        content.heading = steady_text(content.heading, again.heading)
        content.words = steady_text("\n".join(content.words), "\n".join(again.words)).split()
        return content
    return content if isinstance(content, bytes) else steadied(content, again)
