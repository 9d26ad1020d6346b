"""The port's statements for one scope of the reference, with the port's own helper functions laid in."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from pyport.parity.trace import SCRIPT, Site

PortScope = tuple[Path, str]


@dataclass(frozen=True, eq=False)
class Placed:
    """A site and the loops around it, those around its helper's first call included.

    `depth` counts the helpers on the way to it. A helper that is called from several places is generic:
    its names match the reference's only by chance.
    """

    site: Site
    loops: tuple[int, ...]
    depth: int
    is_generic: bool


def outline(home: PortScope, scopes: dict[PortScope, list[Site]], paired: set[PortScope]) -> list[Placed]:
    helpers = {scope[1]: scope for scope in scopes if scope[1] != SCRIPT and scope not in paired}
    callers = Counter(name for sites in scopes.values() for site in sites if not site.output for name in site.calls)
    placed: list[Placed] = []
    visited = {home}

    def lay_in(scope: PortScope, loops: tuple[int, ...], depth: int, is_generic: bool) -> None:
        for site in scopes.get(scope, []):
            for name in sorted(site.calls & helpers.keys()):
                if helpers[name] not in visited:
                    visited.add(helpers[name])
                    lay_in(helpers[name], loops + site.loops, depth + 1, is_generic or callers[name] > 1)
            placed.append(Placed(site, loops + site.loops, depth, is_generic))

    if home[1] == SCRIPT:
        for module in (scope for scope in scopes if scope[1] == SCRIPT and scope != home):
            lay_in(module, (), 100, True)
    lay_in(home, (), 0, False)
    return placed
