"""The table of rules in rules.toml. Whatever becomes of a result, one of them says so."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, Literal

Effect = Literal["agrees", "left out", "in doubt", "missing", "differs"]
"""
agrees      the port has it
left out    nothing needs to be compared
in doubt    there can be no match, and nothing is shown to be wrong
missing     the same, but the search may prove that one statement keeps it from appearing
differs     a mistake, unless it is measured to be rounding
"""


@dataclass(frozen=True)
class Rule:
    """`matlab` and `python` are an example that the rule decides, with `options` for its check."""

    name: str
    topic: str
    effect: Effect
    reason: str
    matlab: str
    python: str
    options: dict[str, Any] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)


def _read_table() -> dict[str, Rule]:
    table = tomllib.loads(files("pyport.parity").joinpath("rules.toml").read_text(encoding="utf-8"))
    return {name: Rule(name, topic, **entry) for topic, rules in table.items() for name, entry in rules.items()}


RULES = _read_table()
