"""Before and after: the one view of the results in which each defect shows best."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pyport.parity.result import Side
from pyport.report.plots import figure_uri, new_figure
from pyport.suite.bugs.regression import Regression
from pyport.suite.bugs.witnesses import figure_4_series
from pyport.suite.invariants import CLASSES

_COLOURS = ("tab:red", "tab:blue", "tab:green")


@dataclass(frozen=True)
class BeforeAndAfter:
    caption: str
    published: str
    fixed: str
    photo: bool


def before_and_after(regression: Regression) -> BeforeAndAfter | None:
    if regression.defect.id not in _VIEWS or not regression.sides:
        return None
    draw, caption = _VIEWS[regression.defect.id]
    published, fixed = (figure_uri(draw(side)) for side in regression.sides)
    return BeforeAndAfter(caption, published, fixed, photo=draw is _normalised_faces)


def _discriminants(side: Side) -> Figure:
    figure = new_figure(5, 4.2)
    plane, line = figure.subplots(2, height_ratios=(3, 1))
    classes = [side.variables[name] for name in CLASSES]
    # An axis has no sign of its own: turn each so that both pictures face the same way.
    towards = np.column_stack([classes[k].mean(axis=0) - np.vstack(classes).mean(axis=0) for k in (0, 2)])
    two, one = side.variables["v3"], np.ravel(side.variables["v4"])
    two, one = two * np.sign(np.sum(two * towards, axis=0)), one * np.sign(one @ towards[:, 0])
    on_line = [points @ one for points in classes]
    edges = np.histogram_bin_edges(np.concatenate(on_line), 40)
    for number, (points, values, colour) in enumerate(zip(classes, on_line, _COLOURS, strict=True), 1):
        plane.plot(*(points @ two).T, ".", color=colour, label=f"class {number}")
        line.hist(values, edges, color=colour, alpha=0.55, histtype="stepfilled")
    plane.set(ylabel="Projected to 2-D")
    line.set(ylabel="To 1-D", yticks=[])
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def _class_means(side: Side) -> Figure:
    figure = new_figure(5, 3.4)
    axes = figure.add_subplot(xlabel="First coordinate", ylabel="Second coordinate")
    for number, (name, colour) in enumerate(zip(CLASSES, _COLOURS, strict=True), 1):
        axes.plot(*side.variables[name][:, :2].T, "o", color=colour, alpha=0.6, label=f"class {number}")
        mean = np.broadcast_to(np.ravel(side.variables[f"mu{number}"]), 3)
        axes.plot(*mean[:2], "x", color=colour, markersize=14, markeredgewidth=2)
    axes.set(xlim=(-2, 12), ylim=(-2, 12))
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def _square(points: np.ndarray) -> tuple[Figure, Axes]:
    figure = new_figure(4.2, 3.8)
    axes = figure.add_subplot(xlim=(-2.5, 2.5), ylim=(-2.5, 2.5), aspect="equal")
    axes.plot(*points.T, "b+", markersize=9, label="centred data")
    return figure, axes


def _ellipse(side: Side) -> Figure:
    figure, axes = _square(side.variables["X_p"])
    angle = np.linspace(0, 2 * np.pi, 100)
    axes.plot(*side.variables["E"] @ np.sqrt(side.variables["D"]) @ [2 * np.cos(angle), 2 * np.sin(angle)], "r-")
    return figure


def _rotated_back(side: Side) -> Figure:
    figure, axes = _square(side.variables["X_p"])
    axes.plot(*side.variables["E"] @ side.variables["Y_all"].T, "ro", fillstyle="none", label="Y_all * E'")
    axes.legend(loc="upper left")
    return figure


def _drawn_axes(side: Side) -> Figure:
    figure, axes = _square(side.variables["X_p"])
    for series in next(drawn for drawn in side.figures if drawn.number == 3).series:
        if series.style == "r:":
            axes.plot(*map(np.ravel, series.data), "r-")
    return figure


def _legend(port: Side) -> Figure:
    figure = new_figure(5, 2.2)
    axes = figure.add_subplot(yticks=[], ylim=(-0.4, 1))
    for line in figure_4_series(port):
        axes.plot(*line.get_data(), "o", color=line.get_color(), fillstyle="none")
    axes.legend(["class1", "class2", "class3"], loc="upper center", ncols=3)
    return figure


def _normalised_faces(side: Side) -> Figure:
    faces = side.variables["after"]
    mean_face = side.variables["X"].mean(axis=1).reshape(len(faces), -1)
    figure = new_figure(5, 1.9)
    grey = colormaps["gray"].with_extremes(bad="crimson")
    panels = figure.subplots(1, 2, width_ratios=(faces.shape[1], mean_face.shape[1]))
    for axes, pixels in zip(panels, (faces, mean_face), strict=True):
        axes.imshow(pixels, cmap=grey, vmin=-128, vmax=384)
        axes.set_axis_off()
    return figure


_PROJECTIONS = (_discriminants, "The same points, on the axes that each version finds.")
_VIEWS: dict[str, tuple[Callable[[Side], Figure], str]] = {
    "sw": _PROJECTIONS,
    "SB": _PROJECTIONS,
    "grand-mean": _PROJECTIONS,
    "projection-axes": _PROJECTIONS,
    "one-point-class": (_class_means, "Each cross is a class mean. Class 1's should lie on its only point."),
    "legend-series": (_legend, "Figure 4 as the port draws it."),
    "eigenvalue-order": (_ellipse, "The ellipse of two standard deviations that E and D describe."),
    "pca-overwrites": (_rotated_back, "The projection rotated back by E should land on the data."),
    "vertical-axis": (_drawn_axes, "The principal axes as figure 3 draws them."),
    "flat-image": (_normalised_faces, "Three normalised images, then the mean of all eleven. Red is NaN."),
}
