"""What one run of the reference did."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pyport.parity.result import Coverage, Failure, Remark
from pyport.parity.source.model import Site


@dataclass(slots=True, eq=False)
class Step:
    """One execution of a site. `passes` counts the pass of each loop around it; `count` the site's executions.

    With `subscripts` (MATLAB's, from 1), `value` is only the part that was written.
    A condition's `value` is its outcome, and a for loop's is its whole range, once each time that the loop starts.
    A print's or a plot's is the list of its arguments. `text` is what a formatted print showed, or the file written.
    `call` is the run of the script or function that it belongs to; each call of an anonymous function has its own.
    """

    site: Site
    time: int
    count: int
    passes: tuple[int, ...]
    value: Any
    subscripts: tuple[Any, ...] | None = None
    text: str = ""
    call: Call | None = None


@dataclass(slots=True, eq=False)
class Call:
    """One run of a script or of a user's function, with its steps by variable. `site` is the calling statement.

    A step that outlasts the thinning of its function's entry has a call of its own, with no arguments.
    `steps` lasts as long as the trace, which a Reference keeps.
    """

    scope: str
    time: int
    arguments: dict[str, Any] = field(default_factory=dict)
    steps: dict[str, list[Step]] = field(default_factory=dict)
    caller: Call | None = None
    site: Site | None = None


@dataclass(slots=True, eq=False)
class Draw:
    """Random values. For "integer", `bounds` is the closed range; for "permutation", (1, n).

    Those that `are_singles` are a list of numbers, each from a call of its own.
    """

    kind: Literal["uniform", "normal", "integer", "permutation"]
    values: Any
    bounds: tuple[int, int] = (0, 0)
    step: Step | None = None
    are_singles: bool = False


@dataclass(slots=True, eq=False)
class Decomposition:
    """The inputs and outputs of eig, svd, qr, null or orth."""

    function: str
    site: Site
    inputs: list[Any]
    outputs: list[Any]


class Steps(dict[int, list[Step]]):
    """A trace's steps by site. A step and its call refer to each other, so this parts them when the trace goes.

    Otherwise the values would stay until Python next looks for cycles, which it does by objects and not by bytes.
    """

    def __del__(self) -> None:
        for steps in self.values():
            for step in steps:
                if step.call:
                    step.call.steps.clear()


@dataclass
class Trace:
    """`size` is the number of steps, and `counts` the number for each site (for a loop, its passes,
    but for those of a start that an error ended).

    `probes` holds a statement's outputs under each nudge, by (statement, count).
    `steps` has the recorded executions of each site, by its id. `counts` is right even where those are thinned.
    `final` is a script's workspace where it ended. `files` is what the run wrote, by path from the reference's folder.
    `stopped` says why the run did not reach its end. `supplied` lists where it was given MATLAB's meaning, and
    `differences` where it met a known difference that could only be detected. `is_gap` is true where it stopped for
    something that Octave lacks. `is_thinned` has the sites with executions that were not recorded, and `outcomes`
    what each condition gave in all of its executions. `lacks_output` is true where a function returned, but with
    fewer outputs than it was asked for. `findings` are the kind and name of each Fact that the recorder reported.
    """

    sites: list[Site]
    root: Call
    size: int = 0
    counts: list[int] = field(default_factory=list)
    calls: dict[str, list[Call]] = field(default_factory=dict)
    printed: list[Step] = field(default_factory=list)
    plotted: list[Step] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    decompositions: list[Decomposition] = field(default_factory=list)
    probes: dict[tuple[int, int], list[Any]] = field(default_factory=dict)
    inputs_used: dict[str, Any] = field(default_factory=dict)
    outputs: list[Any] = field(default_factory=list)
    engine: str = ""
    complete: bool = False
    last_site: Site | None = None
    error: tuple[str, list[tuple[str, int]]] | None = None
    steps: dict[int, list[Step]] = field(default_factory=Steps)
    final: dict[str, Any] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    too_large: tuple[str, ...] = ()  # files that it wrote, but that are past the limit for `files`
    stopped: Failure | None = None
    supplied: list[Remark] = field(default_factory=list)
    differences: list[Remark] = field(default_factory=list)
    is_gap: bool = False
    lacks_output: bool = False
    findings: set[tuple[Any, str]] = field(default_factory=set)
    is_thinned: set[int] = field(default_factory=set)
    outcomes: dict[int, set[bool]] = field(default_factory=dict)

    def has_run(self, site: Site) -> bool:
        """A loop has run even if it made no pass."""
        return bool(self.counts[site.id] or self.steps.get(site.id))

    def coverage(self) -> Coverage:
        """The first line of each statement, in the files of which anything ran."""
        lines: dict[Path, set[int]] = {}
        ran: dict[Path, set[int]] = {}
        outcomes: dict[tuple[Path, int], frozenset[bool]] = {}
        for site in self.sites[1:]:
            if site.kind == "function" or site.flags & {"loop end", "lambda"}:
                continue
            lines.setdefault(site.file, set()).add(site.line)
            if self.has_run(site):
                ran.setdefault(site.file, set()).add(site.line)
            if seen := self.outcomes.get(site.id):
                outcomes[site.file, site.line] = outcomes.get((site.file, site.line), frozenset()) | seen
        return Coverage(
            {file: frozenset(each) for file, each in ran.items()},
            {file: frozenset(lines[file] - each) for file, each in ran.items()},
            outcomes,
        )

    @property
    def entry(self) -> str:
        """The function that was run, or "" for a script."""
        return self.sites[0].variable

    @property
    def entry_call(self) -> Call:
        return self.calls[self.entry][0] if self.calls.get(self.entry) else self.root

    def passing_through(self, output: str) -> Step:
        """A step for an output that the entry function never assigns, because it is also an argument."""
        function = next(site for site in self.sites if site.kind == "function")
        return Step(replace(function, kind="assign", variable=output), 0, 0, (), None)
