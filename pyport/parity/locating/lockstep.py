"""Check a line-faithful port in one run: after each statement, it goes on with the value of its namesake.

    v = sw \\ SB;        v = np.linalg.solve(sw, SB)

Every statement then starts from the reference's own operands, so each can be judged alone. The search reaches the same
answer one experiment at a time, and takes over wherever a difference may have another cause than its own statement.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from pyport.parity.locating.experiments import Bench, Change, Run
from pyport.parity.locating.links import OTHER_CALLS, Link
from pyport.parity.locating.steps import is_index, namesake_tracks, statements_of
from pyport.parity.locating.tracks import Track
from pyport.parity.results.compare import AS_IT_IS, DIAGONAL, PAGES_FIRST, Form, are_integers
from pyport.parity.source import builtins
from pyport.parity.source.flow import Flow
from pyport.parity.source.model import Site

_FAITHFUL_FORMS = (AS_IT_IS, Form(DIAGONAL), Form(PAGES_FIRST))

_MOST_ROUNDS = 4
"""Another run is needed when the last one reached statements that had not run, or showed a call's wrong argument."""


def in_lockstep(bench: Bench) -> Run | None:
    """The run in which each statement is given its namesake's value, if no result or other step then differs."""
    run, links = bench.free, dict[Track, Link]()
    for _ in range(_MOST_ROUNDS):
        new = [link for link in _namesake_links(run, bench.free) if link.theirs not in links] if _is_new(run) else []
        if run is not bench.free:
            new += _first_wrong_arguments(run, links)
        if not new:
            break
        links |= {link.theirs: link for link in new}
        run = bench.run([Change((link,)) for link in links.values()])
    if run is bench.free or _stop_of(run) not in (None, _stop_of(bench.free)):
        return None
    if not run.record.error and run.failing_results:
        return None
    changes = []
    for link in links.values():
        now = run.now(link)
        if now is None or (now.theirs.total != now.ours.total and not run.was_cut_short(now)):
            return None
        changes.append(Change((link,), gentle=_holds(now)))
    run.changes = tuple(changes)
    return None if any(each.kind == "step" for each in run.failing) else run


def _stop_of(run: Run) -> list[tuple[str, int]] | None:
    return run.record.error[1] if run.record.error else None


def _is_new(run: Run) -> bool:
    """Whether a run may show statements that no earlier one did."""
    return run is run.bench.free or _stop_of(run.bench.free) not in (None, _stop_of(run))


def _holds(link: Link) -> bool:
    """Whether the two tracks are near at every execution that both have."""
    return 0 < link.reach == len(link.errors)


def stands_alone(mistake: Change, run: Run) -> bool:
    """Whether nothing but this statement can be to blame: on each side, the other has all that it reads."""
    link = run.now(mistake.links[0])
    if link is None or run.bench.free.record.sharing or run.record.error:
        return False
    if any(each.ours is link.ours and each.is_complete for each in _links_of_the_name(link.theirs, run)):
        return False  # The same value in another form, or two statements in another order.
    theirs, ours = _held_by_the_other(run)
    for change in run.changes:
        theirs.add(change.links[0].theirs)
        ours.add(run.tracks[change.links[0].ours.slot])
    their_sources = _sources_of(link.theirs.site, run.bench.ending.flow)
    our_sources = _sources_of(link.ours.site, run.ending.flow)
    return _are_all_in(theirs, run.marks.theirs, their_sources) and _are_all_in(ours, run.marks.ours, our_sources)


def _links_of_the_name(track: Track, run: Run) -> Iterator[Link]:
    for theirs, links in run.marks.links.items():
        if (theirs.site.scope, theirs.name, theirs.site.kind) == (track.site.scope, track.name, track.site.kind):
            yield from links


def _sources_of(site: Site, flow: Flow) -> set[Site]:
    """What a statement reads. An argument is made from what the calling statement reads."""
    sources = set(flow.sources.get(site, ()))
    if site.kind == "function":
        sources |= {source for caller in sources for source in flow.sources.get(caller, ())}
    return sources


def stops_by_itself(run: Run) -> bool:
    """Whether the statement that stops the port, and each call that led there, read only the reference's values."""
    if not run.record.error or run.bench.free.record.sharing:
        return False
    lines = set(run.record.error[1])
    stopping = [site for site in run.bench.port.sites[1:] if (str(site.file), site.line) in lines]
    flow, (_, ours) = run.ending.flow, _held_by_the_other(run)
    # A statement that never finished has no place in the flow, so all that its function holds must be right.
    scopes = {site.scope for site in stopping}
    reads = {(site.scope, name) for site in stopping for name in site.reads}
    sources = {site for site in flow.running if site.scope in scopes and site.kind != "assign"}
    sources |= {writer for scope, name in reads for writer in flow.writers(scope, name)}
    ours |= {run.tracks[change.links[0].ours.slot] for change in run.changes}
    return bool(stopping) and _are_all_in(ours, run.marks.ours, sources)


def _held_by_the_other(run: Run) -> tuple[set[Track], set[Track]]:
    """The reference's tracks whose values the port has, as far as it ran, and the port's that the reference has."""
    links = [
        link
        for links in run.marks.links.values()
        for link in links
        if link.regrouped != OTHER_CALLS and (link.is_complete or (_holds(link) and run.was_cut_short(link)))
    ]
    return {link.theirs for link in links}, {link.ours for link in links}


def _are_all_in(right: set[Track], tracks: Sequence[Track], sites: Collection[Site]) -> bool:
    """One of the two aspects of a write to a part will do, since the other side may record only one."""
    values = {(track.site, track.name) for track in tracks if track.site in sites and not track.origins}
    return values <= {(site, track.name) for track in right for site in track.sites}


def _first_wrong_arguments(run: Run, links: dict[Track, Link]) -> list[Link]:
    """The first arguments that differ though the statements before them were put right, so that a call made them."""
    far = [now for link in links.values() if (now := run.now(link)) and not _holds(now)]
    if not far and not run.record.error:
        return []
    wrong = []
    for theirs in run.marks.theirs:
        if theirs.aspect != "argument" or theirs in links:
            continue
        namesakes = [ours for ours in run.marks.namesakes(theirs) if ours.aspect == "argument"]
        if not any(map(_holds, run.marks.with_any_of(theirs, namesakes))) and (
            link := _link_of(theirs, namesakes, run)
        ):
            wrong.append(link)
    first = min(wrong, key=lambda link: link.theirs.times[link.first_wrong], default=None)
    return [link for link in wrong if first and link.theirs.site is first.theirs.site]


def _namesake_links(run: Run, free: Run) -> Iterator[Link]:
    bench = run.bench
    for theirs, ours in namesake_tracks(bench.ending, run.ending, run.marks, bench.terms):
        their_statements, our_statements = statements_of(theirs), statements_of(ours)
        # A port that stopped has not come to its later statements.
        lacking = len(their_statements) - len(our_statements)
        if lacking < 0 or (lacking and not run.record.error):
            continue
        their_tracks, our_tracks = _by_site(theirs), _by_site(ours)
        for their_statement, our_statement in zip(their_statements, our_statements, strict=False):
            for track in their_tracks[their_statement.site]:
                link = _link_of(track, our_tracks[our_statement.site], run)
                if link and not _may_differ_in_form(track, free):
                    yield link


def _may_differ_in_form(theirs: Track, free: Run) -> bool:
    """Positions count from 0, and eigenvalues come in any order. Replay mends a decomposition, all outputs at once."""
    calls = theirs.site.calls
    if calls & builtins.DECOMPOSITIONS or (calls & builtins.BEFORE_SORTING and free.record.permutations):
        return True
    return is_index(theirs, free.bench.ending.flow) and are_integers(theirs.flat)


def _by_site(tracks: Sequence[Track]) -> dict[Site, list[Track]]:
    by_site: dict[Site, list[Track]] = defaultdict(list)
    for track in tracks:
        if not track.origins:
            by_site[track.site].append(track)
    return by_site


def _link_of(theirs: Track, candidates: Sequence[Track], run: Run) -> Link | None:
    ours = next((each for each in candidates if each.aspect == theirs.aspect), None)
    if ours is None or theirs.is_thinned or ours.is_thinned or not (theirs.is_numeric and theirs.has_floats):
        return None
    as_it_is = run.marks.link(theirs, ours, AS_IT_IS)
    if theirs.total != ours.total and not run.was_cut_short(as_it_is):
        return None
    for form in _FAITHFUL_FORMS if ours.is_numeric else ():
        expected = form.of(theirs.value(0))
        if expected is not None and expected.shape == ours.value(0).squeeze().shape:
            return run.marks.link(theirs, ours, form)
    # Another shape or type is a mistake, unless it is the same value in a form that only the search knows how to give.
    return None if run.marks.with_any_of(theirs, [ours]) else as_it_is
