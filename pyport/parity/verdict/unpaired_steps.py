"""Under --strict, account for the steps that no namesake answers. Any of them may be wrong and reach no result.

    s.hi = s.hi * 1.1;        s["high"] = s["hi"] * 1.1
    y = clip(x, 0, 5);        y = clip(x, 0, 10)

Only a guess pairs these, so each is a doubt and never a mistake.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, KeysView, Sequence

from pyport.parity.compare.outcome import line_of
from pyport.parity.experiments.links import FOUND, Link
from pyport.parity.experiments.marks import Marks, function_of
from pyport.parity.experiments.session import Run
from pyport.parity.experiments.steps import is_faithful_form, namesake_tracks, statements_of
from pyport.parity.experiments.tracks import Track
from pyport.parity.result import Doubt, Setting
from pyport.parity.source.builtins import SOLVERS
from pyport.parity.source.model import SCRIPT, Site, root_name, spelling
from pyport.parity.verdict.departures import other_arguments

_SIZES = (".shape", ".size", ".ndim")


def doubts_about_steps(run: Run) -> Iterator[Doubt]:
    """For a run in which every result and every pair of namesakes agrees."""
    judged = _to_account_for(run)
    doubts = (
        *_other_arguments(run, judged),
        *_lacking_statements(run, judged),
        *_others_in_their_place(run, judged),
        *_changes_through_another_name(run),
    )
    ignored = run.session.options.ignore
    by_setting = {doubt.setting: doubt for doubt in reversed(doubts)}
    return (doubt for setting, doubt in reversed(by_setting.items()) if setting and setting.value not in ignored)


def _to_account_for(run: Run) -> KeysView[Track]:
    """Without results, what was measured to be rounding, and the calls that a solver chose to make."""
    flow, options = run.session.ending.flow, run.session.options
    settled = {link.theirs.site for change in run.changes for link in change.links}
    settled |= {outcome.site for outcome in run.failing if outcome.site}
    settled |= {
        outcome.site for outcome in run.results if outcome.site and run.session.trace.counts[outcome.site.id] == 1
    }
    solving = flow.upstream(site for site in flow.running if site.calls & SOLVERS)
    called_back = {site for site in solving if site.scope != SCRIPT or "lambda" in site.flags}
    tracks = (track for track in run.marks.theirs if track.site not in settled and track.site not in called_back)
    return dict.fromkeys(track for track in tracks if not options.ignores(track.name)).keys()


def _held_by_one_side(tracks: Iterable[Track], marks: Marks) -> list[Track]:
    """Those of each statement, condition or anonymous function whose value the other side never holds."""
    by_value: dict[tuple[Site, str], list[Track]] = defaultdict(list)
    for track in tracks:
        if track.aspect not in ("argument", "range") and not track.origins:
            by_value[track.site, track.name].append(track)
    lacking = (same for same in by_value.values() if all(marks.found[track] < FOUND for track in same))
    return [track for same in lacking for track in same]


def _other_arguments(run: Run, judged: Collection[Track]) -> Iterator[Doubt]:
    for link in other_arguments(run):
        theirs = link.theirs
        # The function that is checked may be given each side's own form of an argument.
        is_given = theirs.site.scope == run.session.ending.scope and theirs.total == 1
        if theirs in judged and not is_given:
            reason = f"In call {link.first_wrong + 1} of `{theirs.site.variable}`, `{theirs.name}` has another value."
            yield _doubt(theirs, link.ours.site, "argument-differs", reason)


def _lacking_statements(run: Run, judged: Collection[Track]) -> Iterator[Doubt]:
    """Of a variable that both sides have. A statement may be folded into the variable's next one."""
    flow, lacking = run.session.ending.flow, set(_held_by_one_side(judged, run.marks))
    for theirs, ours in namesake_tracks(run.session.ending, run.ending, run.marks, run.session.options):
        # Zeros that nothing is ever written into are a value, and no room for one.
        statements = theirs if len(theirs) == 1 else statements_of(theirs)
        for track in (track for track in statements if track in judged):
            readers = {reader.variable for reader, _, _ in flow.readers.get(track.site, ())}
            if readers != {track.site.variable} and (track in lacking or _is_mislaid(track, ours, run)):
                reason = f"The port's `{ours[0].name}` never has the value that it gets at {track.site.location}."
                yield _doubt(track, ours[0].site, "step-lacking", reason)


def _is_mislaid(theirs: Track, namesakes: Sequence[Track], run: Run) -> bool:
    """Whether the port has a value only in another layout, or under a mistyped name that nothing reads."""

    def serves(link: Link) -> bool:
        if link.ours in namesakes:
            return is_faithful_form(link, run.session.ending.flow)
        return link.ours.site.kind != "assign" or bool(run.ending.flow.readers.get(link.ours.site))

    links = [link for link in run.marks.links[theirs] if link.share >= FOUND]
    return bool(links) and not any(map(serves, links))


def _others_in_their_place(run: Run, judged: Collection[Track]) -> Iterator[Doubt]:
    spare = {_kind_of(track): track for track in statements_of(_held_by_one_side(run.marks.ours, run.marks))}
    for track in statements_of(_held_by_one_side(judged, run.marks)):
        if rival := spare.get(_kind_of(track)):
            reason = f"Only the reference has the value at {track.site.location}, and only the port that at "
            yield _doubt(track, rival.site, "another-step-in-its-place", f"{reason}{rival.site.location}.")


def _kind_of(track: Track) -> tuple[str, bool, bool, int, int]:
    """What two steps have in common if one stands for the other."""
    return function_of(track.site), track.is_control, "lambda" in track.site.flags, track.total, int(track.sizes[0])


def _changes_through_another_name(run: Run) -> Iterator[Doubt]:
    """MATLAB's assignments copy. The values that are read from the changed array may still agree on these inputs."""
    arrays = {(function_of(track.site), spelling(track.name)): track for track in run.marks.theirs if track.is_numeric}
    for sharing in run.record.sharing:
        write, victim = run.ending.sites[sharing.site], (spelling(sharing.function), spelling(sharing.victim))
        is_its_own = victim == (function_of(write), spelling(root_name(write.variable)))
        if not sharing.is_container and not is_its_own and victim in arrays and _is_read_after(write, victim, run):
            reason = (
                f"Writing to `{write.variable}` at {write.location} also changes `{sharing.victim}`, which is read."
            )
            yield _doubt(arrays[victim], write, "changed-through-another-name", reason)


def _is_read_after(write: Site, variable: tuple[str, str], run: Run) -> bool:
    """Whether the port reads a function's variable after the write, and before it assigns that variable again."""
    flow = run.ending.flow
    times = {site: {run.record.last_times[site.id]} for site in flow.running}
    for track in (track for track in run.marks.ours if not track.origins and track.site in times):
        times[track.site].update(track.times)
    function, name = variable
    inside, written = [site for site in times if function_of(site) == function], min(times[write])
    writers = (site for site in inside if spelling(root_name(site.variable)) == name and site.kind == "assign")
    writers = (site for site in writers if "guest" not in site.flags)
    renewed = min((time for site in writers for time in times[site] if time > written), default=math.inf)
    reads = ((site, path) for site in inside for path, is_glance in flow.reads(site) if not is_glance)
    readers = (site for site, path in reads if spelling(root_name(path)) == name and not path.endswith(_SIZES))
    return any(written < time < renewed for site in readers if site is not write for time in times[site])


def _doubt(theirs: Track, ours: Site, rule: str, reason: str) -> Doubt:
    setting = Setting("ignore", line_of(theirs.site) if theirs.is_control or not theirs.name else theirs.name)
    return Doubt(theirs.name, "values", rule, reason, theirs.site.location, ours.location, setting)
