"""What the source says (sites), and what one run of the reference did there (a trace)."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pyport.parity.result import Location

Kind = Literal["assign", "print", "plot", "loop", "function", "condition", "return", "other"]
Flag = Literal["part", "in place", "blank", "guest", "opens loop", "loop end", "hidden", "mixes", "copies", "leaves"]
"""
part        writes only some elements
in place    changes an existing Python object, which another name may share
blank       makes room (zeros, np.empty, []) and computes nothing
guest       may or may not be the reference's step: a loop target, or an argument of a call that may change it
opens loop  is the first statement of its loop, so its record also marks a new pass
loop end    stands for a variable's value when a Python loop ends
hidden      assigns names that the parser cannot see (load, eval)
mixes       can spread rounding from large elements to small ones (a solver, an FFT, a range)
leaves      is a condition that ends its loop, or one pass of it
copies      has only a name, or an element of one, on its right side
"""

SCRIPT = ""
"""The scope of statements that stand outside every function."""


@dataclass(eq=False)
class Site:
    """One place in the source where something is recorded. A statement with several targets has a site for each.

    `variable` is a dotted path for a field, a loop's counter, a function's name, or the printing function.
    `reads` includes `subscripts`; `operands` are the names that it reads outside any subscript.
    `parameters` are a function's, or the text of a print's arguments.
    `guards` are the conditions that it stands under, outermost first; negative for the branch where one is false.
    """

    id: int
    kind: Kind
    file: Path
    line: int
    text: str
    scope: str
    variable: str = ""
    loops: tuple[int, ...] = ()
    reads: frozenset[str] = frozenset()
    operands: frozenset[str] = frozenset()
    subscripts: frozenset[str] = frozenset()
    calls: frozenset[str] = frozenset()
    strings: tuple[str, ...] = ()
    flags: frozenset[Flag] = frozenset()
    output: int = 0
    parameters: tuple[str, ...] = ()
    returns: tuple[str, ...] = ()
    stage: str = ""
    guards: tuple[int, ...] = ()

    @property
    def location(self) -> Location:
        return Location(self.file, self.line, self.text)

    @property
    def code(self) -> str:
        """A MATLAB statement's text without its strings."""
        return re.sub(r"(?<![\w)\]'])'[^']*'", "", self.text)

    @property
    def statement(self) -> int:
        """The id of the statement's first site."""
        return self.id - self.output


@dataclass(slots=True, eq=False)
class Step:
    """One execution of a site. `passes` counts the pass of each loop around it; `count` the site's executions.

    With `subscripts` (MATLAB's, from 1), `value` is only the part that was written.
    """

    site: Site
    time: int
    count: int
    passes: tuple[int, ...]
    value: Any
    subscripts: tuple[Any, ...] | None = None


@dataclass(slots=True, eq=False)
class Call:
    """One run of a script or of a user's function, with its steps by variable."""

    scope: str
    time: int
    arguments: dict[str, Any] = field(default_factory=dict)
    steps: dict[str, list[Step]] = field(default_factory=dict)
    caller: Call | None = None


@dataclass(slots=True, eq=False)
class Draw:
    """Random values. For "integer", `bounds` is the closed range; for "permutation", (1, n)."""

    kind: Literal["uniform", "normal", "integer", "permutation"]
    values: Any
    bounds: tuple[int, int] = (0, 0)
    step: Step | None = None


@dataclass(slots=True, eq=False)
class Decomposition:
    """The inputs and outputs of eig, svd, qr, null or orth."""

    function: str
    site: Site
    inputs: list[Any]
    outputs: list[Any]


@dataclass
class Trace:
    """`size` is the number of steps, and `counts` the number for each site (for a loop, its passes).

    `probes` holds a statement's outputs under each nudge, by (statement, count).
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


def root_name(variable: str) -> str:
    return variable.partition(".")[0]


def overlaps(one: str, other: str) -> bool:
    """Whether two dotted paths are the same variable, or one is a field of the other."""
    return one == other or one.startswith(other + ".") or other.startswith(one + ".")
