"""Read what the real Matplotlib draws, and note it as the MATLAB call that would draw the same.

The drawing methods of Axes are wrapped, so pyplot, pandas and seaborn are all seen. Importing this module also draws
one figure, which spares each forked run the cost of Matplotlib's first.
"""

from __future__ import annotations

import functools
import io
import os
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.category import UnitData
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from mpl_toolkits.mplot3d import Axes3D

from pyport.parity.values import is_numeric, plain, stacked
from pyport.parity.worker.job import Place

Calls = Iterator[list[Any]]

_SCALINGS = {(False, False): "count", (True, False): "pdf", (False, True): "cumcount", (True, True): "cdf"}
"""MATLAB's word for a histogram, by whether it is a density and whether it is cumulative."""

_STEPS = {"steps": 0.0, "steps-pre": 0.0, "steps-mid": 0.5, "steps-post": 1.0}
_MOST_PICTURES, _PICTURE_DPI = 24, 90


def _array(values: Any) -> Any:
    if np.ndim(values) == 1 and len(values) and hasattr(next(iter(values)), "to_timestamp"):
        values = [each.to_timestamp() for each in values]
    values = stacked(plain(values, copy=True))
    # Text along an axis stands for its positions.
    return values if is_numeric(values) else np.arange(1.0, len(values) + 1)


def _lines(name: str, drawn: Any, args: Any, options: Any) -> Calls:
    for line in drawn:
        style = ("" if line.get_linestyle() == "None" else "-") + str(line.get_marker()).replace("None", "")[:1]
        if line.get_drawstyle() in _STEPS:
            yield ["stairs", line, style, "steps", np.array(_STEPS[line.get_drawstyle()])]
        else:
            yield ["plot3" if hasattr(line, "get_data_3d") else name, line, style]


def _points(name: str, drawn: Any, args: Any, options: Any) -> Calls:
    if hasattr(drawn, "_offsets3d"):
        yield ["scatter3", *map(_array, drawn._offsets3d)]
    else:
        x, y = (*args, options.get("x"), options.get("y"))[:2] if len(args) != 1 else (args[0], options["y"])
        colours = [] if drawn.get_array() is None else [np.array(drawn.get_array(), float)]
        yield ["scatter", _array(x), _array(y), np.array(drawn.get_sizes(), float), *colours]


def _histogram(name: str, drawn: Any, args: Any, options: Any) -> Calls:
    scaling = _SCALINGS[bool(options.get("density")), bool(options.get("cumulative"))]
    weights = options.get("weights")
    if weights is not None and scaling == "count":
        scaling = "probability" if np.isclose(np.sum(weights), 1) else "sum of weights"
    data = _array(args[0] if args else options["x"])
    yield [
        "hist",
        data,
        np.array(len(drawn[1]) - 1.0),
        "Normalization",
        scaling,
        "bin edges",
        np.array(drawn[1][1:-1], float),
        "bin widths",
        np.diff(drawn[1]) * 1.0,
        "bin limits",
        np.array(drawn[1], float)[[0, -1]],
        "values outside the bins",
        np.array(np.sum((data < drawn[1][0]) | (data > drawn[1][-1])), float),
    ]


def _bars(name: str, drawn: Any, args: Any, options: Any) -> Calls:
    places = _array(args[0] if args else options.get("x", options.get("y")))
    bases = np.array([bar.get_y() if name == "bar" else bar.get_x() for bar in drawn], float)
    yield [name, np.broadcast_to(places, len(drawn)).copy(), bases + _array(drawn.datavalues), "bases", bases]


def _image(name: str, drawn: Any, args: Any, options: Any) -> Calls:
    limits = [np.array(drawn.get_clim(), float)] if "vmin" in options and options["vmin"] is not None else []
    pixels, places = _array(args[0] if args else options["X"]), []
    if options.get("extent") is not None:
        left, right, bottom, top = drawn.get_extent()
        rows = (top, bottom) if drawn.origin == "upper" else (bottom, top)
        places = [_outer_centres((left, right), pixels.shape[1]), _outer_centres(rows, len(pixels))]
    yield ["imagesc", *places, pixels, *limits]


def _outer_centres(edges: tuple[float, float], count: int) -> np.ndarray:
    half = (edges[1] - edges[0]) / count / 2
    return np.array([edges[0] + half, edges[1] - half])


def _stems(name: str, drawn: Any, args: Any, options: Any) -> Calls:
    yield ["stem3" if hasattr(drawn.markerline, "get_data_3d") else "stem", drawn.markerline]


def _error_bars(name: str, drawn: Any, args: Any, options: Any) -> Calls:
    x, y, errors = (*args, *(options.get(each) for each in ("x", "y", "yerr")[len(args) :]))[:3]
    errors = [] if errors is None else [_array(errors)]
    yield ["errorbar", _array(x), _array(y), *(errors[0] if errors and errors[0].ndim == 2 else errors)]


def _as_given(matlab: str, most: int) -> Callable[..., Calls]:
    def read(name: str, drawn: Any, args: Any, options: Any) -> Calls:
        data = [each for each in args[:most] if not isinstance(each, str)] or [options.get("x")]
        is_3d = matlab == "quiver" and len(args) >= 6
        yield [matlab + "3" * is_3d, *map(_array, args[:6] if is_3d else data)]

    return read


def _contours(name: str, drawn: Any, args: Any, options: Any) -> Calls:
    data = args[: 3 if len(args) > 2 else 1]
    yield ["contour", *map(_array, data), "levels", np.array(drawn.levels, float)]


def _area(name: str, drawn: Any, args: Any, options: Any) -> Calls:
    """Its upper edge."""
    given = dict(zip(("x", "y1", "y2"), args)) | options
    curves = [_array(given[each]) for each in ("y1", "y2") if np.ndim(given.get(each))]
    yield ["area", _array(given["x"]), max(curves, key=lambda each: np.abs(each).sum())]


def _rule(name: str, drawn: Any, args: Any, options: Any) -> Calls:
    """Its ends are shares of the axes. With others than nearly 0 and 1, they were probably meant as data."""
    place, ends = drawn.get_data() if name == "axvline" else drawn.get_data()[::-1]
    if min(ends) >= 0 and max(ends) <= 1 and np.ptp(ends) >= 0.9:
        yield ["xline" if name == "axvline" else "yline", _array(place[0])]


_READERS: dict[str, Callable[..., Calls]] = {
    **dict.fromkeys(("plot", "semilogx", "semilogy", "loglog", "step", "plot3D"), _lines),
    **dict.fromkeys(("scatter", "scatter3D"), _points),
    **dict.fromkeys(("bar", "barh"), _bars),
    **dict.fromkeys(("imshow", "matshow"), _image),
    **dict.fromkeys(("axvline", "axhline"), _rule),
    **dict.fromkeys(("pcolor", "pcolormesh"), _as_given("pcolor", 3)),
    **dict.fromkeys(("contour", "contourf", "contour3D"), _contours),
    "hist": _histogram,
    "stem": _stems,
    "errorbar": _error_bars,
    "plot_surface": _as_given("surf", 3),
    "plot_wireframe": _as_given("mesh", 3),
    "quiver": _as_given("quiver", 4),
    "fill": _as_given("fill", 2),
    "fill_between": _area,
    "stairs": _as_given("stairs", 1),
    **{name: _as_given(name, 1) for name in ("pie", "boxplot", "spy")},
}


class _Saved(NamedTuple):
    """A figure as it was saved: by which line, and after how many calls had drawn in it."""

    figure: Any
    place: Place
    drawings: int
    has_data: bool


class Plots:
    def __init__(self, place: Callable[[], Place]) -> None:
        self.place, self.depth = place, 0
        self.calls: list[tuple[Place, tuple[Any, int], Any, list[Any]]] = []
        self.clearings: Counter[Any] = Counter()
        self.settings_before_clearing: dict[tuple[Any, int], list[list[Any]]] = {}
        self.drawn_in: set[tuple[Any, int]] = set()
        self.counts: Counter[Any] = Counter()
        self.legends: dict[Any, list[Any]] = {}
        self.saved: dict[str, _Saved] = {}

    def install(self, is_experiment: bool) -> None:
        for kind in (Axes, Axes3D):
            for name in _READERS.keys() & vars(kind).keys():
                setattr(kind, name, self._watched(name, getattr(kind, name)))
        Axes.clear = self._watched_clearing(Axes.clear)  # type: ignore[method-assign]
        Legend.__init__ = self._watched_legend(Legend.__init__)  # type: ignore[method-assign]
        # There is no window: showing a figure closes it, as in a notebook, and nothing waits.
        plt.show, plt.pause, plt.waitforbuttonpress = lambda *_, **__: plt.close("all"), _nothing, _nothing
        if is_experiment:
            Figure.tight_layout = Figure.savefig = _nothing  # type: ignore[method-assign]
        Figure.savefig = self._watched_saving(Figure.savefig)  # type: ignore[method-assign]

    def _watched(self, name: str, method: Any) -> Any:
        @functools.wraps(method)
        def draw(axes: Any, *args: Any, **options: Any) -> Any:
            self.depth += 1
            try:
                drawn = method(axes, *args, **options)
            finally:
                self.depth -= 1
            if not self.depth and not hasattr(axes, "_colorbar") and axes.get_label() != "<colorbar>":
                panel = axes, self.clearings[axes]
                self.calls += [(self.place(), panel, drawn, call) for call in _read(name, drawn, args, options)]
                self.counts[axes.figure] += 1
                self.drawn_in.add(panel)
            return drawn

        return draw

    def _watched_clearing(self, clear: Any) -> Any:
        """What is drawn in cleared axes is another picture."""

        @functools.wraps(clear)
        def watched(axes: Any) -> None:
            if (panel := (axes, self.clearings[axes])) in self.drawn_in:
                self.settings_before_clearing[panel] = list(_setting_of(axes))
            self.clearings[axes] += 1
            clear(axes)

        return watched

    def _watched_legend(self, make: Any) -> Any:
        """A legend keeps only copies of what it names."""

        @functools.wraps(make)
        def watched(legend: Any, parent: Any, handles: Any, labels: Any, *args: Any, **options: Any) -> None:
            handles, labels = list(handles), list(labels)
            make(legend, parent, handles, labels, *args, **options)
            self.legends[parent] = list(zip(handles, map(str, labels)))

        return watched

    def _watched_saving(self, save: Any) -> Any:
        """A figure that was shown or closed is gone, and pyplot then saves a new, blank one."""

        @functools.wraps(save)
        def watched(figure: Any, fname: Any, *args: Any, **options: Any) -> Any:
            if not isinstance(fname, io.BytesIO):
                name = str(fname) if isinstance(fname, (str, os.PathLike)) else f"page {len(self.saved) + 1}"
                has_data = any(axes.has_data() for axes in figure.axes)
                self.saved[name] = _Saved(figure, self.place(), self.counts[figure], has_data)
            return save(figure, fname, *args, **options)

        return watched

    def saved_figures(self) -> dict[str, str]:
        states: dict[str, str] = {}
        first_places: dict[object, Place] = {}
        finished = {each.figure for each in self.saved.values() if each.drawings == self.counts[each.figure]}
        for name, saved in self.saved.items():
            # A loop may change its curves in place, and save each frame.
            place = first_places.setdefault((saved.figure, saved.drawings, os.path.splitext(name)[1]), saved.place)
            if not saved.has_data:
                states[name] = "blank"
            elif place != saved.place:
                states[name] = "repeated"
            else:
                states[name] = "whole" if saved.figure in finished else "unfinished"
        return states

    def drawn(self, with_pictures: bool) -> list[tuple[Place, list[Any]]]:
        """Lines are read only now, as set_data may have changed them."""
        calls: list[tuple[Place, list[Any]]] = []
        figures: dict[Any, int] = {}
        by_axes: dict[Any, list[tuple[Place, Any, list[Any]]]] = {}
        for place, panel, artist, call in self.calls:
            by_axes.setdefault(panel, []).append((place, artist, call))
        entries = {
            id(handle): [label, at] for named in self.legends.values() for at, (handle, label) in enumerate(named)
        }
        stems: dict[Any, set[str]] = {}
        for name, saved in self.saved.items():
            stems.setdefault(saved.figure, set()).add(os.path.splitext(name)[0])
        for number, (panel, drawn) in enumerate(by_axes.items()):
            axes = panel[0]
            setting = [["figure", figures.setdefault(axes.figure, len(figures) + 1)]]
            setting += self.settings_before_clearing.get(panel) or _setting_of(axes)
            # A figure that was saved under several names may have shown something else each time.
            if len(stems.get(axes.figure, ())) == 1:
                setting.append(["savefig", f"{min(stems[axes.figure])}.png"])
            if with_pictures and number < _MOST_PICTURES:
                setting.append(["picture", _picture_of(axes)])
            calls += [(drawn[0][0], each) for each in setting]
            for place, artist, call in drawn:
                calls.append((place, [each for item in call for each in _data_of(item)]))
                if entry := next((entries[id(each)] for each in (artist, *call[1:2]) if id(each) in entries), None):
                    calls.append((place, ["legend entry", *entry]))
        return calls


def _picture_of(axes: Any) -> bytes:
    """The part of its figure that a panel takes, as PNG. It is empty if Matplotlib cannot draw it."""
    figure, picture = axes.figure, io.BytesIO()
    panels = [each for each in figure.axes if not hasattr(each, "_colorbar")]
    # Their labels may reach into this panel. A twin or an inset belongs to it.
    neighbours = [each for each in panels if each.get_visible() and not each.bbox.fully_overlaps(axes.bbox)]
    try:
        box = "tight"
        if len(panels) > 1:
            figure.draw_without_rendering()
            box = axes.get_tightbbox().transformed(figure.dpi_scale_trans.inverted()).padded(0.05)
        for neighbour in neighbours:
            neighbour.set_visible(False)
        figure.savefig(picture, format="png", dpi=_PICTURE_DPI, bbox_inches=box, metadata={"Software": None})
    except Exception:
        # Labels and styles are the user's, and fail only when they are drawn.
        return b""
    finally:
        for neighbour in neighbours:
            neighbour.set_visible(True)
    return picture.getvalue()


def _read(name: str, drawn: Any, args: Any, options: Any) -> list[list[Any]]:
    if (table := options.get("data")) is not None:
        args = [table[each] if isinstance(each, str) and each in table else each for each in args]
    try:
        return list(_READERS[name](name.removesuffix("3D"), drawn, args, options))
    except (TypeError, ValueError, LookupError, AttributeError):
        return [["unreadable"]]


def _data_of(item: Any) -> list[Any]:
    if not isinstance(item, matplotlib.lines.Line2D):
        return [item]
    return [_array(each) for each in (item.get_data_3d() if hasattr(item, "get_data_3d") else item.get_data())]


def _setting_of(axes: Any) -> Calls:
    grid = axes.get_subplotspec()
    if grid is not None and (geometry := grid.get_topmost_subplotspec().get_geometry())[:2] != (1, 1):
        yield ["subplot", geometry[0], geometry[1], geometry[2] + 1]
    # Twin axes share a place, but not their scales.
    yield from (["cla"], ["hold", "on"])
    yield ["set", "XScale", axes.get_xscale(), "YScale", axes.get_yscale(), "Projection", axes.name]
    yield ["set", "XDir", "reverse" if axes.xaxis_inverted() else "normal"]
    if isinstance(axes, Axes3D):
        yield ["set", "ZScale", axes.get_zscale(), "ZDir", "reverse" if axes.zaxis.get_inverted() else "normal"]
    yield ["axis", "ij" if axes.yaxis_inverted() else "xy"]
    for name in ("title", "xlabel", "ylabel", "zlabel"):
        if text := getattr(axes, f"get_{name}", str)():
            yield [name, text]
    if not axes.get_autoscalex_on():
        yield ["xlim", np.array(axes.get_xlim())]
    if not axes.get_autoscaley_on():
        yield ["ylim", np.array(axes.get_ylim())]
    if _has_names(axes):
        yield ["names", [each.get_text() for each in axes.texts], "", np.zeros(0)]
        for name, axis in {"x": axes.xaxis, "y": axes.yaxis}.items():
            yield ["names", [each.get_text() for each in axis.get_ticklabels()], name, np.array(axis.get_ticklocs())]
    if axes.containers and _has_names(axes):
        yield ["stray names", list(_names_beside_the_data(axes))]
    for note in axes.texts:
        yield ["text", *_place_of(note, axes), note.get_text()]
    if title := getattr(axes.figure, "_suptitle", None):
        yield ["sgtitle", title.get_text()]
    for image in (*axes.images, *axes.collections)[:1]:
        if image.get_array() is not None and None not in image.get_clim():
            yield ["caxis", np.array(image.get_clim(), float)]
    if legend := axes.get_legend():
        yield ["legend", *(each.get_text() for each in legend.get_texts())]
    if axes.get_aspect() != "auto" or axes.get_box_aspect() is not None:
        yield ["axis", "equal"]


def _names_beside_the_data(axes: Any) -> Iterator[str]:
    for axis, (low, high) in ((axes.xaxis, axes.dataLim.intervalx), (axes.yaxis, axes.dataLim.intervaly)):
        for place, name in zip(axis.get_ticklocs(), axis.get_ticklabels()):
            if not low <= place <= high:
                yield name.get_text()


def _place_of(note: Any, axes: Any) -> list[np.ndarray]:
    """The point that a note is about, if that is given in the data's units."""
    is_annotation = hasattr(note, "xycoords")
    is_in_data = note.xycoords == "data" if is_annotation else note.get_transform() is axes.transData
    place = stacked(plain(list(note.xy if is_annotation else note.get_position())))
    if not is_in_data or not is_numeric(place):
        return []
    # Names along an axis are on record as 1, 2, 3, and Matplotlib puts them at 0, 1, 2.
    are_named = [isinstance(axis.get_units(), UnitData) for axis in (axes.xaxis, axes.yaxis)]
    return [np.array(each + is_named, float) for each, is_named in zip(place, are_named)]


def _has_names(axes: Any) -> bool:
    """For its bars or slices. Asking for the labels of any other ticks would be slow."""
    formatters = (type(axis.get_major_formatter()).__name__ for axis in (axes.xaxis, axes.yaxis))
    return bool(axes.texts) or any(
        each in ("StrCategoryFormatter", "FuncFormatter", "FixedFormatter") for each in formatters
    )


def _nothing(*args: Any, **options: Any) -> None:
    pass


def _warm_up() -> None:
    figure = plt.figure()
    for projection in (None, "3d"):
        axes = figure.add_subplot(projection=projection)
        axes.plot([0, 1], [0, 1], label="line")
        axes.legend()
    plt.close(figure)


matplotlib.use("Agg")
_warm_up()
