"""Check a line-faithful port in one run: after each statement, it goes on with the value of its namesake.

    v = sw \\ SB;        v = np.linalg.solve(sw, SB)

Every statement then starts from the reference's own operands, so each can be judged alone. The search reaches the same
answer one experiment at a time, and takes over wherever this leaves more than one thing to explain.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pyport.parity.locating.experiments import Bench, Change, Run
from pyport.parity.locating.links import FOUND, Link
from pyport.parity.locating.steps import is_index, namesake_tracks, statements_of
from pyport.parity.locating.tracks import Track
from pyport.parity.results.compare import AS_IT_IS, DIAGONAL, PAGES_FIRST, Form, are_integers
from pyport.parity.source import builtins
from pyport.parity.source.model import Site

_FAITHFUL_FORMS = (AS_IT_IS, Form(DIAGONAL), Form(PAGES_FIRST))


def in_lockstep(bench: Bench) -> Run | None:
    """The run in which each statement is given its namesake's value, if every result and other step is then right."""
    links = list(_namesake_links(bench.free))
    if not links:
        return None
    run = bench.run([Change((link,)) for link in links])
    if run.record.error or run.failing_results:
        return None
    changes = []
    for link in links:
        now = run.now(link)
        if now is None or now.theirs.total != now.ours.total:
            return None
        changes.append(Change((link,), gentle=now.is_complete))
    run.changes = tuple(changes)
    return run if run.is_right else None


def stands_alone(mistake: Change, run: Run) -> bool:
    """Whether nothing but this statement can be to blame: each side has all else that leads up to it."""
    free, link = run.bench.free, mistake.links[0]
    if free.record.sharing or not any(each.kind == "step" and each.site is link.theirs.site for each in free.failing):
        return False
    now = run.now(link)
    if now is None or run.marks.found[now.theirs] >= FOUND or run.marks.found[now.ours] >= FOUND:
        return False
    given = {each.links[0].ours.slot for each in run.changes}
    theirs = run.bench.ending.flow.upstream([link.theirs.site])
    ours = run.ending.flow.upstream([link.ours.site])
    before = [each for each in run.marks.theirs if each.site in theirs and each not in run.given]
    before += [each for each in run.marks.ours if each.site in ours and each.slot not in given]
    return all(run.marks.found[each] >= FOUND for each in before)


def _namesake_links(free: Run) -> Iterator[Link]:
    bench = free.bench
    for theirs, ours in namesake_tracks(bench.ending, free.ending, free.marks, bench.terms):
        their_statements, our_statements = statements_of(theirs), statements_of(ours)
        if len(their_statements) != len(our_statements):
            continue
        their_tracks, our_tracks = _by_site(theirs), _by_site(ours)
        for their_statement, our_statement in zip(their_statements, our_statements, strict=True):
            for track in their_tracks[their_statement.site]:
                link = _link_of(track, our_tracks[our_statement.site], free)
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


def _link_of(theirs: Track, candidates: Sequence[Track], free: Run) -> Link | None:
    ours = next((each for each in candidates if each.aspect == theirs.aspect), None)
    if ours is None or theirs.total != ours.total or theirs.is_thinned or ours.is_thinned:
        return None
    if not (theirs.is_numeric and ours.is_numeric and theirs.has_floats and ours.has_floats):
        return None
    for form in _FAITHFUL_FORMS:
        expected = form.of(theirs.value(0))
        if expected is not None and expected.shape == ours.value(0).squeeze().shape:
            return free.marks.link(theirs, ours, form)
    return None
