"""Predictions as CSV that a spreadsheet opens as data, never as formulas."""

import csv
import re
from collections.abc import Sequence
from io import StringIO

import numpy as np

from pyport.estimators.familiar_rows import oddest_column
from pyport.estimators.saving import Prediction, SavedModel
from pyport.readers import Samples
from pyport.readers.errors import counted, listing, quoted
from pyport.report.characters import printable

_FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


def as_csv(batches: Sequence[tuple[Samples, Prediction]]) -> str:
    """A line for each sample: where it came from, its label, its score, and whether it is unfamiliar."""
    every = [samples for samples, _ in batches]
    with_file = len(every) > 1 and not all(isinstance(samples.places[0], str) for samples in every)
    with_name = any(samples.row_names for samples in every)
    answers = ["label", "score"] + ["unfamiliar"] * (batches[0][1].unfamiliar is not None)
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    place = "image" if every[0].layout.is_images else "row"
    writer.writerow(["file"] * with_file + [place] + ["id"] * with_name + answers)
    for samples, (labels, scores, unfamiliar) in batches:
        cells = {label: _as_text(str(label)) for label in set(labels.tolist())}
        columns = [
            *[[_as_text(samples.source)] * len(labels)] * with_file,
            [_as_text(place) if isinstance(place, str) else place for place in samples.places],
            *[[_as_text(name) for name in samples.row_names] or [""] * len(labels)] * with_name,
            [cells[label] for label in labels.tolist()],
            [f"{score:.4f}" for score in scores.tolist()],
            *([] if unfamiliar is None else [np.where(unfamiliar, "yes", "no").tolist()]),
        ]
        writer.writerows(zip(*columns, strict=True))
    return text.getvalue()


def remarks(saved: SavedModel, batches: Sequence[tuple[Samples, Prediction]]) -> list[str]:
    """What a reader of the labels alone would miss."""
    flagged = [(samples, found.unfamiliar) for samples, found in batches if found.unfamiliar is not None]
    if not flagged:
        return [f"{saved.path} is of format 1, which cannot tell what is unfamiliar. Train it again to be told."]
    places = [samples.place(k) for samples, unfamiliar in flagged for k in np.flatnonzero(unfamiliar).tolist()]
    if not places:
        return []
    total = counted(sum(len(samples.X) for samples, _ in flagged), "image" if saved.layout.is_images else "row")
    lines = [f"Unlike anything that was trained on: {len(places):,} of {total} ({listing(places, most=4)})."]
    if not saved.layout.is_images:
        rows = np.concatenate([samples.X[unfamiliar] for samples, unfamiliar in flagged])
        if (k := oddest_column(saved.fitted["model_"]["familiar"], rows)) is not None:
            name = quoted(saved.layout.columns[k]) if saved.layout.columns else f"number {k + 1}"
            lines.append(f"The measurement {name} is far outside its range in training. Is it in the same unit?")
    return lines


def _as_text(text: str) -> str:
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
