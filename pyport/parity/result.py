"""What a check found. Reports read this and compute no verdict of their own.

Values are in one form for both languages: a NumPy array (0-d for a scalar), a `str`, a `dict` for a struct,
a `list` for a cell or struct array, or `None` where there is nothing to show.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

Verdict = Literal["match", "diverged", "error", "inconclusive"]
Status = Literal["match", "diverged", "inconclusive", "not compared"]
Iteration = tuple[tuple[str, int], ...]
"""The loops around a step, outermost first: each loop's counter (or "while") and its pass, counted from 1."""

EXIT_STATUS: dict[Verdict, int] = {"match": 0, "diverged": 1, "error": 2, "inconclusive": 3}


@dataclass(frozen=True)
class Location:
    file: Path
    line: int
    text: str


@dataclass(frozen=True)
class Sample:
    """One execution of a statement. Both values are `None` if they were too large to keep."""

    iteration: Iteration
    reference: Any
    port: Any
    error: float
    agrees: bool


@dataclass
class Row:
    """Every execution of one MATLAB statement for one variable, and the Python statement that it was paired with.

    For printed and plotted numbers, `variable` is the MATLAB function's name. `error` is the worst relative error
    and `tolerance` what that step was held to. `samples` has the first few executions and the worst one.
    """

    variable: str
    kind: Literal["assign", "print", "plot"]
    matlab: Location
    python: Location | None
    stage: str
    status: Status
    steps: int = 0
    error: float = 0.0
    tolerance: float = 0.0
    samples: list[Sample] = field(default_factory=list)
    allowances: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Divergence:
    """One mistake. For a field, `variable` is the struct's name and `path` the whole dotted name.

    `element` is the worst element as MATLAB would write it, such as "(2,3)", and `element_values` its two values.
    """

    variable: str
    path: str
    matlab: Location
    python: Location
    message: str
    iteration: Iteration = ()
    reference: Any = None
    port: Any = None
    element: str = ""
    element_values: tuple[Any, Any] | None = None
    error: float = 0.0
    tolerance: float = 0.0
    hint: str = ""
    decided_at: Location | None = None
    """The port's condition or loop header that sent it another way than the reference, if that is what happened."""


@dataclass(frozen=True)
class Remark:
    """An allowance that was used, or a variable that was not compared, with the reason."""

    variable: str
    reason: str
    location: Location | None = None


@dataclass(frozen=True)
class Failure:
    """Why a check could not run to its end."""

    message: str
    location: Location | None = None


@dataclass(frozen=True)
class Series:
    """One drawn data series. `data` is (x, y) or (x, y, z), or for an image just its matrix."""

    function: str
    style: str
    data: tuple[Any, ...]


@dataclass
class Figure:
    """One set of axes. `labels` may hold "title", "xlabel", "ylabel" and "zlabel"; `limits` "xlim" and "ylim"."""

    number: int
    subplot: tuple[int, ...] = ()
    series: list[Series] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    limits: dict[str, tuple[float, float]] = field(default_factory=dict)
    legend: list[str] = field(default_factory=list)
    equal_axes: bool = False
    location: Location | None = None
    """The last statement that drew in it."""


@dataclass
class Side:
    """One language's half of a check, from its free run. `variables` has the last value of each top-level name."""

    file: Path
    sources: dict[Path, str] = field(default_factory=dict)
    variables: dict[str, Any] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)


@dataclass(frozen=True)
class Stage:
    """The statements under one `%%` heading of the reference."""

    name: str
    steps: int
    error: float
    status: Status


@dataclass
class Result:
    """`summary` is the one sentence to read first; `options` holds each setting that was not the default."""

    verdict: Verdict
    summary: str
    reference: Side
    port: Side
    rows: list[Row] = field(default_factory=list)
    divergences: list[Divergence] = field(default_factory=list)
    allowances: list[Remark] = field(default_factory=list)
    uncompared: list[Remark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    failure: Failure | None = None
    options: dict[str, Any] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    seconds: float = 0.0

    @property
    def steps_compared(self) -> int:
        return sum(row.steps for row in self.rows)

    @property
    def exit_status(self) -> int:
        return EXIT_STATUS[self.verdict]

    @property
    def stages(self) -> list[Stage]:
        grouped: dict[str, list[Row]] = {}
        for row in self.rows:
            grouped.setdefault(row.stage, []).append(row)
        return [_stage(name, rows) for name, rows in grouped.items()]


def _stage(name: str, rows: list[Row]) -> Stage:
    worst_first: tuple[Status, ...] = ("diverged", "inconclusive", "match", "not compared")
    status = min((row.status for row in rows), key=worst_first.index)
    return Stage(name, sum(row.steps for row in rows), max(row.error for row in rows), status)
