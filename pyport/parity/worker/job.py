"""What crosses between pyport and the port's interpreter: a Job one way, a RunRecord the other."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pyport.parity.packing import Packable, Rows
from pyport.parity.source.model import Site

Aspect = Literal["whole", "part", "argument", "outcome", "range"]
"""What is recorded at a site: a variable, the elements just written, a parameter, a condition, or a loop's range."""

Place = tuple[str, int]
"""A file of the port's, and a line in it."""


@dataclass
class Compiled:
    """Each module's file and marshalled code, the port first. In place of the code, a syntax error's line and text."""

    modules: dict[str, tuple[str, bytes | tuple[int, str]]]
    sites: list[Site]
    has_jit: bool = False


class Slot(NamedTuple):
    """Where a run holds a value. `field` leads into a struct; `position` is a parameter's."""

    site: int
    aspect: Aspect
    field: tuple[str, ...] = ()
    position: int = 0


@dataclass(frozen=True, eq=False)
class Substitution:
    """The reference's values for one slot of the port, by the count of its execution.

    With `by_call`, they are instead those of the reference's call that has the same arguments.
    A `rounding_only` one only mends rounding: it is written into the port's own array, and only where the two are near.
    """

    slot: Slot
    values: Mapping[int, Any] = field(default_factory=dict)
    by_call: Sequence[tuple[frozenset[str], Sequence[Any]]] = ()
    rounding_only: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        counts, values = list(self.values), Packable(self.values.values())
        return _substitution, (self.slot, counts, values, self.by_call, self.rounding_only)


def _substitution(slot: Slot, counts: list[int], values: list[Any], *rest: Any) -> Substitution:
    return Substitution(slot, dict(zip(counts, values)), *rest)


class Drawn(NamedTuple):
    """Random values of the reference, and the statement that drew them. See `trace.Draw`."""

    kind: str
    values: Any
    bounds: tuple[int, int]
    statement: int
    are_singles: bool = False


class Decomposed(NamedTuple):
    """A call of eig, svd, qr, null or orth in the reference. If it `is_sorted_later`, the port must sort too."""

    function: str
    statement: int
    inputs: list[Any]
    outputs: list[Any]
    is_sorted_later: bool


@dataclass(frozen=True)
class Replay:
    """One way to hand out the reference's draws. Each gives the port draws of the right distribution.

    `owners` gives a site of the port the draws of one statement of the reference; others get theirs in order.
    `other_way` reads an ambiguous block in the less usual direction. `mirrored` sites get 1 - u, or -z.
    """

    owners: Mapping[int, int] = field(default_factory=dict)
    other_way: bool = False
    mirrored: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Job:
    """One run of the port. `entry` is the function to call, or "" for a script. `draws` is None to replay nothing.

    `unshared` sites copy their variable before they change it, and `targets` write into the array of another name.
    `in_full` sites, or all if None, are never thinned, and nor are the executions in `stretches`.
    A run that `refines` asks every iterative solver for more digits; one that `is_experiment` saves no figure.
    Where draws are replayed, those that cannot be depend on `luck` alone, so that no experiment helps by chance.
    With `pictures`, it keeps Matplotlib's drawing of each panel. The large arrays that it records go into `array_file`.
    """

    modules: Mapping[str, tuple[str, bytes | tuple[int, str]]]
    folders: Sequence[str]
    site_count: int
    writes_in_place: frozenset[int]
    appends: frozenset[int]
    loop_ends: frozenset[int]
    entry: str = ""
    arguments: Sequence[Any] = ()
    keywords: Mapping[str, Any] = field(default_factory=dict)
    inputs: Mapping[str, Any] = field(default_factory=dict)
    draws: Sequence[Drawn] | None = None
    decompositions: Sequence[Decomposed] = ()
    replay: Replay = Replay()
    substitutions: Sequence[Substitution] = ()
    unshared: frozenset[int] = frozenset()
    targets: Mapping[int, str] = field(default_factory=dict)
    in_full: frozenset[int] | None = frozenset()
    stretches: Mapping[int, range] = field(default_factory=dict)
    plots: bool = False
    pictures: bool = False
    refines: bool = False
    compiles: bool = False
    is_experiment: bool = False
    seed: int | None = None
    luck: int = 0
    timeout: float = 600
    most_passes: int = 0
    array_file: str = ""


@dataclass
class Series:
    """The recorded executions of one slot: the port's own values, before any substitution."""

    counts: list[int] = field(default_factory=list)
    times: list[int] = field(default_factory=list)
    values: list[Any] = field(default_factory=Packable)
    calls: list[int] = field(default_factory=list)


class PortCall(NamedTuple):
    """A call of one of the port's functions, and the site that was running."""

    function: int
    caller: int
    arguments: tuple[Any, ...]


class Miss(NamedTuple):
    """A random call that did not get the reference's draws. A `fault` asks for other ones than `statement` drew."""

    site: int
    reason: str
    statement: int = 0
    is_fault: bool = False


class Sharing(NamedTuple):
    """A write in place at `site` that also changed `victim`, which may be a container that holds the array.

    `function` is the one whose variable that is, or "" for a script.
    """

    site: int
    victim: str
    function: str
    is_container: bool


class Printed(NamedTuple):
    """`is_own` is false for what a library printed by itself."""

    place: Place
    text: str
    is_own: bool


@dataclass
class RunRecord:
    """What one run of the port did, in plain values.

    `variables` is the script's namespace at the end, and `workspaces` the locals of each function that ran once.
    `saved_figures` says of each file that a figure was saved in whether it is "whole", and else what is amiss.
    `counts` has each site's executions (for a loop, its starts), and `passes` each loop's passes, in all and lately.
    `drew` has the reference's statements whose draws each site took, and `converted` those that took another kind.
    `replaced` and `removed` are the user's files that it gave other content, or deleted.
    `error` is the exception and where it was raised.
    """

    series: dict[Slot, Series] = field(default_factory=dict)
    counts: list[int] = field(default_factory=list)
    last_times: list[int] = field(default_factory=list)
    passes: dict[int, tuple[int, int]] = field(default_factory=dict)
    calls: dict[int, PortCall] = field(default_factory=dict)
    entry_call: int = 0
    listed: set[int] = field(default_factory=set)
    substituted: set[Slot] = field(default_factory=set)
    variables: dict[str, Any] = field(default_factory=dict)
    workspaces: dict[int, dict[str, Any]] = field(default_factory=dict)
    returned: Any = None
    returned_several: bool = False
    arguments_after: list[Any] = field(default_factory=list)
    printed: list[Printed] = field(default_factory=Rows)
    plotted: list[tuple[Place, list[Any]]] = field(default_factory=list)
    saved_figures: dict[str, str] = field(default_factory=dict)
    writers: dict[str, Place] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    too_large: tuple[str, ...] = ()
    replaced: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    sharing: list[Sharing] = field(default_factory=list)
    drew: dict[int, set[int]] = field(default_factory=dict)
    converted: set[int] = field(default_factory=set)
    undrawn: set[int] = field(default_factory=set)
    draws_were_ambiguous: bool = False
    misses: list[Miss] = field(default_factory=list)
    replayed: dict[int, set[str]] = field(default_factory=dict)
    was_turned: bool = False
    permutations: list[Any] = field(default_factory=list)
    solvers: set[int] = field(default_factory=set)
    inputs_left: list[str] = field(default_factory=list)
    error: tuple[str, list[Place]] | None = None
    versions: dict[str, str] = field(default_factory=dict)
    seconds: float = 0.0
    processor_seconds: float = 0.0

    @property
    def all_passes(self) -> int:
        return sum(total for total, _ in self.passes.values())
