"""Values of the reference that the port never holds.

s.hi = s.hi * 1.1;        s["high"] = s["hi"] * 1.1
f = @(t) t + 0.5;         f = lambda t: t - 0.5
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pyport.parity.experiments.links import FOUND, Link
from pyport.parity.experiments.marks import Marks
from pyport.parity.experiments.session import Run
from pyport.parity.experiments.steps import is_faithful_form, statements_of, when_filled
from pyport.parity.experiments.tracks import Track
from pyport.parity.result import Doubt
from pyport.parity.source.model import Expression, Site
from pyport.parity.verdict.strict.sides import Sides, doubt_at


def doubts(sides: Sides) -> Iterator[Doubt]:
    lacking = _held_by_one_side(filter(sides.is_open, sides.run.marks.theirs), sides.run.marks)
    yield from _of_namesakes(sides, set(lacking))
    yield from _with_another_in_their_place(sides, statements_of(lacking))


def _held_by_one_side(tracks: Iterable[Track], marks: Marks) -> list[Track]:
    """Those of each statement, condition or anonymous function whose value the other side never holds."""
    by_value: dict[tuple[Site, str], list[Track]] = defaultdict(list)
    for track in tracks:
        if track.aspect not in ("argument", "range") and not track.origins:
            by_value[track.site, track.name].append(track)
    lacking = (same for same in by_value.values() if all(marks.found[track] < FOUND for track in same))
    return [track for same in lacking for track in same]


def _of_namesakes(sides: Sides, lacking: set[Track]) -> Iterator[Doubt]:
    for theirs, ours in (*sides.namesakes, *_reassigned_parameters(sides)):
        # Zeros that nothing is ever written into are a value, and no room for one.
        statements = filter(sides.is_open, theirs if len(theirs) == 1 else statements_of(theirs))
        lost = [track for track in statements if track in lacking or _is_mislaid(track, ours, sides.run)]
        for track in (*lost, *_filled_otherwise(theirs, ours, sides)):
            reason = f"The port's `{ours[0].name}` never has the value that it gets at {track.site.location}."
            yield doubt_at(track.site, ours[0].site, "step-lacking", reason, track.name)


def _reassigned_parameters(sides: Sides) -> Iterator[tuple[list[Track], list[Track]]]:
    """Those that only the reference assigns, as in `x = sort(x)`."""
    marks, paired = sides.run.marks, {track for theirs, _ in sides.namesakes for track in theirs}
    parameters = {(track.site.scope, track.name): track for track in marks.ours if track.aspect == "argument"}
    for track in (track for track in marks.theirs if track.site.kind == "assign" and track not in paired):
        if ours := parameters.get((sides.scope_in_the_port(track), track.name)):
            yield statements_of([track]), [ours]


def _is_mislaid(theirs: Track, namesakes: Sequence[Track], run: Run) -> bool:
    """Whether the port has a value only in another layout, or under a mistyped name that nothing reads."""

    def serves(link: Link) -> bool:
        if link.ours in namesakes:
            return is_faithful_form(link, run.session.ending.flow)
        return link.ours.site.kind != "assign" or bool(run.ending.flow.readers.get(link.ours.site))

    links = [link for link in run.marks.links[theirs] if link.share >= FOUND]
    return bool(links) and not any(map(serves, links))


def _filled_otherwise(theirs: list[Track], ours: list[Track], sides: Sides) -> Iterator[Track]:
    """Cells or structs that end otherwise; or numbers with room to spare, unless the port reads only parts of them."""
    filled, own, flow = when_filled(theirs), when_filled(ours), sides.run.ending.flow
    if not filled or not own or not sides.is_open(filled):
        return
    if not filled.is_numeric:
        yield from [filled] if sides.run.marks.found[filled] < FOUND else []
    elif filled.sizes[-1] != own.sizes[-1]:
        readers = (reader for reader, _, is_glance in flow.readers.get(flow.writing(own.site), ()) if not is_glance)
        if any(_reads_all_of(own.name, reader.expression) for reader in readers):
            yield filled


def _reads_all_of(name: str, expression: Expression) -> bool:
    nodes, variable = list(expression.walk()), Expression("name", name)
    parts = [node for node in nodes if node.kind == "index" and node.children[0] == variable]
    return nodes.count(variable) > len(parts)


def _with_another_in_their_place(sides: Sides, lacking: Sequence[Track]) -> Iterator[Doubt]:
    marks = sides.run.marks
    spare = {
        (track.site.scope, _kind_of(track)): track for track in statements_of(_held_by_one_side(marks.ours, marks))
    }
    for track in lacking:
        if rival := spare.get((sides.scope_in_the_port(track), _kind_of(track))):
            theirs, ours = track.site, rival.site
            reason = (
                f"Only the reference has the value at {theirs.location}, and only the port that at {ours.location}."
            )
            yield doubt_at(theirs, ours, "another-step-in-its-place", reason, "" if track.is_control else track.name)


def _kind_of(track: Track) -> tuple[object, ...]:
    """What two steps have in common if one stands for the other."""
    if "lambda" in track.site.flags:
        return "lambda", track.total
    return track.is_control, track.total, track.sizes[0]
