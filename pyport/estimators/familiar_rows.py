"""How unlike the training rows a row is. Above 1 it is unfamiliar. Needs NumPy alone.

A model is shared more freely than its data, so it keeps no row: only each column's range, and the means of groups.
"""

import numpy as np

from pyport.functions.column_scale import column_scale
from pyport.matlab import Index, Matrix, Struct, Vector, realmin

MOST_ROWS, MOST_VALUES, FEWEST_ROWS = 2000, 100_000, 200
"""A large table is summed up from a sample: fewer rows if they are wide."""
ROWS_OF_A_RARE_CLASS = 10
USUAL_GROUP, SMALLEST_GROUP, MOST_GROUPS = 8, 3, 100
USUAL = 0.99
"""This share of the sampled rows, each judged by the others, is within each limit."""
LEAST_EXCURSION = 1 / 3
"""A value is familiar up to half a column's range beyond it."""
ROWS_AT_ONCE = 256
_MARGIN = 1.01


def summary_of_rows(X: Matrix, codes: Index) -> Struct:
    """What `row_unfamiliarity` needs to know of a training table."""
    sample = _sample(X, codes)
    # A row's own copy would make it look perfectly usual.
    distinct = np.sort(list({X[at].tobytes(): at for at in sample.tolist()}.values()))
    rows = X[distinct]
    mu, s = column_scale(rows)
    scaled = (rows - mu) / s
    groups = _groups(scaled, codes[distinct])
    centres, sizes = _means(scaled, groups), np.bincount(groups)
    distances = _distances(scaled, centres)
    to_own = distances[np.arange(len(rows)), groups]
    # Without the row itself, the mean of its group is further from it.
    distances[np.arange(len(rows)), groups] *= (sizes / np.maximum(sizes - 1, 1))[groups]
    summary = _summary(rows, mu, s, centres, distances.min(axis=1))
    # The group of a rare class is wider than the others. Each reaches at least to its own rows.
    np.maximum.at(summary["reach"], groups, _MARGIN * to_own)
    return summary


def summary_of_kept_rows(kept: Matrix) -> Struct:
    """For a model of format 2, which kept rows. Each stands for a group, so that it flags what it always did."""
    rows = np.unique(kept, axis=0)
    mu, s = column_scale(rows)
    scaled = (rows - mu) / s
    distances = _distances(scaled, scaled)
    np.fill_diagonal(distances, np.inf if len(rows) > 1 else 0)
    return _summary(rows, mu, s, scaled, distances.min(axis=1))


def row_unfamiliarity(summary: Struct, X: Matrix) -> Vector:
    """A row is unfamiliar if it is far from every group, or if one of its values is far outside its column."""

    def of(rows: Matrix) -> Vector:
        distances = _distances((rows - summary["mu"]) / summary["s"], summary["centres"])
        outside = _excursions(rows, summary["low"], summary["high"]).max(axis=1)
        with np.errstate(over="ignore"):
            return np.maximum((distances / summary["reach"]).min(axis=1), outside / summary["widest"])

    return np.concatenate([of(X[done : done + ROWS_AT_ONCE]) for done in range(0, len(X), ROWS_AT_ONCE)])


def oddest_column(summary: Struct, X: Matrix) -> int | None:
    """The column that is far outside its range in more of the rows X than any other, if one is."""
    counts = np.sum(_excursions(X, summary["low"], summary["high"]) > LEAST_EXCURSION, axis=0)
    return int(counts.argmax()) if np.sum(counts == counts.max()) == 1 and counts.max() > 0 else None


def _sample(X: Matrix, codes: Index) -> Index:
    """The positions of all rows, or of a sample that misses no class."""
    count = max(min(MOST_ROWS, MOST_VALUES // X.shape[1]), FEWEST_ROWS)
    if len(X) <= count:
        return np.arange(len(X))
    chosen = np.random.default_rng(0).choice(len(X), count, replace=False)
    sampled = np.bincount(codes[chosen], minlength=codes.max() + 1)
    least = min(ROWS_OF_A_RARE_CLASS, -(-count // len(sampled)))
    rare = [np.flatnonzero(codes == code)[:least] for code in np.flatnonzero(sampled < least)]
    return np.unique(np.concatenate([chosen, *rare]))


def _groups(rows: Matrix, codes: Index) -> Index:
    """Two rounds of k-means, from some rows of each class. A group too small to hide its rows joins the others."""
    shuffled = np.random.default_rng(0).permutation(len(rows))
    _, one_of_each_class = np.unique(codes[shuffled], return_index=True)
    count = min(len(rows) // USUAL_GROUP, MOST_GROUPS)
    centres = rows[shuffled[np.union1d(np.arange(count), one_of_each_class)]]
    for _ in range(2):
        centres = _means(rows, np.unique(_nearest(rows, centres), return_inverse=True)[1])
    sizes = np.bincount(_nearest(rows, centres), minlength=len(centres))
    return _nearest(rows, centres[(sizes >= SMALLEST_GROUP) | (np.arange(len(sizes)) == sizes.argmax())])


def _nearest(rows: Matrix, centres: Matrix) -> Index:
    return np.argmax(rows @ centres.T - np.vecdot(centres, centres) / 2, axis=1)


def _means(rows: Matrix, groups: Index) -> Matrix:
    members = np.eye(groups.max() + 1)[groups].T
    return members @ rows / members.sum(axis=1, keepdims=True)


def _distances(rows: Matrix, centres: Matrix) -> Matrix:
    squares = rows @ (-2 * centres.T) + np.vecdot(centres, centres) + np.vecdot(rows, rows)[:, None]
    return np.sqrt(np.maximum(squares, 0))


def _summary(rows: Matrix, mu: Vector, s: Vector, centres: Matrix, distances: Vector) -> Struct:
    middle, high = np.quantile(distances, [0.5, USUAL])
    return {
        "mu": mu,
        "s": s,
        "centres": centres,
        "reach": np.full(len(centres), max(high + (high - middle) / 2, realmin)),  # the tail goes on past `high`
        "low": rows.min(axis=0),
        "high": rows.max(axis=0),
        "widest": _excursion_limit(rows) if len(rows) > 1 else LEAST_EXCURSION,
    }


def _excursion_limit(rows: Matrix) -> float:
    """Among many columns, or sparse ones, it is usual for a row to be outside the others' range somewhere."""
    ordered = np.sort(rows, axis=0)
    low = np.where(rows == ordered[0], ordered[1], ordered[0])
    high = np.where(rows == ordered[-1], ordered[-2], ordered[-1])
    return max(float(np.quantile(_excursions(rows, low, high).max(axis=1), USUAL)), LEAST_EXCURSION)


def _excursions(X: Matrix, low: Matrix, high: Matrix) -> Matrix:
    """How much of the range that would hold each value lies outside [low, high], from 0 to 1.

    A positive column is also measured in logarithms, where a value in too large a unit does not hide near zero.
    """
    positive = (X > 0) & (low > 0)
    logarithms = (np.log(np.where(positive, values, 1)) for values in (X, low, high))
    return np.maximum(_share_outside(X, low, high), _share_outside(*logarithms))


def _share_outside(X: Matrix, low: Matrix, high: Matrix) -> Matrix:
    beyond = np.maximum(np.maximum(low - X, X - high), 0)
    return beyond / np.maximum(beyond + (high - low), realmin)
