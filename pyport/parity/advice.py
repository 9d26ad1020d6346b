"""The settings that settle doubts, in words."""

from __future__ import annotations

from collections.abc import Sequence

from pyport.parity.result import Doubt


def by_cause(doubts: Sequence[Doubt]) -> list[list[Doubt]]:
    groups: dict[str, list[Doubt]] = {}
    for doubt in doubts:
        groups.setdefault(doubt.reason, []).append(doubt)
    return list(groups.values())


def advice(doubts: Sequence[Doubt]) -> str:
    """How to settle the doubts of one cause."""
    if not (settings := _settings(doubts)):
        return ""
    otherwise = doubts[0].otherwise if len(doubts) == 1 else None
    sentence = f"If the port is as you meant it, pass {settings}"
    return f"{sentence}; to make any difference a mistake, {otherwise}." if otherwise else f"{sentence}."


def settling_all(doubts: Sequence[Doubt]) -> str:
    if len(by_cause(doubts)) < 2 or not all(doubt.setting for doubt in doubts):
        return ""
    return f"To settle them all: {_settings(doubts)}"


def _settings(doubts: Sequence[Doubt]) -> str:
    return " ".join(dict.fromkeys(str(doubt.setting) for doubt in doubts if doubt.setting))
