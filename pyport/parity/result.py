"""What a check found. Reports read this and compute no verdict of their own.

Values are in one form for both languages: a NumPy array (0-d for a scalar), a `str`, a `dict` for a struct,
a `list` for a cell or struct array, or `None` where there is nothing to show.
"""

from __future__ import annotations

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

Verdict = Literal["match", "diverged", "error", "inconclusive"]
Status = Literal["match", "diverged", "inconclusive", "not compared"]
Iteration = tuple[tuple[str, int], ...]
"""The loops around a step, outermost first: each loop's counter (or "while") and its pass, counted from 1."""

Part = Literal["values", "files", "prints", "plots"]
PARTS: tuple[Part, ...] = ("values", "files", "prints", "plots")

WORST_FIRST: tuple[Verdict, ...] = ("diverged", "error", "inconclusive", "match")
EXIT_STATUS: dict[Verdict, int] = {"match": 0, "diverged": 1, "error": 2, "inconclusive": 3}


def worst_of(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=WORST_FIRST.index)


@dataclass(frozen=True)
class Location:
    """`line` counts in `Side.sources[file]`. In a notebook, `cell` is the code cell and the line within it, from 1."""

    file: Path
    line: int
    text: str
    cell: tuple[int, ...] = ()

    def __str__(self) -> str:
        if self.cell:
            return f"{self.file.name}, cell {self.cell[0]}, line {self.cell[1]}"
        return f"{self.file.name}:{self.line}"


@dataclass(frozen=True)
class Sample:
    """One execution of a statement. `reference` and `port` are what each side held, in its own shape and numbering.

    Either is `None` if it was too large to keep, or if that side did not run this pass. Where the port's value had to
    be changed before it could be compared, `adjusted` is what was compared, in the reference's shape and numbering,
    and `adjustment` says what was done. `error` is between `reference` and that.
    """

    iteration: Iteration
    reference: Any
    port: Any
    error: float
    agrees: bool
    adjusted: Any = None
    adjustment: str = ""
    part: str = ""
    """MATLAB's subscripts, such as "(3,:)", where the values are only the elements that the statement wrote."""


@dataclass
class Row:
    """Every execution of one MATLAB statement for one variable, and the Python statement that it was paired with.

    For printed and plotted numbers, `variable` is the MATLAB function's name, and a "control" row is a condition or a
    loop's header that the port got wrong. `error` is the worst relative error
    and `tolerance` what that step was held to. `samples` has the first few executions and the worst one.
    `given_reference_inputs` says that it matches only once the values before it are the reference's.
    `python_variable` is the port's own name for the value, where that is known.
    """

    variable: str
    kind: Literal["assign", "print", "plot", "file", "control"]
    matlab: Location
    python: Location | None
    stage: str
    status: Status
    steps: int = 0
    error: float = 0.0
    tolerance: float = 0.0
    samples: list[Sample] = field(default_factory=list)
    allowances: list[str] = field(default_factory=list)
    given_reference_inputs: bool = False
    python_variable: str = ""


@dataclass(frozen=True)
class Fix:
    """An edit of the port that was tried, and put its statement right. `before` and `after` are whole lines.

    It `is_in_patch` if the whole port matches once all such edits are made.
    """

    location: Location
    before: str
    after: str
    reason: str
    outcome: str = "every result then agrees"
    is_in_patch: bool = True


@dataclass(frozen=True)
class Divergence:
    """One mistake. For a field, `variable` is the struct's name and `path` the whole dotted name.

    `element` is the worst element as MATLAB would write it, such as "(2,3)", and `element_values` its two values.
    `reference`, `port`, `adjusted` and `adjustment` are as in a Sample. For a wrong condition or loop bound, `kind` is
    "control", the two locations are the headers, and the values are the outcomes or the counts of passes.
    Where no experiment `proved` the line, the two locations are only the first statements that do not agree, and
    `last_agreed` has the last that do, in the reference and in the port.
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
    kind: Literal["numbers", "control", "print", "plot", "file", "argument"] = "numbers"
    proved: bool = True
    last_agreed: tuple[Location | None, Location | None] = (None, None)
    adjusted: Any = None
    adjustment: str = ""
    fix: Fix | None = None
    part: str = ""


@dataclass(frozen=True)
class Remark:
    """An allowance that was used, or a variable that was not compared, with the reason."""

    variable: str
    reason: str
    location: Location | None = None


@dataclass(frozen=True)
class Setting:
    """`--ignore NAME`, `--map A=a`, `--outputs N`, `--same NAME=partition` or `--keep-2d NAME`."""

    option: Literal["ignore", "map", "outputs", "same", "keep-2d"]
    value: str

    def __str__(self) -> str:
        return f"--{self.option} {shlex.quote(self.value)}"


@dataclass(frozen=True)
class Doubt:
    """Something that stands in the way of a match, and is not shown to be a mistake. `rule` names the rule for it.

    It is of every `part` if that is None. `setting` settles it if the port is as it should be. `otherwise`
    holds two values to each other instead.
    """

    subject: str
    part: Part | None
    rule: str
    reason: str
    matlab: Location | None = None
    python: Location | None = None
    setting: Setting | None = None
    otherwise: Setting | None = None


@dataclass(frozen=True)
class Failure:
    """Why a check could not run to its end. `side` is empty where neither is at fault, as with a bad option."""

    message: str
    location: Location | None = None
    side: Literal["", "reference", "port"] = ""
    iteration: Iteration = ()


@dataclass(frozen=True)
class Coverage:
    """The reference's lines that ran and did not, by file; and the outcomes seen at each condition."""

    ran: dict[Path, frozenset[int]] = field(default_factory=dict)
    missed: dict[Path, frozenset[int]] = field(default_factory=dict)
    outcomes: dict[tuple[Path, int], frozenset[bool]] = field(default_factory=dict)

    @property
    def share(self) -> float:
        ran, missed = (sum(map(len, lines.values())) for lines in (self.ran, self.missed))
        return ran / (ran + missed) if ran + missed else 0.0


@dataclass(frozen=True)
class Series:
    """One drawn data series. `data` is (x, y) or (x, y, z), or for an image just its matrix.

    `colour_limits` are the values at the two ends of an image's colour scale, where the call gave them. `grid` is
    the x and y at which it placed a matrix, and `levels` are its contours' heights, or how many there are.
    """

    function: str
    style: str
    data: tuple[Any, ...]
    colour_limits: tuple[float, float] | None = None
    grid: tuple[Any, ...] = ()
    levels: tuple[float, ...] | int | None = None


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
    picture: bytes = b""
    """Matplotlib's own drawing of the port's, as PNG, if pictures were asked for."""


@dataclass
class Side:
    """One language's half of a check, from its free run. `variables` has the last value of each top-level name.

    `outputs` is what a function returned, and `files` what the side wrote, by path from its own folder.
    `calls` has the arguments of the first calls of each of the reference's functions, as `check` takes them, and
    `steps` the number of statements that it executed.
    """

    file: Path
    sources: dict[Path, str] = field(default_factory=dict)
    variables: dict[str, Any] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)
    outputs: list[Any] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    calls: dict[str, list[tuple[Any, ...]]] = field(default_factory=dict)
    steps: int = 0


@dataclass(frozen=True)
class Stage:
    """The statements under one `%%` heading of the reference."""

    name: str
    steps: int
    error: float
    status: Status


@dataclass
class Result:
    """`summary` is the one sentence to read first; `options` holds each setting that was not the default.

    `parts` has a verdict for each part that was compared, and `verdict` is the worst of them. `paired_by_value` has
    the port's name for each result that only its value paired. `working` lists the intermediates that the port
    holds otherwise, `supplied` where Octave was given MATLAB's meaning, and `explanation`
    why the check paired, excused or blamed what it did.
    """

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
    coverage: Coverage = field(default_factory=Coverage)
    working: list[Remark] = field(default_factory=list)
    parts: dict[Part, Verdict] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    paired_by_value: dict[str, str] = field(default_factory=dict)
    supplied: list[Remark] = field(default_factory=list)
    explanation: list[str] = field(default_factory=list)

    @property
    def fixes_in_patch(self) -> list[Fix]:
        """Those with which the whole port was seen to match."""
        return [each.fix for each in self.divergences if each.fix and each.fix.is_in_patch]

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
