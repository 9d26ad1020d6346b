"""The ways in which two series of the same numbers still make other pictures: their axes, and their names."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping

import numpy as np

from pyport.parity.compare.drawings import Drawing, Panel
from pyport.parity.compare.labels import points_to_another
from pyport.parity.compare.measure import Leeway, are_integers, measure
from pyport.parity.compare.numerals import has_in_order, numerals_in, words_in

UNSEEN = 1e-10
"""No plot shows a share of its range this small."""

_COLOURED = ("imshow", "imagesc", "pcolor")

_ANOTHER_WINDOW = 0.25
"""Limits that are further apart than this share of their span are no mere margin."""

_BESIDE = 0.2
"""A note may be moved by this share of a series' range, to be easier to read."""


def drawn_otherwise(theirs: Drawing, ours: Drawing) -> Iterator[str]:
    yield from _other_axes(theirs.panel, ours.panel)
    if theirs.scaling != ours.scaling:
        yield f"The bars show the {theirs.scaling} in the reference, and the {ours.scaling} in the port."
    if theirs.ends is not None and not _has_same_extent(theirs, ours):
        yield "The image covers another range of x or y in the port."
    if theirs.function == "scatter" and theirs.detail is not None and ours.detail is None:
        yield "The reference colours each point by a value, and the port does not."
    their_range, our_range = (each.panel.limits.get("colour") for each in (theirs, ours))
    if their_range and our_range and not np.allclose(their_range, our_range, atol=UNSEEN * np.ptp(their_range)):
        yield "The colours stand for another range of values in the port."
    if theirs.function in _COLOURED and not their_range and our_range and _has_lost_contrast(theirs, ours, our_range):
        yield "The port's range of colours does not fit its pixels."
    if theirs.matrix is not None and _has_even_cells(theirs) != _has_even_cells(ours):
        yield "Only one side draws this on an uneven grid."
    for axis in _axes_with_another_window(theirs, ours):
        yield f"The two sides set other limits for the {axis} axis."
    if note := _misplaced_note(theirs, ours) or _misplaced_cell_note(theirs, ours):
        yield f'The port puts the note "{note}" at another point.'
    for feature, expected in theirs.features.items():
        if not _has_feature(ours, feature, expected):
            yield f"The port draws this with other {feature}."
    if ours.panel.limits.keys() & {"x", "y"} and _shows_other_points(theirs, ours):
        yield "The port's axis limits show another part of this series."


def _other_axes(theirs: Panel, ours: Panel) -> Iterator[str]:
    for axis in sorted(theirs.log_axes - ours.log_axes):
        yield f"The {axis} axis is logarithmic in the reference, and linear in the port."
    for axis in sorted(ours.log_axes - theirs.log_axes - theirs.perhaps_log_axes):
        yield f"The {axis} axis is linear in the reference, and logarithmic in the port."
    if theirs.is_polar != ours.is_polar:
        yield "Only one side draws this on polar axes."
    if theirs.x_runs_right != ours.x_runs_right:
        yield "The x axis runs the other way in the port."
    if theirs.z_runs_up != ours.z_runs_up:
        yield "The z axis runs the other way in the port."
    # An image is compared as it appears, whichever way its axis runs.
    if theirs.y_runs_up != ours.y_runs_up and not (theirs.has_image or ours.has_image):
        yield "The y axis runs the other way in the port."


def _shows_other_points(theirs: Drawing, ours: Drawing) -> bool:
    """Of a long series, one point at either end may come or go, since x may count from 0."""
    if "barh" in (theirs.function, ours.function) or theirs.panel.is_polar:
        return False
    if theirs.family != "histogram" and not (theirs.family == "points" and _have_as_many_points(theirs, ours)):
        return False
    return abs(_points_in_view(theirs) - _points_in_view(ours)) > min(2, theirs.columns[0].size // 10)


def _has_lost_contrast(theirs: Drawing, ours: Drawing, our_range: tuple[float, ...]) -> bool:
    """`imshow` spreads bytes from 0 to 255 and fractions from 0 to 1, and the others spread the values that they have.

    The port may stretch them, but not clip them.
    """
    assert theirs.matrix is not None and ours.matrix is not None
    finite = theirs.matrix[np.isfinite(theirs.matrix)]
    if theirs.matrix.ndim != 2 or not finite.size or not np.ptp(finite) or not np.ptp(our_range):
        return False
    black, white = finite.min(), finite.max()
    if theirs.greys is not None and theirs.greys.size == 2 and np.ptp(theirs.greys):
        black, white = theirs.greys
    elif theirs.greys is None and theirs.function == "imshow":
        black, white = 0, 1 if white <= 1 else 255 if white <= 255 else 65535
    their_greys = np.clip((theirs.matrix - black) / (white - black), 0, 1)
    our_greys = np.clip((ours.matrix - our_range[0]) / np.ptp(our_range), 0, 1)
    is_clipped = np.unique(our_greys).size < np.unique(their_greys).size / 2
    return bool(is_clipped or np.ptp(our_greys) < np.ptp(their_greys) / 2)


def _has_even_cells(drawing: Drawing) -> bool:
    """An image has no grid of its own, so its cells are even."""
    steps = [np.diff(np.unique(column)) for column in drawing.columns[:2]]
    return all(np.ptp(each) <= each.max() / 20 for each in steps if each.size)


def _axes_with_another_window(theirs: Drawing, ours: Drawing) -> Iterator[str]:
    """Where both sides set limits. Whole numbers may be one less, and the edges of pixels a half more."""
    if theirs.panel.is_polar:
        return
    for axis in sorted(theirs.panel.limits.keys() & ours.panel.limits.keys() & {"x", "y"}):
        ends = np.sort([each.panel.limits[axis] for each in (theirs, ours)])
        is_counted = theirs.ends is None and bool(theirs.matrix is not None or are_integers(theirs.columns[0]))
        slack = 1.0 if is_counted and (axis == "x" or theirs.matrix is not None or theirs.function == "barh") else 0.0
        with np.errstate(all="ignore"):
            if axis in theirs.panel.log_axes:
                ends, slack = np.log(ends), 0.0
            if (np.abs(ends[0] - ends[1]) > _ANOTHER_WINDOW * np.ptp(ends[0]) + slack).any():
                yield axis


def _have_as_many_points(theirs: Drawing, ours: Drawing) -> bool:
    """In a plane."""
    sizes = [each.size for each in (*theirs.columns, *ours.columns)]
    return len(theirs.columns) == len(ours.columns) == 2 and min(sizes) == max(sizes) > 0


def _misplaced_note(theirs: Drawing, ours: Drawing) -> str:
    """One that the reference puts beside a point of this series, and the port far from that point."""
    shared = _shared_notes(theirs.panel, ours.panel) if theirs.family == "points" else {}
    if not shared or not _have_as_many_points(theirs, ours):
        return ""
    their_points, our_points = theirs.shown, ours.shown
    near = _BESIDE * np.ptp(our_points, axis=0)
    for note, (their_place, our_place) in shared.items() if near.all() else ():
        marked = our_points[(np.abs(their_points - their_place) <= near / 4).all(axis=1)]
        if len(marked) and (np.abs(marked - our_place) > near).any(axis=1).all():
            return note
    return ""


def _misplaced_cell_note(theirs: Drawing, ours: Drawing) -> str:
    """The notes on an image may all be moved alike, as by counting from 0, but not into other cells."""
    shared = _shared_notes(theirs.panel, ours.panel) if theirs.family == "image" else {}
    if len(shared) < 2 or theirs.ends is not None or ours.ends is not None:
        return ""
    moves = np.array([our_place - their_place for their_place, our_place in shared.values()])
    is_astray = (np.abs(moves - np.median(moves, axis=0)) > 0.5).any(axis=1)
    return list(shared)[int(np.argmax(is_astray))] if is_astray.any() else ""


def _shared_notes(theirs: Panel, ours: Panel) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Each text that both sides have once, with its two places."""
    places = ((note, [*theirs.notes[note], *ours.notes[note]]) for note in sorted(theirs.notes.keys() & ours.notes))
    return {note: (both[0], both[1]) for note, both in places if len(both) == 2}


def _points_in_view(drawing: Drawing) -> int:
    is_in_view = np.ones(1, bool)
    for axis, column in zip("xy", drawing.columns, strict=False):
        low, high = sorted(drawing.panel.limits.get(axis, (-np.inf, np.inf)))
        margin = UNSEEN * (high - low) if np.isfinite(high - low) else 0
        is_in_view = is_in_view & (column >= low - margin) & (column <= high + margin)
    return int(is_in_view.sum())


def named_otherwise(
    theirs: Drawing, counterparts: Mapping[Drawing, Drawing], panels: Collection[Panel]
) -> Iterator[tuple[str, str]]:
    """A rule and a reason for each name that belongs elsewhere. `panels` are all of the reference's."""
    ours = counterparts[theirs]
    their_panel, our_panel = theirs.panel, ours.panel
    if _is_another_title(their_panel.title, our_panel.title, (each.title for each in panels)):
        yield "legend-differs", f'The reference titles this "{their_panel.title}", and the port "{our_panel.title}".'
    elif points_to_another(their_panel.title, our_panel.title, (each.title for each in panels)):
        reason = f'The reference titles this "{their_panel.title}", and the port "{our_panel.title}".'
        yield "legend-in-crossed-order", reason
    for their_file, our_file in zip(their_panel.files[-1:], our_panel.files[-1:], strict=False):
        others = (name for each in panels for name in each.files if name not in their_panel.files)
        if points_to_another(their_file, our_file, others):
            reason = f'The reference saves this as "{their_file}", and the port as "{our_file}".'
            yield "legend-in-crossed-order", reason
    if "barh" not in (theirs.function, ours.function) and _has_exchanged_labels(their_panel, our_panel):
        yield "legend-differs", "The port has the label of the x axis on the y axis, and the other way round."
    for axis, label in their_panel.labels.items():
        own = our_panel.labels.get(axis, "")
        if points_to_another(label, own, (each.labels.get(axis, "") for each in panels)):
            yield "legend-in-crossed-order", f'The reference labels this "{label}", and the port "{own}".'
    their_name, our_name = their_panel.legend.get(theirs), our_panel.legend.get(ours)
    if their_name and our_name and _plain(their_name) != _plain(our_name):
        if _plain(our_name) in map(_plain, their_panel.legend.values()):
            yield "legend-differs", f'The reference calls this "{their_name}", and the port "{our_name}".'
        elif points_to_another(their_name, our_name, their_panel.legend.values()):
            yield "legend-in-crossed-order", f'The reference calls this "{their_name}", and the port "{our_name}".'
        elif _is_named_out_of_order(their_panel, our_panel, counterparts):
            yield "legend-in-crossed-order", "The port's legend has other words, and its curves in another order."


def _is_another_title(theirs: str, ours: str, titles: Iterable[str]) -> bool:
    """One that the reference has over another panel."""
    if not theirs or not ours:
        return False
    if words_in(theirs) == words_in(ours) and has_in_order(numerals_in(theirs), numerals_in(ours)):
        return False
    if _plain(theirs) == _plain(ours):
        return False
    return _plain(ours) in map(_plain, titles)


def _has_exchanged_labels(theirs: Panel, ours: Panel) -> bool:
    their_x, their_y, our_x, our_y = (_plain(panel.labels.get(axis, "")) for panel in (theirs, ours) for axis in "xy")
    return bool(their_x and their_y) and their_x != their_y and (our_x, our_y) == (their_y, their_x)


def _is_named_out_of_order(theirs: Panel, ours: Panel, counterparts: Mapping[Drawing, Drawing]) -> bool:
    partners = [counterparts[each] for each in theirs.legend if each in counterparts]
    places = [each.legend_position for each in partners if each in ours.legend]
    return places != sorted(places)


def _plain(label: str) -> str:
    """Two languages mark up a formula in other ways."""
    return "".join(filter(str.isalnum, label.lower())) if words_in(label) else label.strip()


def _has_feature(drawing: Drawing, feature: str, expected: np.ndarray) -> bool:
    own = drawing.features.get(feature)
    if feature == "number of levels":
        # Matplotlib takes the number only as a wish.
        return "levels" not in drawing.features or _levels_drawn(drawing) >= expected[0] // 2
    if feature == "number of bins":
        return drawing.detail is None or bool(drawing.detail == expected[0])
    if feature == "bin widths":
        return own is not None and np.allclose(own, expected[0])
    if feature == "bases":
        return own is None or (expected.size in (1, own.size) and np.allclose(own, expected, rtol=UNSEEN, atol=0))
    if own is None or own.size != expected.size:
        return False
    if feature == "colour values":
        # The points may be in another order. That each keeps its colour is compared with the points.
        own, expected = np.sort(own), np.sort(expected)
        # Whole numbers may number groups from 0.
        if are_integers(expected) and np.array_equal(own, expected - 1):
            return True
    if feature == "marker sizes":
        # Each library has its own unit.
        own, expected = (each / (np.abs(each).max() or 1) for each in (own, expected))
    return measure(expected, own, Leeway(rtol=UNSEEN, one_scale=True)).agrees


def _levels_drawn(contours: Drawing) -> int:
    levels = contours.features["levels"]
    return int(((levels >= np.nanmin(contours.shown)) & (levels <= np.nanmax(contours.shown))).sum())


def _has_same_extent(theirs: Drawing, ours: Drawing) -> bool:
    """To a cell, since MATLAB is given the centres of the outer cells and Matplotlib their edges."""
    assert theirs.ends is not None and theirs.matrix is not None
    cells = np.maximum(np.array(np.atleast_2d(theirs.matrix).shape[1::-1]) - 1, 1)
    counted = np.array([0, cells[0], 0, cells[1]])
    their_ends, our_ends = (
        np.sort(each.reshape(2, 2)) for each in (theirs.ends, counted if ours.ends is None else ours.ends)
    )
    return bool((np.abs(their_ends - our_ends) <= (1.001 * np.ptp(their_ends, axis=1) / cells)[:, None]).all())
