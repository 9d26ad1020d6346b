"""What one run of the port turned up, before any of it is judged."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from pyport.parity.compare import Gap
from pyport.parity.result import Sample
from pyport.parity.trace import Call, Site, Step
from pyport.parity.values import shown

Key = tuple[int, str]
"""A port site and the reference's variable that it gives values to."""

KEEP: Any = object()
"""In place of a value to go on with: the port keeps its own."""

AGREED, CLOSE = 1, 2
OVER_PASSES = " (over all passes)"
SAMPLES = 3
SAMPLE_SIZE = 1_000_000


@dataclass(eq=False, slots=True)
class Finding:
    """A place where the port is not where the reference is.

    value    a paired step differs
    skipped  only the reference runs `step`
    extra    only the port runs its statement; `step` is the nearest one of the reference
    shared   the variable changed through a write to another name for the same memory
    final    the variable's value differs, though no step of it did
    renamed  the port gave the value to another name, and went on reading the old one
    draw     the port asks for other random numbers

    A firm finding needs an explanation. One that is not firm matters only as the `cause` of a firm one.
    `when` orders findings: the earlier of the step's time and how far the port had come.
    """

    kind: Literal["value", "skipped", "extra", "shared", "final", "renamed", "draw"]
    variable: str
    step: Step
    site: Site
    when: float
    gap: Gap | None = None
    is_firm: bool = False
    cause: Finding | None = None
    detail: str = ""
    slot: tuple[int, ...] = ()
    may_be_forgiven: bool = True
    was_firm: bool = False
    is_void: bool = False
    ends: float = float("inf")
    """The time from which the variable agreed again."""
    call: Call | None = None
    blamed: Site | None = None
    """The port's statement to show, where `site` only completed the value."""
    after_free_draw: bool = False
    misleads: bool = False
    """Whether a condition read the wrong value."""

    @property
    def key(self) -> Key:
        return self.site.id, self.variable

    @property
    def is_near(self) -> bool:
        return self.gap is not None and self.gap.is_near and self.kind in ("value", "final")

    @property
    def is_one_sided(self) -> bool:
        return self.kind in ("skipped", "extra")

    @property
    def parts_ways(self) -> bool:
        """Whether the two sides run different statements or draws from here on, so that later steps say nothing."""
        return (
            self.misleads
            or self.kind == "draw"
            or (self.is_one_sided and self.site.kind != "return" and bool(self.step.site.loops or self.site.loops))
        )

    @property
    def is_over_passes(self) -> bool:
        """Whether the port's side is all the passes of a loop, for which no single value can be put in."""
        return self.gap is not None and self.gap.member == OVER_PASSES

    @property
    def origin(self) -> Finding:
        finding = self
        while finding.cause and not finding.cause.is_void:
            finding = finding.cause
        return finding


@dataclass
class Plan:
    """How a lockstep run treats differences.

    After a `fixed` statement the port gets the reference's value whatever its own was. An `own` statement gives
    its name another meaning than the reference does. A wrong index in `other_base` is taken to count from 1
    where 0 would be assumed, and the reverse. The last two sets hold (scope, variable).
    """

    fixed: set[Key] = field(default_factory=set)
    own: set[Key] = field(default_factory=set)
    other_base: set[Key] = field(default_factory=set)
    zero_based: set[tuple[str, str]] = field(default_factory=set)
    transposed: set[tuple[str, str]] = field(default_factory=set)


@dataclass(slots=True, eq=False)
class Tally:
    """The comparisons made for one statement of the reference and one variable. `error` is of those that agreed."""

    port_site: Site
    steps: int = 0
    error: float = 0.0
    tolerance: float = 0.0
    worst: tuple[bool, float] = (False, 0.0)
    samples: list[tuple[Step, Sample]] = field(default_factory=list)
    allowances: set[str] = field(default_factory=set)


class Ledger:
    """`marks` says for each step of the reference, by its time, whether the port AGREED with it or came CLOSE."""

    def __init__(self, size: int, plan: Plan | None) -> None:
        self.plan, self.in_lockstep = plan or Plan(), plan is not None
        self.marks = bytearray(size + 1)
        self.progress = 0
        self.findings: list[Finding] = []
        self.tallies: dict[tuple[Site, str], Tally] = {}
        self.wrong_results: set[tuple[int, str]] = set()
        self.has_free_draw = False

    def add(self, finding: Finding) -> Finding:
        finding.when = min(finding.when, self.progress + 0.5)
        finding.after_free_draw, finding.was_firm = self.has_free_draw, finding.is_firm
        self.findings.append(finding)
        return finding

    @property
    def firm(self) -> list[Finding]:
        return sorted((each for each in self.findings if each.is_firm and not each.is_void), key=lambda each: each.when)

    def count(self, step: Step, variable: str, site: Site, gap: Gap, reference: Any = None, port: Any = None) -> Tally:
        """Enter one comparison. The samples are the first few and the worst."""
        tally = self.tallies.get((step.site, variable)) or self.tallies.setdefault((step.site, variable), Tally(site))
        is_worst = (not gap.agrees, gap.error) > tally.worst
        if tally.steps < SAMPLES or is_worst:
            values = (reference, port) if gap.member else (gap.expected, gap.actual)
            sample = Sample((), *(shown(each, SAMPLE_SIZE) for each in values), gap.error, gap.agrees)  # type: ignore[call-arg]
            tally.samples[SAMPLES:] = [(step, sample)]
        tally.worst = max(tally.worst, (not gap.agrees, gap.error))
        tally.error, tally.tolerance = max(tally.error, gap.error if gap.agrees else 0), gap.tolerance
        if gap.allowance and (gap.agrees or gap.is_near):
            tally.allowances.add(gap.allowance)
        tally.steps += 1
        self.marks[step.time] = AGREED if gap.agrees else CLOSE if gap.is_near else 0
        if self.marks[step.time] and step.time > self.progress:
            self.progress = step.time
        return tally
