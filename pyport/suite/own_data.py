"""`--data`: the shipped pairs on a user's table, MAT-file or images."""

from pathlib import Path

import numpy as np

from pyport.functions.lda_fit import lda_fit
from pyport.functions.pca_fit import pca_fit
from pyport.functions.prbfnn_fit import prbfnn_fit
from pyport.functions.project import project
from pyport.matlab import Index, Matrix, Vector
from pyport.readers import BadInput, ReadOptions, Samples
from pyport.readers.errors import listing, quoted
from pyport.suite.function_pairs import FACE_RECOGNITION, Calls, pairs_for, with_rows
from pyport.suite.own_faces import on_images, read_with_any_labels, refuse_gaps
from pyport.suite.pair import Pair
from pyport.suite.script_pairs import FACE_PREPARATION, LDA_THREE_CLASSES, PCA_STEPS

MOST_ROWS, MOST_VALUES, MOST_COLUMNS = 2_000, 200_000, 2_000
"""A check records every intermediate matrix on both sides, so it takes a part of a large table."""

NETWORK = {"degree": 2, "m": 1.5, "rate": 0.9, "momentum": 0.9, "epochs": 20, "standardize": True, "form": "auto"}
RULES = 3


def pairs_on(path: Path, options: ReadOptions, scratch: Path) -> tuple[list[Pair], list[str]]:
    """The pairs that can run on this data, and notes on all that they leave out. Images are copied to `scratch`."""
    samples = read_with_any_labels(path, options)
    if samples.layout.is_images:
        refuse_gaps(path)
        return on_images([FACE_PREPARATION, FACE_RECOGNITION], samples, path, scratch)

    notes = [f"Read {samples} from {path}.", *samples.notes]
    rows, columns = _part_to_check(samples, notes)
    X = samples.X[np.ix_(rows, columns)]
    names = [
        quoted(samples.layout.columns[k]) if samples.layout.columns else str(samples.layout.positions[k] + 1)
        for k in columns
    ]
    if not np.ptp(X, axis=0).any():
        raise BadInput(f"{path} needs at least two different rows for there to be anything to compute.")
    pairs, calls = _pca_steps(X, names, notes), _calls_without_classes(X)
    classes, codes = np.unique(samples.labels[rows] if len(samples.labels) else [], return_inverse=True)
    if 1 < len(classes) < len(X):
        pairs += _lda_three_classes(X, codes, classes, names, notes)
        calls |= _calls_with_classes(X, codes + 1.0)
    else:
        notes.append("LDA and the network are left out: they need a column of classes, which --label names.")
    return pairs + pairs_for(calls), notes


def _part_to_check(samples: Samples, notes: list[str]) -> tuple[Index, Index]:
    n, d = samples.X.shape
    columns = _evenly(d, MOST_COLUMNS)
    if len(columns) < d:
        notes.append(f"Checking {len(columns):,} of the {d:,} columns, evenly spaced.")
    by_class = np.argsort(samples.labels, kind="stable") if len(samples.labels) else np.arange(n)
    rows = np.sort(by_class[_evenly(n, min(MOST_ROWS, MOST_VALUES // len(columns)))])
    if len(rows) < n:
        notes.append(f"Checking {len(rows):,} of the {n:,} rows, evenly spaced, with the classes in proportion.")
    return rows, columns


def _evenly(count: int, most: int) -> Index:
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def _pca_steps(X: Matrix, names: list[str], notes: list[str]) -> list[Pair]:
    varying = np.flatnonzero(np.ptp(X, axis=0))[:2]
    if len(varying) < 2:
        notes.append("pca_steps is left out: it needs two columns that vary.")
        return []
    notes.append(f"pca_steps is written for two columns, and takes columns {listing(names[k] for k in varying)}.")
    return [PCA_STEPS.given(x1=X[:, varying[0]], x2=X[:, varying[1]])]


def _lda_three_classes(X: Matrix, codes: Index, classes: Vector, names: list[str], notes: list[str]) -> list[Pair]:
    sizes = np.bincount(codes)
    largest = np.sort(np.argsort(-sizes, kind="stable")[:3])
    groups = [X[codes == code] for code in largest]
    columns = _independent_columns(np.vstack([group - group[0] for group in groups]), 3)
    if len(groups) < 3 or len(columns) < 3 or sizes[largest].min() < 2:
        notes.append(
            "lda_three_classes is left out: it needs three classes of several rows, and three independent columns."
        )
        return []
    notes.append(
        f"lda_three_classes is written for three classes and three columns, and takes classes "
        f"{listing(map(quoted, classes[largest]))} and columns {listing(names[k] for k in columns)}."
    )
    return [LDA_THREE_CLASSES.given(**{f"c{k}": group[:, columns] for k, group in enumerate(groups, start=1)})]


def _independent_columns(differences: Matrix, count: int) -> list[int]:
    """The first columns whose within-class scatter can be inverted, as the published script requires."""
    chosen: list[int] = []
    for column in np.flatnonzero(differences.any(axis=0)).tolist():
        trial = differences[:, [*chosen, column]]
        if len(chosen) < count and np.linalg.matrix_rank(trial / np.abs(trial).max(axis=0), rtol=1e-6) > len(chosen):
            chosen.append(column)
    return chosen


def _calls_without_classes(X: Matrix) -> Calls:
    model = pca_fit(X, 0.95)
    return {
        "pca": (X,),
        "pca_fit": (X, np.inf),
        "project": (with_rows(model), X),
        "pca_reconstruct": (with_rows(model), project(model, X)),
        "fcm_fit": (X, _start(X), 2.0, 20, 1e-5),
    }


def _calls_with_classes(X: Matrix, y: Vector) -> Calls:
    shrinkage = 0.0 if len(X) - len(np.unique(y)) >= X.shape[1] else 0.1
    return {
        "lda_fit": (X, y, np.inf, shrinkage),
        "lda_predict": (with_rows(lda_fit(X, y, np.inf, shrinkage)), X),
        "prbfnn_fit": (X, y, _start(X), NETWORK),
        "prbfnn_predict": (with_rows(prbfnn_fit(X, y, _start(X), NETWORK)), X),
    }


def _start(X: Matrix) -> Matrix:
    return np.random.default_rng(0).random((RULES, len(X)))
