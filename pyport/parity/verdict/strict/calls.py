"""What goes into the user's functions, and what comes out of them.

y = clip(x, 0, 5);                     y = clip(x, 0, 10)
function z = scaled(x) ... end         def scaled(x): ... return x
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pyport.parity.compare.forms import FROM_ZERO
from pyport.parity.compare.measure import Leeway, measure
from pyport.parity.experiments.last_values import Execution, differs_for_the_same_arguments, last_of_each_call
from pyport.parity.experiments.links import FORMS, Link
from pyport.parity.experiments.tracks import Track
from pyport.parity.result import Doubt
from pyport.parity.source.model import Site, spelling
from pyport.parity.values import NEAR, is_numeric, plain
from pyport.parity.verdict.departures import other_arguments
from pyport.parity.verdict.strict.sides import Sides, doubt_at


def doubts(sides: Sides) -> Iterator[Doubt]:
    differing = [link for link in other_arguments(sides.run) if sides.is_open(link.theirs)]
    for theirs, ours in sides.functions():
        # The function that is checked may be given each side's own form of an argument, and its outputs are results.
        if theirs.scope == sides.run.session.ending.scope and sides.run.session.trace.counts[theirs.id] == 1:
            continue
        arguments = [link for link in differing if link.theirs.site is theirs]
        is_reordered = bool(arguments) and _are_the_same_calls(arguments)
        for link in () if is_reordered else arguments:
            yield _other_argument(theirs, ours, link.first_wrong, link.theirs.name)
        yield from _of_returned_values(theirs, ours, sides, is_reordered)
    yield from _of_anonymous_functions(sides)


def _are_the_same_calls(arguments: Sequence[Link]) -> bool:
    """In another order, as where one side goes through a matrix by columns and the other by rows."""
    if not all(link.theirs.is_numeric and link.ours.is_numeric for link in arguments):
        return False
    theirs = np.array([link.theirs.signed_weights for link in arguments])
    ours = np.array([link.ours.signed_weights for link in arguments])
    # Rounding must not decide between two calls whose first arguments are equal.
    in_order = [side[:, np.lexsort(side.astype(np.float32))] for side in (theirs, ours)]
    return not np.allclose(theirs, ours, NEAR, 0) and np.allclose(in_order[0], in_order[1], NEAR, 0)


def _other_argument(theirs: Site, ours: Site, at: int, name: str) -> Doubt:
    reason = f"In call {at + 1} of `{theirs.variable}`, `{name}` has another value."
    return doubt_at(theirs, ours, "argument-differs", reason, name)


def _of_anonymous_functions(sides: Sides) -> Iterator[Doubt]:
    """Their arguments have no tracks, and are known from the calls."""
    run = sides.run
    own = {(each.site.scope, spelling(each.name)): each for each in run.marks.ours if "lambda" in each.site.flags}
    for theirs in (each for each in run.marks.theirs if "lambda" in each.site.flags and each.name):
        ours = own.get((sides.scopes.get(theirs.site.scope, ""), spelling(theirs.name)))
        if not ours or theirs.counts != ours.counts or theirs.site in sides.flow.called_back:
            continue
        for at, (call, serial) in enumerate(zip(theirs.calls, ours.calls, strict=True)):
            given = run.record.calls[serial].arguments if serial in run.record.calls else ()
            pairs = zip(call.arguments.items(), given, strict=False) if len(given) == len(call.arguments) else ()
            if name := next((name for (name, one), other in pairs if _differ(one, other)), None):
                yield _other_argument(theirs.site, ours.site, at, name)
                break


def _differ(expected: Any, actual: Any) -> bool:
    return is_numeric(plain(expected)) and not measure(expected, actual, Leeway().also(FROM_ZERO)).is_near


def _of_returned_values(theirs: Site, ours: Site, sides: Sides, is_reordered: bool) -> Iterator[Doubt]:
    """The outputs may stand in any order, and the port may leave some out."""
    run = sides.run
    tracks = [each for each in run.marks.theirs if each.site.scope == theirs.scope and each.site.kind == "assign"]
    outputs = [[each for each in tracks if each.name == name] for name in theirs.returns]
    returning = [site for site in run.ending.flow.running if site.kind == "return" and site.scope == ours.scope]
    returning = [site for site in returning if "lambda" not in site.flags]
    returned = [each for each in run.marks.ours if each.site in returning and not each.slot.field]
    if any(outputs) and not returning:
        reason = f"`{theirs.variable}` returns `{theirs.returns[0]}`, and the port's returns nothing."
        yield doubt_at(theirs, ours, "returns-otherwise", reason)

    def differs(output: list[Track], own: list[Track]) -> bool:
        last, own_last = last_of_each_call(output), last_of_each_call(own)
        if not last or len(last) != len(own_last):
            # An output that is not on record may be the one that the port returns here.
            return False
        if is_reordered:
            return differs_for_the_same_arguments([track.only(at) for track, at in last], own, run.record)
        return not all(map(_agree, last, own_last))

    for position, name in enumerate(theirs.returns):
        own = [each for each in returned if each.site.output == position]
        is_excused = sides.options.ignores(name) or any(track.site in sides.noisy for track in outputs[position])
        if not is_excused and all(differs(output, own) for output in outputs):
            reason = f"`{theirs.variable}` returns `{name}`, and the port's returns another value."
            yield doubt_at(theirs, own[0].site, "returns-otherwise", reason, name)


def _agree(theirs: Execution, ours: Execution) -> bool:
    difference = measure(Track.value(*theirs), Track.value(*ours), Leeway(FORMS))
    return difference.is_near or difference.fault == "opaque"
