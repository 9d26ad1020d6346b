"""Look inside a function that a library calls back.

    [t, y] = ode45(@slope, times, y0);        y = odeint(slope, y0, times)

Each solver calls `slope` at points of its own, so no substitution there can put y right. But both start at y0, and a
function that gives another answer for the same arguments is wrong.
"""

from __future__ import annotations

from typing import Any

from pyport.parity.experiments.links import FOUND, Link
from pyport.parity.experiments.marks import Marks
from pyport.parity.experiments.session import Run
from pyport.parity.experiments.tracks import Track
from pyport.parity.locate.ranking import Ranking
from pyport.parity.source import builtins
from pyport.parity.worker.substitute import call_key

_CALLS_SEARCHED = 200


def wrong_callback(blamed: Link, run: Run) -> Link | None:
    """The first statement that differs in a call with the same arguments, of a function that a blamed solver calls."""
    flow = run.session.ending.flow
    upstream = flow.upstream(
        [blamed.theirs.site],
        {
            each.site
            for each in run.marks.theirs
            if run.marks.found[each] >= FOUND and not each.site.scope and "lambda" not in each.site.flags
        },
    )
    if not any(each.calls & builtins.SOLVERS for each in upstream):
        return None
    inside = [
        each
        for each in run.marks.theirs
        if each.site in upstream
        and each.site.kind == "assign"
        and each.calls[0] is not blamed.theirs.calls[0]
        and each.calls[0].arguments
    ]
    keys = {serial: call_key(call.arguments) for serial, call in list(run.record.calls.items())[:_CALLS_SEARCHED]}
    calls = sorted(
        {call for track in inside for call in track.calls[:_CALLS_SEARCHED]},
        key=lambda call: (call.time, call.scope == ""),
    )
    for call in calls:
        key = call_key(list(call.arguments.values()))
        serials = [
            serial
            for serial, own in keys.items()
            if key and own and (key <= own or own <= key) and len(key & own) >= min(2, len(key))
        ]
        if serials and (link := _first_difference(_within(inside, [call]), _within(run.marks.ours, serials), run)):
            return link
    return None


def _within(tracks: Any, calls: list[Any]) -> dict[Track, Track]:
    """Each track's first execution in these calls, and the track."""
    found = {}
    for track in (each for each in tracks if not each.is_control and each.aspect != "argument"):
        if (
            at := next((at for at, call in enumerate(track.calls[: 4 * _CALLS_SEARCHED]) if call in calls), None)
        ) is not None:
            found[track.only(at)] = track
    return found


def _first_difference(theirs: dict[Track, Track], ours: dict[Track, Track], run: Run) -> Link | None:
    if not theirs or not ours:
        return None
    marks = Marks(list(theirs), list(ours))
    last = max(theirs, key=lambda each: each.times[0])
    numbers = {f"{value:.6g}" for each in ours for value in each.flat[:64]}
    if marks.found[last] or all(f"{value:.6g}" in numbers for value in last.flat[:64]):
        return None
    ranking = Ranking(run)
    wrong = [
        sorted(
            (each for each in side if not marks.found[each] and "blank" not in each.site.flags),
            key=lambda each: each.times[0],
        )
        for side in (theirs, ours)
    ]
    pairs = [(one, other) for one in wrong[0] for other in wrong[1] if one.sizes[0] == other.sizes[0]] or [
        (last, each) for each in wrong[1][-1:]
    ]
    if not pairs:
        return None
    first = min(
        pairs,
        key=lambda pair: (
            pair[1].times[0] if pair[0].name == pair[1].name else float("inf"),
            -ranking.of(theirs[pair[0]], ours[pair[1]]),
            pair[0].times[0],
        ),
    )
    return Link(*first)
