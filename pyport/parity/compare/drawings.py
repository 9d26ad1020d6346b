"""Read graphics calls, in MATLAB's terms, as what they draw: series and images, each in its panel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import Any

import numpy as np

from pyport.parity.figures import IMAGES, series_of
from pyport.parity.source import builtins
from pyport.parity.source.model import Site
from pyport.parity.trace import Step
from pyport.parity.values import Opaque, is_numeric, is_sparse, plain, stacked

_SURFACES = ("surf", "surfc", "mesh", "meshc", "waterfall", "contour", "contourf", "contour3", "pcolor")
_JOINING = ("plot", "plot3", "semilogx", "semilogy", "loglog", "line")
_POINTS = ("errorbar", "quiver", "quiver3", "fill", "patch")
_DATA = ("pie", "boxplot", "spy", "xline", "yline")
FEATURES = (
    "bin edges",
    "bin widths",
    "bin limits",
    "levels",
    "marker sizes",
    "steps",
    "bases",
    "values outside the bins",
)
"""A histogram's inner edges; a contour plot's levels; and the share of a step's width that has the earlier value.
The port gives the bases of its bars."""

_LOGARITHMIC = {"semilogx": "x", "semilogy": "y", "loglog": "xy"}


@dataclass(eq=False)
class Panel:
    """One set of axes. `log_axes` are surely logarithmic, and `perhaps_log_axes` depend on the engine.

    `legend` has the name of each drawing that has one, in the legend's order. `labels` and `limits` are by axis.
    `notes` has the places of each text, and `files` the names under which the figure was saved. `is_guessed` says
    that a call named its axes by an unknown handle, so its drawing may belong elsewhere. `unread_legend` names its
    curves by such handles. Panels of one `place` replace each other.
    """

    place: object = None
    log_axes: set[str] = field(default_factory=set)
    perhaps_log_axes: set[str] = field(default_factory=set)
    y_runs_up: bool = True
    x_runs_right: bool = True
    z_runs_up: bool = True
    is_polar: bool = False
    has_image: bool = False
    is_guessed: bool = False
    title: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    notes: dict[str, list[np.ndarray]] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    limits: dict[str, tuple[float, ...]] = field(default_factory=dict)
    legend: dict[Drawing, str] = field(default_factory=dict)
    unread_legend: Site | None = None


@dataclass(eq=False)
class Drawing:
    """One series. `columns` has a vector for each coordinate; an image or a surface has its `matrix`.

    `detail` is a histogram's number of bins, or the colour of each point of a scatter plot, from 0 to 1.
    `ends` are the x of an image's first and last column and the y of its first and last row, if the call gave them.
    `greys` is the range that `imshow` was given, which is empty for that of the pixels.
    `scaling` is what a histogram's bars stand for. `features` are what else decides the picture, where it is known.
    """

    site: Site
    family: str
    function: str
    columns: tuple[np.ndarray, ...] = ()
    matrix: np.ndarray | None = None
    step: Step | None = None
    is_joined: bool = False
    detail: np.ndarray | None = None
    ends: np.ndarray | None = None
    greys: np.ndarray | None = None
    scaling: str = "count"
    legend_position: int = 0
    features: dict[str, np.ndarray] = field(default_factory=dict)
    panel: Panel = field(default_factory=Panel)

    @property
    def shown(self) -> Any:
        return self.matrix if self.matrix is not None else table_of(self.columns)


def table_of(columns: Sequence[np.ndarray]) -> Any:
    return np.column_stack(columns) if len({each.size for each in columns}) == 1 else list(columns)


def is_handle(value: Any) -> bool:
    return isinstance(value, Opaque) and value.kind == "graphics handle"


def named_options(arguments: Sequence[Any]) -> dict[str, str]:
    """Each text that follows another, by that other in lower case: `'YScale', 'log'`."""
    return {name.lower(): text for name, text in pairwise(arguments) if isinstance(name, str) and isinstance(text, str)}


def drawings_of(site: Site, call: Sequence[Any], step: Step | None = None) -> list[Drawing]:
    name, arguments = call[0], [_dense(each) for each in call[1:]]
    if name not in builtins.DRAWS_DATA:
        return []
    if arguments and is_handle(arguments[0]):
        del arguments[0]
    numbers = [each.real * 1.0 for each in takewhile(is_numeric, arguments)]
    if name in (*IMAGES, *_SURFACES):
        return [replace(_image(site, name, numbers, step), features=_features(name, arguments))] if numbers else []
    if name in _POINTS and numbers:
        return list(_point_sets(site, name, numbers, step))
    if name in _DATA and numbers:
        data = numbers[0] != 0 if name == "spy" else numbers[0]
        column = np.sort(data, axis=None) if name == "boxplot" else np.ravel(data) * 1.0
        return [Drawing(site, name, name, (column,), step=step)]
    return list(_series(site, name, arguments, numbers, step))


def _image(site: Site, name: str, numbers: list[np.ndarray], step: Step | None) -> Drawing:
    is_placed = len(numbers) >= 3 and name != "imshow" and numbers[2].ndim >= 2 and numbers[2].size > 1
    if not is_placed:
        matrix = next((each for each in numbers[:3] if each.size > 2), numbers[0])
        greys = numbers[1].ravel() if name == "imshow" and len(numbers) == 2 else None
        return Drawing(site, "image", name, (), np.squeeze(matrix), step, greys=greys)
    x, y, z = (np.squeeze(each) for each in numbers[:3])
    ends = np.array([x.flat[0], x.flat[-1], y.flat[0], y.flat[-1]]) if x.size and y.size else None
    grid: Sequence[np.ndarray] = ()
    if name in _SURFACES and x.shape == y.shape == z.shape:
        grid = x, y
    elif name in _SURFACES and z.shape == (y.size, x.size):
        grid = np.meshgrid(x.ravel(), y.ravel())
    columns = tuple(each.ravel() for each in (*grid, z)) if len(grid) else ()
    return Drawing(site, "image", name, columns, z, step, ends=ends)


def _series(
    site: Site, name: str, arguments: list[Any], numbers: list[np.ndarray], step: Step | None
) -> Iterator[Drawing]:
    is_stacked = name == "area" or any(isinstance(each, str) and each == "stacked" for each in arguments)
    features = _features(name, arguments)
    scaling = named_options(arguments).get("normalization", "count").lower()
    below: Any = 0.0
    for series in series_of([name, *arguments]):
        family = "histogram" if series.function == "hist" else "points"
        is_joined = name in _JOINING and bool(set(series.style) & set("-:") or set(series.style) <= set("rgbcmykw"))
        columns = series.data
        if is_stacked and name != "area":
            features = {"bases": np.atleast_1d(below)}
        if is_stacked:
            below = below + columns[-1]
            columns = (*columns[:-1], below)
        yield Drawing(
            site,
            family,
            name,
            columns,
            None,
            step,
            is_joined,
            _detail(name, numbers),
            scaling=scaling,
            features=features,
        )


def _features(name: str, arguments: list[Any]) -> dict[str, np.ndarray]:
    """The port's calls give them by name. In MATLAB they are an argument after the data."""
    named = {key: np.ravel(value) for key, value in pairwise(arguments) if isinstance(key, str) and key in FEATURES}
    numbers = [np.ravel(each.real * 1.0) for each in takewhile(is_numeric, arguments)]
    if name == "hist" and len(numbers) > 1 and numbers[1].size > 1:
        # Its outer bins reach to infinity.
        return {"bin edges": (numbers[1][1:] + numbers[1][:-1]) / 2, "values outside the bins": np.zeros(1)}
    if name == "hist" and not named and numbers and np.isfinite(numbers[0]).all() and np.unique(numbers[0]).size > 1:
        count = int(numbers[1][0]) if len(numbers) > 1 and numbers[1].size else 10
        is_vector = np.squeeze(arguments[0]).ndim == 1
        return {"bin edges": np.linspace(numbers[0].min(), numbers[0].max(), count + 1)[1:-1]} if is_vector else {}
    if name == "histogram":
        return _bins_asked_for(arguments, numbers)
    if name.startswith("contour") and len(numbers) in (2, 4) and numbers[-1].size > 1:
        return {"levels": np.unique(numbers[-1])}
    if name.startswith("contour") and len(numbers) in (2, 4) and numbers[-1].size == 1:
        return {"number of levels": numbers[-1]}
    if name == "scatter" and numbers and numbers[0].size > 1:
        given = dict(zip(("marker sizes", "colour values"), numbers[2:], strict=False))
        # Three numbers may be one colour.
        if "colour values" in given and numbers[0].size == 3:
            del given["colour values"]
        return {feature: values for feature, values in given.items() if values.size == numbers[0].size}
    if (
        name in ("bar", "barh")
        and not named
        and not any(isinstance(each, str) and each == "stacked" for each in arguments)
    ):
        return {"bases": np.zeros(1)}
    return {"steps": np.ones(1)} | named if name == "stairs" else named


def _bins_asked_for(arguments: list[Any], numbers: list[np.ndarray]) -> dict[str, np.ndarray]:
    texts = ((key.lower(), value) for key, value in pairwise(arguments) if isinstance(key, str))
    options = {key: np.ravel(value * 1.0) for key, value in texts if is_numeric(value)}
    if len(numbers) > 1:
        options["binedges" if numbers[1].size > 1 else "numbins"] = numbers[1]
    if "binedges" in options:
        return {"bin edges": options["binedges"][1:-1]}
    if named_options(arguments).get("binmethod") == "integers":
        options["binwidth"] = np.ones(1)
    features = {"binwidth": "bin widths", "binlimits": "bin limits", "numbins": "number of bins"}
    return {feature: options[key] for key, feature in features.items() if key in options}


def log_axes_of(function: str) -> set[str]:
    return set(_LOGARITHMIC.get(function, ""))


def _detail(name: str, numbers: list[np.ndarray]) -> np.ndarray | None:
    if name == "hist" and len(numbers) == 1:
        return np.array(10.0)
    if name in ("hist", "histogram") and len(numbers) > 1:
        # The vector that hist takes has centres, and that of histogram has edges.
        return numbers[1] if numbers[1].size == 1 else np.array(numbers[1].size - 1.0 * (name == "histogram"))
    if name == "scatter" and len(numbers) > 3 and numbers[3].size == numbers[0].size > 3:
        return (numbers[3].ravel() - numbers[3].min()) / (np.ptp(numbers[3]) or 1)
    return None


def _dense(value: Any) -> Any:
    value = plain(value)
    return value.toarray() if is_sparse(value) else stacked(value)


def _point_sets(site: Site, name: str, numbers: list[np.ndarray], step: Step | None) -> Iterator[Drawing]:
    size = max(each.size for each in numbers)
    if name.startswith("quiver") and len(numbers) >= 4 and numbers[0].size * numbers[1].size == size > numbers[0].size:
        numbers[:2] = np.meshgrid(numbers[0].ravel(), numbers[1].ravel())
    data = [
        np.ravel(each)
        for each in numbers[: 2 if name in ("fill", "patch") else None]
        if each.size == size or name == "errorbar"
    ]
    if name == "errorbar":
        data = [np.arange(1.0, size + 1), *data] if len(data) == 2 and step else data
        x, y, *errors = (
            (np.resize(each, size) for each in data) if len(data) > 1 else (np.arange(1.0, size + 1), data[0])
        )
        yield Drawing(site, "points", name, (x, y), None, step)
        data = [errors[0], errors[-1]] if errors else []
    if data:
        yield Drawing(site, name.removesuffix("3").replace("patch", "fill"), name, tuple(data), None, step)
