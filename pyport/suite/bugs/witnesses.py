"""For each defect, the data that brings it out and the evidence against it that needs no reference."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from pyport.parity.result import Side
from pyport.suite import invariants
from pyport.suite.faces import generated_faces, write_numbered
from pyport.suite.invariants import CLASSES, Variables
from pyport.suite.plain_port import arithmetic_of

if TYPE_CHECKING:
    from matplotlib.lines import Line2D

ROUNDING = 1e-9
"""The largest residual with which an invariant holds."""


@dataclass(frozen=True)
class Invariant:
    statement: str
    residual: Callable[[Side], float]


@dataclass(frozen=True)
class Witness:
    """`inputs` gets a folder for any files that it needs. `then` is code to run after the script.

    `side` says whose run is measured.
    """

    invariant: Invariant | None = None
    data: str = "the script's own data"
    inputs: Callable[[Path], Mapping[str, Any]] = lambda scratch: {}
    measures: Mapping[str, Callable[[Side], Any]] = field(default_factory=dict)
    then: str = ""
    side: Literal["reference", "port"] = "reference"


def _of_variables(statement: str, residual: Callable[[Variables], float]) -> Invariant:
    return Invariant(statement, lambda side: residual(side.variables))


def _share_of_axis_points_lost(side: Side) -> float:
    drawn = next(figure for figure in side.figures if figure.number == 3).series
    heights = np.concatenate([np.ravel(series.data[1]) for series in drawn if series.style == "r:"])
    return float(np.mean(~np.isfinite(heights)))


def figure_4_series(port: Side) -> list["Line2D"]:
    """The lines that Matplotlib makes of figure 4. A trace will not do: it keeps such points together as one series."""
    from matplotlib.figure import Figure  # slow, and only one defect needs it

    source, axes = port.sources[port.file], Figure().add_subplot()
    variables = arithmetic_of(source, CLASSES)(**{name: port.variables[name] for name in CLASSES})
    for line in source.partition("plt.figure(4)")[2].splitlines():
        if line.startswith("plt.plot("):
            exec(line, variables | {"plt": axes})
    return list(axes.lines)


def _classes(sizes: tuple[int, int, int], dimensions: int) -> dict[str, Any]:
    rng = np.random.default_rng(0)
    return {
        name: rng.uniform(0, 10, dimensions) + rng.normal(size=(size, dimensions))
        for name, size in zip(CLASSES, sizes, strict=True)
    }


def _faces_and_a_blank(scratch: Path) -> dict[str, Any]:
    images, _ = generated_faces(people=11, per_person=1)
    images[5] = 90
    write_numbered(images, scratch)
    return {"folder": str(scratch), "M": len(images)}


def _nonzero_eigenvalues(side: Side) -> int:
    sizes = np.abs(side.variables["evals"])
    return int(np.sum(sizes > ROUNDING * sizes.max()))


_TOTAL_SCATTER = _of_variables("`sw + SB` is the scatter of all the points about their mean", invariants.total_scatter)

WITNESSES = {
    "sw": Witness(_TOTAL_SCATTER),
    "SB": Witness(_TOTAL_SCATTER),
    "grand-mean": Witness(_TOTAL_SCATTER),
    "projection-axes": Witness(
        _of_variables(
            "the 1-D axis has the greatest ratio of between- to within-class scatter", invariants.best_separation
        )
    ),
    "one-point-class": Witness(
        _TOTAL_SCATTER,
        "classes of 1, 12 and 9 points",
        lambda _: _classes((1, 12, 9), 3),
        {"mu1": lambda side: side.variables["mu1"]},
    ),
    "legend-series": Witness(
        side="port",
        measures={
            "Series in figure 4": lambda port: len(figure_4_series(port)),
            "Colours in the legend": lambda port: ", ".join(
                str(line.get_color()) for line in figure_4_series(port)[:3]
            ),
        },
    ),
    "eval-name": Witness(then="eval('1 + 1;');"),
    "variance-name": Witness(
        measures={
            "Variance of class 1": lambda side: np.var(side.variables["c1"], axis=0, ddof=1).mean(),
            "Standard deviation of class 1": lambda side: np.std(side.variables["c1"], axis=0, ddof=1).mean(),
        }
    ),
    "useful-axes": Witness(
        data="three classes in six dimensions",
        inputs=lambda _: _classes((20, 30, 25), 6),
        measures={
            "Dimensions less one": lambda side: side.variables["c1"].shape[1] - 1,
            "Eigenvalues that are not zero": _nonzero_eigenvalues,
        },
    ),
    "eigenvalue-order": Witness(
        _of_variables("`E * D * E'` is the covariance", invariants.eigenpairs_rebuild_covariance),
        measures={
            "Variance that D gives each axis": lambda side: np.diag(side.variables["D"]),
            "Variance along each axis": lambda side: np.var(side.variables["Y_all"], axis=0, ddof=1),
        },
    ),
    "pca-overwrites": Witness(
        _of_variables("`Y_all * E'` is the centred data", invariants.projection_inverts),
        measures={"E at the end": lambda side: side.variables["E"], "D at the end": lambda side: side.variables["D"]},
    ),
    "vertical-axis": Witness(
        Invariant("every point of the drawn axes is finite", _share_of_axis_points_lost),
        "four points on a cross",
        lambda _: {"x1": np.array([0.5, -0.5, 0, 0]), "x2": np.array([0, 0, 1.5, -1.5])},
        {"Share of the axes' points that are not finite": _share_of_axis_points_lost},
    ),
    "ten-points": Witness(
        data="seven points", inputs=lambda _: {"x1": np.arange(7.0), "x2": np.array([1.0, 0, 3, 2, 6, 4, 5])}
    ),
    "flat-image": Witness(
        _of_variables("every normalised image has a mean of 128", invariants.mid_grey),
        "ten faces and one image of a single grey",
        _faces_and_a_blank,
        {
            "NaN pixels in X": lambda side: int(np.isnan(side.variables["X"]).sum()),
            "Share of the mean face that is NaN": lambda side: np.isnan(side.variables["X"].mean(axis=1)).mean(),
        },
    ),
}
