"""Pair the port's functions with the reference's, by name or else by the names that they use."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from pyport.parity.compare import spelling
from pyport.parity.pairing.likeness import share
from pyport.parity.pairing.outline import PortScope, outline
from pyport.parity.pairing.scopes import Passes, ScopePair
from pyport.parity.roles import Roles, roles_of
from pyport.parity.trace import SCRIPT, Site, Trace

_SAME_FUNCTION_FROM = 0.5

Variables = tuple[tuple[str, frozenset[str]], ...]
"""The variables that each scope of the reference assigned in one run."""


class Pairing:
    """`functions` has a pair for each of the port's function sites that has a counterpart."""

    def __init__(
        self, trace: Trace, ours: Sequence[Site], entry: str, rename: Mapping[str, str], ignore: Collection[str]
    ) -> None:
        self.trace, self.roles, self.ignore = trace, roles_of(tuple(trace.sites)), ignore
        calls = trace.calls | ({} if trace.entry else {SCRIPT: [trace.root]})
        assigned = {scope: {name for call in each for name in call.steps} for scope, each in calls.items()}
        variables = tuple(
            (scope, frozenset(n for n in names if not self.is_ignored(n))) for scope, names in assigned.items()
        )
        self._sources = (
            self.roles,
            variables,
            tuple(ours),
            entry,
            tuple((ours, theirs) for theirs, ours in rename.items()),
        )
        self.script, self.functions = _pair_scopes_once(*self._sources)

    @property
    def pairs(self) -> list[ScopePair]:
        return [*([self.script] if self.script else []), *self.functions.values()]

    def learn_passes(self, our_passes: Mapping[int, int]) -> bool:
        """Pair again, knowing how long the port's loops ran. True if any statement now goes by order."""
        if not our_passes:
            return False
        self.script, self.functions = _pair_scopes(*self._sources, (self.trace.counts, our_passes))
        bindings = (scope.bind(id) for scope in self.pairs for id, placed in scope.placed.items() if placed.loops)
        return any(binding and binding.standing.by_order for binding in bindings)

    def reads(self, site: Site) -> set[str]:
        """What a port's statement reads, under the reference's names."""
        return set().union(*(scope.names.reads.get(site.id, ()) for scope in self.pairs))

    def is_ignored(self, variable: str) -> bool:
        return any(variable == name or variable.startswith(name + ".") for name in self.ignore)


def _pair_scopes(
    roles: Roles,
    variables: Variables,
    ours: tuple[Site, ...],
    entry: str,
    renames: tuple[tuple[str, str], ...],
    passes: Passes = ((), {}),
) -> tuple[ScopePair | None, dict[int, ScopePair]]:
    assigned, rename = dict(variables), dict(renames)
    scopes: dict[PortScope, list[Site]] = defaultdict(list)
    for site in ours[1:]:
        scopes[site.file, site.scope].append(site)
    home, their_entry = (ours[0].file, entry), roles.sites[0].variable
    paired = {home: their_entry} if entry and their_entry in assigned.keys() - {SCRIPT} and home in scopes else {}
    candidates = [scope for scope, sites in scopes.items() if scope[1] != SCRIPT and sites[0].kind == "function"]

    def likeness(name: str, scope: PortScope) -> float:
        if spelling(rename.get(scope[1], scope[1])) == spelling(name):
            return 2 + (spelling(scope[0].stem) == spelling(roles.functions[name].file.stem))
        # A renamed function shows in its own names, and in those that its callers assign.
        by_callers = share(_targets(roles.sites, name), _targets(ours, scope[1]))
        return share(_vocabulary(roles.scopes[name]), _vocabulary(scopes[scope])) + 0.3 * by_callers

    same_name = {spelling(scope[1]) for scope in candidates} & set(map(spelling, assigned))
    scored = [
        (likeness(name, scope), name, scope)
        for name in assigned
        for scope in candidates
        if name not in (SCRIPT, their_entry)
        and (spelling(name) == spelling(scope[1]) or not {spelling(name), spelling(scope[1])} & same_name)
    ]
    for score, name, scope in sorted(scored, key=lambda each: -each[0]):
        if score >= _SAME_FUNCTION_FROM and scope not in paired and name not in paired.values():
            paired[scope] = name

    def scope_pair(name: str, scope: PortScope) -> ScopePair:
        # A script that a function runs has no scope of its own.
        run = {stem for site in roles.scopes[name] for stem in site.calls} if name else set()
        theirs = roles.scopes[name] + [site for site in roles.scopes[SCRIPT][1:] if site.file.stem in run]
        return ScopePair(name, set(assigned[name]), theirs, outline(scope, scopes, set(paired)), rename, passes)

    functions = {scopes[scope][0].id: scope_pair(name, scope) for scope, name in paired.items()}
    is_script = not their_entry or (not entry and their_entry in assigned)
    return scope_pair(their_entry, home) if is_script else None, functions


# A property test checks the same two files hundreds of times.
_pair_scopes_once = lru_cache(maxsize=32)(_pair_scopes)


def _targets(sites: Sequence[Site], function: str) -> set[str]:
    return {spelling(site.variable) for site in sites if site.kind == "assign" and function in site.calls}


def _vocabulary(sites: list[Site]) -> set[str]:
    names = {site.variable.rpartition(".")[2] for site in sites if site.kind == "assign"}
    return {spelling(name) for name in names.union(*(site.parameters for site in sites))}
