"""Under --strict, where statements cannot be paired one for one, what a function's variable ends with must still agree.

z = x - mean(x);  z = z / std(z);        z = x - x.mean();  z / z.std(ddof=1)
function c = cost(x) ... c = mean(x);    def cost(x): return x.sum()
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from pyport.parity.compare.forms import is_laid_out_otherwise
from pyport.parity.compare.measure import Leeway, distances, measure
from pyport.parity.compare.outcome import Outcome
from pyport.parity.experiments.links import FORMS, FOUND
from pyport.parity.experiments.marks import Marks, function_of
from pyport.parity.experiments.tracks import Track
from pyport.parity.source.flow import Flow
from pyport.parity.values import NEAR
from pyport.parity.worker.job import RunRecord
from pyport.parity.worker.substitute import call_key

Execution = tuple[Track, int]


def ending_otherwise(theirs: Sequence[Track], ours: Sequence[Track], marks: Marks) -> Iterator[Outcome]:
    """For the tracks of one variable: the first call that leaves it with another value in the port."""
    their_last, our_last = last_of_each_call(theirs), last_of_each_call(ours)
    for (one, at), (other, own) in zip(their_last, our_last, strict=True) if len(their_last) == len(our_last) else ():
        expected, actual = one.value(at), other.value(own)
        difference = measure(expected, actual, Leeway(FORMS))
        if (
            difference.is_near
            or difference.fault in ("opaque", "type")
            or is_laid_out_otherwise(expected, actual, NEAR)
        ):
            continue
        # The port may return the last value at once, or give it a name of its own.
        if not any(link.is_complete and link.ours not in ours for link in marks.links[one]):
            site, step = one.site, one.steps[at]
            yield Outcome("step", one.name, "step-differs", site, other.site, difference, step=step)
        return


def returning_otherwise(marks: Marks, flow: Flow, judged: Collection[Track]) -> Iterator[Outcome]:
    """For each output that the port returns without naming it. Those of the reference's tracks are `judged` already."""
    outputs: dict[tuple[str, int], list[Track]] = defaultdict(list)
    for track in marks.theirs:
        function = flow.functions.get(track.site.scope)
        if function and track.site.kind == "assign" and track.name in function.returns:
            outputs[function_of(function), function.returns.index(track.name)].append(track)
    returned: dict[tuple[str, int], list[Track]] = defaultdict(list)
    for track in marks.ours:
        if track.site.kind == "return" and not track.slot.field and "lambda" not in track.site.flags:
            returned[function_of(track.site), track.site.output].append(track)
    for place, theirs in outputs.items():
        ours = returned.get(place, [])
        if ours and not any(track in judged for track in theirs):
            for outcome in ending_otherwise(theirs, ours, marks):
                if all(marks.found[track] < FOUND for track in ours if track.site is outcome.port_site):
                    yield outcome


def differs_for_the_same_arguments(theirs: Sequence[Track], ours: Sequence[Track], record: RunRecord) -> bool:
    """For the tracks of one variable: whether it has a value that the port's lacks, in a call that both sides make."""
    own: dict[frozenset[str], list[Any]] = defaultdict(list)
    for track in ours:
        for serial, value in zip(track.calls, track.values, strict=True):
            if serial in record.calls:
                own[call_key(record.calls[serial].arguments)].append(value)
    for track in theirs:
        for call, value in zip(track.calls, track.values, strict=True):
            values = own.get(call_key(list(call.arguments.values())))
            if values and not any(_is_near(value, each, track) for each in values):
                return True
    return False


def _is_near(expected: Any, actual: Any, track: Track) -> bool:
    """On the scale of all the calls: near its root, a function's value is only its argument's last digits."""
    difference = measure(expected, actual, Leeway(FORMS))
    if difference.adjusted is None or not track.is_numeric:
        return difference.is_near
    return bool(distances(difference.reference, difference.adjusted).max() <= NEAR * track.largest.max())


def last_of_each_call(tracks: Sequence[Track]) -> list[Execution]:
    """Nothing, unless each call ends with the whole variable on record."""
    tracks = [track for track in tracks if not track.origins]
    if any(track.is_thinned for track in tracks):
        return []
    executions = ((track, at) for track in tracks for at in range(len(track.times)))
    in_turn = sorted(executions, key=lambda each: (each[0].times[each[1]], each[0].aspect == "whole"))
    last = list({track.calls[at]: (track, at) for track, at in in_turn}.values())
    return last if all(track.aspect == "whole" for track, _ in last) else []
