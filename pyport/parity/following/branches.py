"""Conditions and loop bounds: whether the two sides take the same branches, and which line decided otherwise."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Set
from functools import lru_cache

from pyport.parity.following.findings import Finding
from pyport.parity.following.follower import Follower
from pyport.parity.following.printed import words_of
from pyport.parity.pairing.scopes import ScopePair
from pyport.parity.trace import Site, Step


def compare_branches(follower: Follower) -> None:
    """Where both sides have the same statement under a test of the same variables, it must run as often."""
    trace, ledger = follower.pairing.trace, follower.ledger
    for scope in _fully_paired(follower):
        for theirs, ours in _twins(scope):
            guard = ours.guards[-1]
            their_count, our_count = trace.counts[theirs.id], follower.outcomes[abs(guard), guard > 0]
            # Progress reports may come at other passes; a verdict in words is given or it is not.
            differs = their_count != our_count if theirs.kind == "assign" else bool(their_count) != bool(our_count)
            if differs and not follower.pairing.is_ignored(theirs.variable):
                step = Step(theirs, 0, 0, (), None)
                kind = "skipped" if their_count > our_count else "extra"
                ledger.add(Finding(kind, theirs.variable, step, ours, ledger.progress, is_firm=True))  # type: ignore[arg-type]


def _fully_paired(follower: Follower) -> list[ScopePair]:
    whole = [calls.scope for calls in follower.calls.values() if len(calls.used) == len(calls.calls)]
    return [*([follower.root.scope] if follower.root else []), *whole]


@lru_cache(maxsize=256)
def _twins(scope: ScopePair) -> list[tuple[Site, Site]]:
    """Statements that are the only ones of their kind on each side, under conditions that read the same names."""
    tested = {site.id: site.reads for site in scope.theirs if site.kind == "condition" and "case" not in site.text}
    theirs = _unique((site, site.variable, site.reads) for site in scope.theirs)
    own = (each.site for each in scope.placed.values() if not each.is_generic)
    ours = _unique((site, scope.variable_at(site.id), scope.names.reads.get(site.id, set())) for site in own)
    return [
        (site, twin)
        for subject, site in theirs.items()
        if (twin := ours.get(subject))
        and _is_directly_guarded(site)
        and _is_directly_guarded(twin)
        and (len(site.guards), len(site.loops)) == (len(twin.guards), len(twin.loops))
        and (tested.get(abs(site.guards[-1])) or None) == scope.names.reads.get(abs(twin.guards[-1]))
    ]


def _unique(sites: Iterable[tuple[Site, str | None, Set[str]]]) -> dict[object, Site]:
    """Assignments by their variable and operands, and prints by their words."""
    found: dict[object, list[Site]] = defaultdict(list)
    for site, variable, reads in sites:
        if site.kind == "assign" and variable and not site.flags & {"loop end", "guest"}:
            found[variable, frozenset(reads) - {variable}].append(site)
        elif site.kind == "print" and words_of(site):
            found[tuple(words_of(site))].append(site)
    return {subject: alike[0] for subject, alike in found.items() if len(alike) == 1}


def _is_directly_guarded(site: Site) -> bool:
    return bool(site.guards) and abs(site.guards[-1]) > max(site.loops, default=0)


def decider(finding: Finding, follower: Follower) -> Site | None:
    """The port's condition or loop header that led it to another statement than the reference ran, if one did."""
    sites, ours = follower.sites, finding.site
    scope = next((each for each in follower.pairing.pairs if ours.id in each.placed), None)
    if scope is None:
        return None
    layout = scope.layout(finding.variable, "")
    twin = layout.port_site_for(finding.step.site) if finding.step.site.id in layout.cells else None
    if twin and twin is not ours and (parted := [guard for guard in ours.guards if -guard in twin.guards]):
        return sites[abs(parted[0])]
    suspects = [abs(guard) for guard in ours.guards]
    miscounted = [
        loop
        for theirs, loop in layout.loops.items()
        if loop in ours.loops and follower.pairing.trace.counts[theirs] != follower.passes[loop]
    ]
    if finding.is_one_sided and suspects and not miscounted:
        return sites[suspects[-1]]
    for loop in miscounted or (ours.loops[-1:] if finding.is_one_sided else ()):
        exits = [site for site in sites[loop:] if "leaves" in site.flags and site.loops[-1:] == (loop,)]
        has_fixed_bounds = sites[loop].variable != "while" and not exits
        if finding.is_one_sided or has_fixed_bounds:
            return exits[0] if exits else sites[loop]
    return None
