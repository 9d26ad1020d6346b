"""What is known of a port after some experiments, and the verdict that follows from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pyport.parity.compare.outcome import Outcome, line_of
from pyport.parity.experiments.session import Change, Run, Session
from pyport.parity.result import Doubt, Part, Setting, Verdict, worst_of
from pyport.parity.verdict.noise import Ruling


@dataclass(frozen=True)
class Judgement:
    """`last` is the run with every needed change made. `wrong` are the results that differ even then.

    It `has_lines` if each mistake is already traced to its statement.
    """

    last: Run
    rulings: Mapping[Change | Outcome, Ruling]
    mistakes: Sequence[Change]
    wrong: Sequence[Outcome]
    doubts: Sequence[Doubt]
    parts: Mapping[Part, Verdict]
    notes: Sequence[str] = ()
    has_lines: bool = False

    @property
    def session(self) -> Session:
        return self.last.session

    @property
    def verdict(self) -> Verdict:
        return worst_of(self.parts.values())


def doubt_of(outcome: Outcome, rule: str = "", reason: str = "") -> Doubt:
    """By default, for the outcome's own rule and reason."""
    site, ours = outcome.site, outcome.port_site
    is_statement = outcome.kind in ("print", "plot") and site is not None
    setting = outcome.setting or Setting("ignore", line_of(site) if site and is_statement else outcome.name)
    may_be_held = outcome.kind == "variable" and outcome.port_name and setting.option == "ignore" and not rule
    return Doubt(
        outcome.name,
        outcome.part,
        rule or outcome.rule,
        reason or outcome.reason,
        site.location if site else None,
        ours.location if ours else None,
        setting,
        Setting("map", f"{outcome.name}={outcome.port_name}") if may_be_held else None,
    )
