"""Whether two sides draw the same points, though in other calls, in another order or at other steps."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from pyport.parity.compare.drawings import Drawing, table_of
from pyport.parity.compare.measure import Difference, magnitudes
from pyport.parity.values import is_numeric

LOOK_AHEAD = 64
"""A loop may draw thousands of series. Each is looked for among this many of the port's next ones."""

_ON_A_CURVE = 1e-3
"""Less than a pixel."""


def as_curves(theirs: Drawing, ours: Drawing) -> Difference:
    """Two solvers take their own steps along one curve. Each point of the port's must lie on the reference's."""
    if (
        len(theirs.columns) != len(ours.columns)
        or not is_numeric(theirs.shown)
        or not is_numeric(ours.shown)
        or len(theirs.shown) < 2
    ):
        return Difference("shape", np.inf, theirs.shown, ours.shown)
    from scipy.spatial import KDTree

    scale = np.maximum(np.ptp(theirs.shown, axis=0), 1e-300)
    curve, points = theirs.shown / scale, ours.shown / scale
    length = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(curve, axis=0), axis=1))])
    along = np.linspace(0, length[-1], int(min(length[-1] / _ON_A_CURVE * 4, 1e6)) + 2)
    dense = np.column_stack([np.interp(along, length, each) for each in curve.T])
    error = max(KDTree(dense).query(points)[0].max(), np.abs(curve[[0, -1]] - points[[0, -1]]).max())
    return Difference(
        "" if error <= _ON_A_CURVE else "shape",
        float(error),
        theirs.shown,
        ours.shown,
        _ON_A_CURVE,
        container="the same curve, through other points",
    )


def as_points(theirs: list[Drawing], ours: list[Drawing], rtol: float) -> Iterator[tuple[Drawing, Drawing]]:
    """Pairs of series whose points the other side draws in another order, or split among other calls."""
    from scipy.spatial import KDTree

    for kind in {(each.family, len(each.columns)) for each in theirs if each.columns}:
        sides = [
            [each for each in side if (each.family, len(each.columns)) == kind and is_numeric(table_of(each.columns))]
            for side in (theirs, ours)
        ]
        if not all(sides):
            continue
        tables = [
            [table[np.isfinite(table).all(axis=1)] for table in (table_of(each.columns) for each in side)]
            for side in sides
        ]
        scale = np.array([magnitudes(each).max(initial=0) or 1.0 for each in np.vstack(tables[0]).T])
        trees = [KDTree(np.vstack(each) / scale) for each in tables]
        # Each point of either series must be one of the other side's.
        is_kept = [len(table) > 0 and (trees[0].query(table / scale, p=np.inf)[0] <= rtol).all() for table in tables[1]]
        kept = [(drawing, table) for drawing, table, keeps in zip(sides[1], tables[1], is_kept, strict=True) if keeps]
        if kept:
            tree = KDTree(np.vstack([table for _, table in kept]) / scale)
            owners = np.repeat(np.arange(len(kept)), [len(table) for _, table in kept])
            for drawing, table in zip(sides[0], tables[0], strict=True):
                gaps, nearest = tree.query(table / scale, p=np.inf)
                if len(table) and (gaps <= rtol).all():
                    partners = [kept[each] for each in np.unique(owners[nearest])]
                    if _is_same_picture(drawing, table / scale, [(one, rows / scale) for one, rows in kept], rtol):
                        yield from ((drawing, each) for each, _ in partners)


def _is_same_picture(theirs: Drawing, points: np.ndarray, ours: list[tuple[Drawing, np.ndarray]], rtol: float) -> bool:
    """A line has the same segments. A group of markers is part of one of the port's, or made of whole ones."""
    from scipy.spatial import KDTree

    def is_among(some: np.ndarray, others: np.ndarray) -> bool:
        return bool(len(others) and (KDTree(others).query(some, p=np.inf)[0] <= rtol).all())

    def middles(rows: np.ndarray) -> np.ndarray:
        return (rows[1:] + rows[:-1]) / 2

    if any(theirs.detail is not None and each.detail is not None and len(rows) == len(points) for each, rows in ours):
        # With its own bins or colours a series can only be reordered, and they with it.
        own = np.column_stack([points, np.resize(theirs.detail, len(points))])  # type: ignore[arg-type]
        alike = ((rows, each.detail) for each, rows in ours if each.detail is not None)
        return any(is_among(own, np.column_stack([rows, np.resize(detail, len(rows))])) for rows, detail in alike)
    lines = [middles(rows) for each, rows in ours if each.is_joined and len(rows) > 1]
    if theirs.is_joined and lines and len(points) > 1:
        return is_among(middles(points), np.vstack(lines))
    if any(is_among(points, rows) for _, rows in ours[:LOOK_AHEAD]):
        return True
    own_tree = KDTree(points)
    inside = [rows for _, rows in ours if (own_tree.query(rows, p=np.inf)[0] <= rtol).all()]
    return bool(inside) and is_among(points, np.vstack(inside))
