"""The names of classes, as written beside the samples."""

import re
import unicodedata
from collections.abc import Callable, Sequence

import numpy as np

from pyport.readers.columns import whole_number
from pyport.readers.errors import BadInput, listing, quoted
from pyport.readers.limits import MAX_CLASSES

_MISSING = re.compile(r"|\?|nan|-?inf|n/a|<na>|#(n/a|[a-z/0]+[!?])", re.IGNORECASE)
_LONGEST = 200  # every label is stored at the width of the longest


def class_labels(texts: Sequence[str], where: Callable[[int], str]) -> tuple[np.ndarray, list[str]]:
    """One spelling for each class, and notes on near misses. `where(k)` names the place of the k-th text."""
    spelling = {text: unicodedata.normalize("NFC", text.strip(" \t\u00a0\0")) for text in dict.fromkeys(texts)}
    for text, label in spelling.items():
        if _MISSING.fullmatch(label):
            raise BadInput(f"{where(texts.index(text))}: the class is missing{f' ({quoted(label)})' if label else ''}.")
        if len(label) > _LONGEST:
            raise BadInput(f"{where(texts.index(text))}: the class {quoted(label)} is over {_LONGEST} characters long.")
    if len(spelling) > MAX_CLASSES:
        raise BadInput(f"{where(0)} and on: {len(spelling):,} different classes; the limit is {MAX_CLASSES:,}.")
    if all(map(whole_number, spelling.values())):
        spelling = {text: whole_number(label) or label for text, label in spelling.items()}

    first_spelling: dict[str, str] = {}
    alike = [
        f"{quoted(other)} and {quoted(label)}"
        for label in dict.fromkeys(spelling.values())
        if (other := first_spelling.setdefault(label.casefold(), label)) != label
    ]
    notes = [f"Kept as different classes: {listing(alike, most=3)}."] if alike else []
    return np.array([spelling[text] for text in texts], dtype=str), notes
