"""Read the numbers in printed or saved text, each with the precision that its digits show."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

_NUMBER = re.compile(
    r"(?<![A-Za-z_\d.])(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|(?i:[-+]?\b(?:nan|inf|true|false)\b))"
)
_IMAGINARY = re.compile(r"(?<=[\d.]) *([-+]) *([\d.]+(?:e[-+]?\d+)?)[ij]\b")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_FORMAT_CODE = re.compile(r"%%|%[-+ #0-9.*]*[a-zA-Z]|\{[^{}]*\}|\\[nt]")
_WITH_THOUSANDS = re.compile(r"^[<>^+]?\d*,(\.\d+)?[dfg]?$|\{[^{}]*:[^{}]*,[^{}]*\}")
_TOKEN = re.compile(
    r"[^\W\d_][^\W_]*(?:_\d+)?(?:[-+](?![^\s,;]))?|(?<![-=<])[<>](?![-<>])|(?<![^\s,;])[-+*#]+(?![^\s,;])"
)
_LOOSE_SIGN = re.compile(r"(?<=\s)[-+](?=\s+[\d.])|(?<=[\w.])(?<![\d.][eE])[-+](?=\s*[\d.])")
_WORD_OR_NUMBER = re.compile(r"([\w.]+)")
_EXPONENT = re.compile(r"(?<=[\d.])e[-+]?\d+")
_BITS = re.compile(r"(?<![\w.])[01]{16,}(?![\w.])")
_PART_OF_A_NUMBER = re.compile(r"[ij]|nan|inf|np|float\d*|int\d*|array")
_TYPE_NAMES = re.compile(r"\b(?:np\.\w+|array|dtype\S*|Name: .*|Length: \d+)")


class Numeral(NamedTuple):
    """`unit` is the value of the last digit shown, and `label` the words since the number before."""

    text: str
    value: float
    unit: float
    label: str

    @property
    def digits(self) -> int:
        return len(self.text.lower().partition("e")[0].lstrip("+-0.").replace(".", ""))

    @property
    def is_whole(self) -> bool:
        return self.text.lstrip("+-").isdigit()


def letter_runs(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text)


def words_in(text: str) -> list[str]:
    return letter_runs(text.lower())


def tokens_in(text: str) -> list[str]:
    """The words, with all that may tell one answer from another: `ch4`, `B+`, `<`, or a row of stars."""
    tokens = _TOKEN.findall(_EXPONENT.sub("", text.lower()))
    return [token for token in tokens if not _PART_OF_A_NUMBER.fullmatch(token)]


def has_other_signs(theirs: str, ours: str) -> bool:
    """Of those in "2 x + 3" and "2x+3", which are read as no part of the numbers."""
    signs, our_signs = _LOOSE_SIGN.findall(theirs), _LOOSE_SIGN.findall(ours)
    return len(signs) == len(our_signs) and signs != our_signs


def unpadded(theirs: Iterable[Numeral], ours: Iterable[Numeral]) -> str:
    """A whole number with leading zeros, as the minutes of a time have, that the port does not write so."""
    padded = {each.text for each in theirs if each.is_whole and len(each.text) > 1 and each.text[0] == "0"}
    return min(padded - {each.text for each in ours}, default="") if padded else ""


def steady_text(text: str, again: str) -> str:
    """Without the words and numbers that are others in a second run, as those of a date are."""
    pieces, others = _WORD_OR_NUMBER.split(text), _WORD_OR_NUMBER.split(again)
    if len(pieces) != len(others):
        return "\n".join(line for line in text.splitlines() if line in again.splitlines())
    return "".join(piece for piece, other in zip(pieces, others, strict=True) if piece == other)


def has_in_order(wanted: Iterable[Numeral], shown: Iterable[Numeral]) -> bool:
    """Others may stand between them."""
    remaining = iter(shown)
    return all(any(show_the_same(one, other) for other in remaining) for one in wanted)


def without_format_codes(template: str) -> str:
    return _FORMAT_CODE.sub(" ", template)


def asks_for_thousands(template: str) -> bool:
    """Of a template for Python's `format`, or the specification in an f-string."""
    return bool(_WITH_THOUSANDS.search(template))


def numerals_in(text: str, has_thousands: bool = False) -> list[Numeral]:
    text = _TYPE_NAMES.sub("", _IMAGINARY.sub(r" \1\2", _THOUSANDS.sub("", text) if has_thousands else text))
    text = _BITS.sub(_in_bytes, text)
    found, done = [], 0
    for match in _NUMBER.finditer(text):
        token = match[0]
        digits, _, exponent = token.lower().partition("e")
        is_word = token[-1] not in "0123456789."
        unit = 0.0 if is_word else 10.0 ** min(int(exponent or 0) - len(digits.partition(".")[2]), 308)
        value = float({"true": "1", "false": "0"}.get(token.lower(), token))
        between = text[done : match.start()].rpartition("\n")[2]
        found.append(
            Numeral(token, value, unit, " ".join(words_in(between)) if len(between) > 1 or between.isalpha() else "")
        )
        done = match.end()
    return found


def _in_bytes(bits: re.Match[str]) -> str:
    """Read as one number, a long row of bits would lose its last ones. A power of ten is a number all the same."""
    return " ".join(re.findall(".{1,8}", bits[0])) if "1" in bits[0][1:] else bits[0]


def are_other_whole_numbers(expected: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """Neighbouring whole numbers are two answers, however many digits they have, as long as a double holds them."""
    are_whole = (expected == np.round(expected)) & (actual == np.round(actual)) & (np.abs(expected) < 1e15)
    return are_whole & (expected != actual)


def are_within(expected: np.ndarray, actual: np.ndarray, slack: np.ndarray | float, rtol: float) -> np.ndarray:
    """Whether numbers agree to the digits shown. An infinite slack takes any number."""
    with np.errstate(invalid="ignore"):
        close = np.abs(expected - actual) <= slack * (1 + 1e-9) + rtol * np.abs(expected)
    return (
        (close & np.isfinite(expected))
        | (expected == actual)
        | (np.isnan(expected) & np.isnan(actual))
        | np.isinf(slack)
    )


def show_the_same(theirs: Numeral, ours: Numeral) -> bool:
    """Whether the one with more digits rounds to the other. The port's must keep about two: 0 does not show 0.45."""
    slack = max(theirs.unit, ours.unit) / 2 if theirs.unit != ours.unit else 0
    if ours.unit > theirs.unit:
        slack = min(slack, abs(theirs.value) / 20)
    return bool(are_within(np.array(theirs.value), np.array(ours.value), slack, 1e-10))
