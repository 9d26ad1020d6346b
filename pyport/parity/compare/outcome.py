"""What goes into a comparison of results, and what comes out."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from pyport.parity.compare.measure import Difference
from pyport.parity.result import PARTS, Location, Part, Setting
from pyport.parity.rules import RULES, Effect
from pyport.parity.source.model import Site, overlaps
from pyport.parity.trace import Step

Kind = Literal["variable", "output", "argument", "print", "plot", "file", "step"]
Key = tuple[str, str, int | None]

_PART_OF: dict[Kind, Part] = {"print": "prints", "plot": "plots", "file": "files"}


@dataclass(frozen=True, eq=False)
class Outcome:
    """One result, and the rule that decides it. `site` and `port_site` are the statements that last made it.

    `step` is the reference's execution. `reason` says what is particular to this case. A doubt is settled by its
    `setting`: by default, by ignoring the result. `row_lengths` has, for each side, the length of the rows in which
    it printed the numbers of `difference`, or 0 if they make no table.
    """

    kind: Kind
    name: str
    rule: str
    site: Site | None = None
    port_site: Site | None = None
    difference: Difference | None = None
    reason: str = ""
    port_name: str = ""
    step: Step | None = None
    executions: int = 1
    is_by_value: bool = False
    setting: Setting | None = None
    row_lengths: tuple[int, int] = (0, 0)

    @property
    def status(self) -> Effect:
        return RULES[self.rule].effect

    @property
    def fails(self) -> bool:
        """Whether the search has something to put right."""
        return self.status in ("differs", "missing")

    @property
    def has_other_value(self) -> bool:
        """Whether it has a partner that differs, be that a mistake or a doubt."""
        return self.status in ("differs", "in doubt") and not (self.difference is None or self.difference.agrees)

    @property
    def is_settled(self) -> bool:
        return self.status in ("agrees", "left out")

    @property
    def part(self) -> Part:
        return _PART_OF.get(self.kind, "values")

    @property
    def key(self) -> Key:
        """The same in every run of one port, and of the reference with finer solvers."""
        return self.kind, self.name, self.site.id if self.site else None


@dataclass(frozen=True)
class Options:
    """What the user asked for. `same` names the outputs that are to be the same partition, and `keep_2d` the
    arguments that the port takes as rows or columns.

    `own_steps` are the reference's statements whose values have an entry for each step that a solver chose to take.
    `not_from_solving` has each result whose difference a solver's tolerance does not explain. `is_refined` says that
    both sides' solvers were asked for more digits.
    """

    rename: Mapping[str, str] = field(default_factory=dict)
    ignore: Collection[str] = ()
    rtol: float | None = None
    strict: bool = False
    same: Mapping[str, str] = field(default_factory=dict)
    parts: Collection[Part] = PARTS
    keep_2d: Collection[str] = ()
    own_steps: frozenset[int] = frozenset()
    not_from_solving: frozenset[Key] = frozenset()
    is_refined: bool = False

    @property
    def holds_steps(self) -> bool:
        return self.strict and "values" in self.parts

    def ignores(self, *names: str) -> bool:
        return any(overlaps(name, each) for name in names for each in self.ignore)

    def ignores_statement(self, site: Site) -> bool:
        """A print or a plot is named by its line, by its function, or by a variable that it shows."""
        return self.ignores_line(site) or self.ignores(site.variable, *site.reads)

    def still_counts(self, shown: Outcome) -> bool:
        """A print or plot of an ignored variable that agrees. It shows what led to it to be an intermediate."""
        site = shown.site
        return (
            shown.status == "agrees"
            and site is not None
            and not (self.ignores_line(site) or self.ignores(site.variable))
        )

    def ignores_line(self, site: Site) -> bool:
        return line_of(site) in self.ignore

    def port_path(self, path: str) -> str:
        root, dot, fields = path.partition(".")
        return self.rename.get(path) or self.rename.get(root, root) + dot + fields


def line_of(site: Site | Location) -> str:
    """How `--ignore` names one statement."""
    return f"{site.file.name}:{site.line}"
