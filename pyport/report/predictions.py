"""Predictions as CSV that a spreadsheet opens as data, never as formulas."""

import csv
import re
from collections.abc import Sequence
from io import StringIO

import numpy as np

from pyport.readers import Samples
from pyport.report.characters import printable

_FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


def as_csv(batches: Sequence[tuple[Samples, np.ndarray, np.ndarray]]) -> str:
    """A line for each sample of each (samples, labels, scores): where it came from, its label and its score."""
    every = [samples for samples, _, _ in batches]
    with_file = len(every) > 1 and not all(isinstance(samples.places[0], str) for samples in every)
    with_name = any(samples.row_names for samples in every)
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    place = "image" if every[0].layout.is_images else "row"
    writer.writerow(["file"] * with_file + [place] + ["id"] * with_name + ["label", "score"])
    for samples, labels, scores in batches:
        cells = {label: _as_text(str(label)) for label in set(labels.tolist())}
        columns = [
            *[[_as_text(samples.source)] * len(labels)] * with_file,
            [_as_text(place) if isinstance(place, str) else place for place in samples.places],
            *[[_as_text(name) for name in samples.row_names] or [""] * len(labels)] * with_name,
            [cells[label] for label in labels.tolist()],
            [f"{score:.4f}" for score in scores.tolist()],
        ]
        writer.writerows(zip(*columns, strict=True))
    return text.getvalue()


def _as_text(text: str) -> str:
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
