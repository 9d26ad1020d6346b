"""Whether two sides draw the same points, though in other calls, in another order or at other steps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pyport.parity.compare.drawings import Drawing, table_of
from pyport.parity.compare.measure import Difference, magnitudes
from pyport.parity.values import is_numeric

LOOK_AHEAD = 64
"""A loop may draw thousands of series. Each is looked for among this many of the port's next ones."""

_ON_A_CURVE = 1e-3
"""Less than a pixel."""

_CORNER_CUT = 0.1
"""Through fewer points, the port's line may miss the curve by this share of its range."""

_NOT_SETS_OF_POINTS = ("pie", "histogram", "boxplot")
"""The names of a pie's slices go by their order. The others count how often each value occurs."""


def as_curves(theirs: Drawing, ours: Drawing) -> Difference:
    """Two solvers take their own steps along one curve. Each point of the port's must lie on the reference's."""
    if (
        len(theirs.columns) != len(ours.columns)
        or not is_numeric(theirs.shown)
        or not is_numeric(ours.shown)
        or len(theirs.shown) < 2
    ):
        return Difference("shape", np.inf, theirs.shown, ours.shown)
    scale = np.maximum(np.ptp(theirs.shown, axis=0), 1e-300)
    curve, points = theirs.shown / scale, ours.shown / scale
    error = max(_furthest_from(curve, points), np.abs(curve[[0, -1]] - points[[0, -1]]).max())
    if error <= _ON_A_CURVE and (cut := _furthest_from(points, curve)) > _CORNER_CUT:
        error = cut
    return Difference(
        "" if error <= _ON_A_CURVE else "shape",
        float(error),
        theirs.shown,
        ours.shown,
        _ON_A_CURVE,
        container="the same curve, through other points",
    )


def _furthest_from(curve: np.ndarray, points: np.ndarray) -> float:
    from scipy.spatial import KDTree

    length = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(curve, axis=0), axis=1))])
    along = np.linspace(0, length[-1], int(min(length[-1] / _ON_A_CURVE * 4, 1e6)) + 2)
    dense = np.column_stack([np.interp(along, length, each) for each in curve.T])
    return float(KDTree(dense).query(points)[0].max())


def as_points(theirs: list[Drawing], ours: list[Drawing], rtol: float) -> Iterator[tuple[Drawing, Drawing]]:
    """Pairs of series whose points the other side draws in another order, or split among other calls."""
    movable = (each for each in theirs if each.columns and each.family not in _NOT_SETS_OF_POINTS)
    for kind in {(each.family, len(each.columns)) for each in movable}:
        sides = [
            [each for each in side if (each.family, len(each.columns)) == kind and is_numeric(table_of(each.columns))]
            for side in (theirs, ours)
        ]
        if all(sides):
            points = np.vstack([_finite(table_of(each.columns)) for each in sides[0]])
            scale = np.array([magnitudes(each).max(initial=0) or 1.0 for each in points.T])
            their_series, our_series = ([_Series.of(each, scale) for each in side] for side in sides)
            yield from _paired(their_series, our_series, rtol)


class _Series(NamedTuple):
    """`middles` are those of a line's segments or a polygon's edges. Both are on the scale of the reference's range."""

    drawing: Drawing
    points: np.ndarray
    middles: np.ndarray

    @classmethod
    def of(cls, drawing: Drawing, scale: np.ndarray) -> _Series:
        rows = table_of(drawing.columns) / scale
        path = np.vstack([rows, rows[:1]]) if drawing.family == "fill" else rows if drawing.is_joined else rows[:0]
        has_length = (path[1:] != path[:-1]).any(axis=1)
        # A line is broken where a point is NaN.
        return cls(drawing, _finite(rows), _finite((path[1:] + path[:-1])[has_length] / 2))


class _Cloud:
    """The points of some series, to look others up in."""

    def __init__(self, tables: list[np.ndarray], rtol: float) -> None:
        from scipy.spatial import KDTree

        self.tree, self.rtol = KDTree(np.vstack(tables)), rtol
        self.owners = np.repeat(np.arange(len(tables)), list(map(len, tables)))

    def has(self, points: np.ndarray) -> bool:
        return bool((self.tree.query(points, p=np.inf)[0] <= self.rtol).all())

    def owners_of(self, points: np.ndarray) -> list[int]:
        return np.unique(self.owners[self.tree.query(points, p=np.inf)[1]]).tolist()


def _finite(rows: np.ndarray) -> np.ndarray:
    return rows[np.isfinite(rows).all(axis=1)]


def _paired(theirs: list[_Series], ours: list[_Series], rtol: float) -> Iterator[tuple[Drawing, Drawing]]:
    """Each point of either series must be one of the other side's, and so must each segment where both have lines."""
    points, middles = _Cloud([each.points for each in theirs], rtol), _Cloud([each.middles for each in theirs], rtol)
    kept = [each for each in ours if len(each.points) and points.has(each.points)]
    kept = [each for each in kept if not middles.owners.size or middles.has(each.middles)]
    if not kept:
        return
    our_points = _Cloud([each.points for each in kept], rtol)
    our_middles = _Cloud([each.middles for each in kept], rtol)
    for series in (each for each in theirs if len(each.points) and our_points.has(each.points)):
        are_lines = len(series.middles) and our_middles.owners.size
        if our_middles.has(series.middles) if are_lines else _has_same_markers(series, kept, rtol):
            yield from ((series.drawing, kept[at].drawing) for at in our_points.owners_of(series.points))


def _has_same_markers(theirs: _Series, ours: list[_Series], rtol: float) -> bool:
    """A group of markers is part of one of the port's, or made of whole ones."""
    alike = [each for each in ours if each.drawing.detail is not None]
    if theirs.drawing.detail is not None and any(len(each.points) == len(theirs.points) for each in alike):
        # With its own bins or colours a series can only be reordered, and they with it.
        return any(_Cloud([_with_detail(each)], rtol).has(_with_detail(theirs)) for each in alike)
    if any(_Cloud([each.points], rtol).has(theirs.points) for each in ours[:LOOK_AHEAD]):
        return True
    own = _Cloud([theirs.points], rtol)
    inside = [each.points for each in ours if own.has(each.points)]
    return bool(inside) and _Cloud(inside, rtol).has(theirs.points)


def _with_detail(series: _Series) -> np.ndarray:
    assert series.drawing.detail is not None
    return np.column_stack([series.points, np.resize(series.drawing.detail, len(series.points))])
