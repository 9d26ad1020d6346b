"""Pair a call of the port with the reference's call that had the same arguments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyport.parity.compare import Rules, measure, spelling
from pyport.parity.following.findings import Plan
from pyport.parity.pairing.scopes import ScopePair
from pyport.parity.trace import Call
from pyport.parity.values import fields_of

_AHEAD, _BEHIND = 48, 8
_PATIENCE = 20


class Calls:
    """The reference's calls of one function. A call with other arguments pairs with none: the caller is at fault."""

    def __init__(self, scope: ScopePair, calls: list[Call], indices: set[tuple[str, str]], plan: Plan) -> None:
        self.scope, self.calls = scope, calls
        zero_based = {name for _, name in plan.zero_based}
        self.rules = {
            name: Rules(
                (scope.name, name) in indices or name in zero_based, transposed=bool(plan.transposed), mixes=True
            )
            for name in scope.parameters.values()
        }
        self.used: set[int] = set()
        self.next = self.misses = 0

    def find(self, arguments: Sequence[Any]) -> Call | None:
        ahead, behind = (_AHEAD, _BEHIND) if self.misses < _PATIENCE else (2, 0)
        nearby = [
            *range(self.next, min(self.next + ahead, len(self.calls))),
            *range(max(self.next - behind, 0), self.next),
        ]
        for at in nearby:
            if at not in self.used and self._fits(self.calls[at], arguments):
                self.used.add(at)
                self.next, self.misses = at + 1, 0
                return self.calls[at]
        self.misses += 1
        return None

    def _fits(self, call: Call, arguments: Sequence[Any]) -> bool:
        given = ((name, arguments[at]) for at, name in self.scope.parameters.items() if name in call.arguments)
        return all(_is_same(call.arguments[name], value, self.rules[name]) for name, value in given)


def _is_same(theirs: Any, ours: Any, rules: Rules) -> bool:
    if type(theirs) is float and isinstance(ours, float) and not rules.zero_based and theirs == theirs:
        return theirs == ours or abs(theirs - ours) <= 1e-13 * abs(theirs)
    if isinstance(theirs, dict) and (fields := fields_of(ours)):
        respelt = {spelling(name): value for name, value in fields.items()}
        shared = [name for name in theirs if spelling(name) in respelt]
        return all(_is_same(theirs[name], fields.get(name, respelt[spelling(name)]), rules) for name in shared)
    # Another type is another way to say the same thing, such as None for a default.
    return ours is None or measure(theirs, ours, rules).fault in ("", "opaque", "type")
