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
from pyport.parity.experiments.last_values import differs_for_the_same_arguments, last_of_each_call
from pyport.parity.experiments.links import FAITHFUL_FORMS, Link
from pyport.parity.experiments.steps import is_index
from pyport.parity.experiments.tracks import Track
from pyport.parity.result import Doubt
from pyport.parity.source.model import Site
from pyport.parity.values import NEAR
from pyport.parity.verdict.departures import is_answered, paired_arguments
from pyport.parity.verdict.strict.sides import Sides, doubt_at

_TEN_DIGITS = 1e-10
"""The noise of a value with no name is not measured. This is far below any constant that is typed too short."""


def doubts(sides: Sides) -> Iterator[Doubt]:
    run = sides.run
    pairs = (pair for pair in paired_arguments(run) if pair[0].total == pair[1].total and sides.is_open(pair[0]))
    differing = [link for pair in pairs if _is_another_argument(link := run.marks.link(*pair), sides)]
    for theirs, ours in sides.functions():
        # The function that is checked may be given each side's own form of an argument, and its outputs are results.
        if theirs.scope == run.session.ending.scope and run.session.trace.counts[theirs.id] == 1:
            continue
        arguments = [link for link in differing if link.theirs.site is theirs]
        is_reordered = bool(arguments) and _are_the_same_calls(arguments)
        for link in () if is_reordered else arguments:
            yield _other_argument(theirs, ours, int(np.argmax(link.errors > _tolerance(sides))), link.theirs.name)
        yield from _of_returned_values(theirs, ours, sides, is_reordered)
    for one, other in sides.anonymous_functions():
        yield from _of_anonymous_calls(one, other, sides) if one.counts == other.counts else ()


def _tolerance(sides: Sides) -> float:
    """What follows from a solver is held only to the digits that the two solvers share."""
    return max(NEAR if sides.run.session.job.refines else _TEN_DIGITS, sides.options.rtol or 0)


def _differ(expected: Any, actual: Any, may_be_index: bool, sides: Sides) -> bool:
    forms = (*FAITHFUL_FORMS, FROM_ZERO) if may_be_index else FAITHFUL_FORMS
    difference = measure(expected, actual, Leeway(forms, _tolerance(sides), one_scale=True))
    return not difference.agrees and difference.fault != "opaque"


def _is_another_argument(link: Link, sides: Sides) -> bool:
    if not link.holds:
        return not is_answered(link.theirs, link.ours, sides.run)
    worst = int(np.argmax(link.errors))
    return bool(link.errors[worst]) and _differ(link.theirs.values[worst], link.in_their_form(worst), False, sides)


def _are_the_same_calls(arguments: Sequence[Link]) -> bool:
    """In another order, as where one side goes through a matrix by columns and the other by rows."""
    if not all(link.theirs.is_numeric and link.ours.is_numeric for link in arguments):
        return False
    theirs = np.array([link.theirs.signed_weights for link in arguments])
    ours = np.array([link.ours.signed_weights for link in arguments])
    # Rounding must not decide between two calls whose first arguments are equal.
    in_order = [side[:, np.lexsort(side.astype(np.float32))] for side in (theirs, ours)]
    return not np.allclose(theirs, ours, NEAR, 0) and np.allclose(in_order[0], in_order[1], _TEN_DIGITS, 0)


def _other_argument(theirs: Site, ours: Site, at: int, name: str) -> Doubt:
    reason = f"In call {at + 1} of `{theirs.variable}`, `{name}` has another value."
    return doubt_at(theirs, ours, "argument-differs", reason, name)


def _of_anonymous_calls(theirs: Track, ours: Track, sides: Sides) -> Iterator[Doubt]:
    """The first that differs. The arguments of an anonymous function have no tracks, and are known from its calls."""
    calls, site = sides.run.record.calls, theirs.site
    for at, (call, serial) in enumerate(zip(theirs.calls, ours.calls, strict=True)):
        given = calls[serial].arguments if serial in calls else ()
        pairs = zip(call.arguments.items(), given, strict=False) if len(given) == len(call.arguments) else ()
        names = (name for (name, one), other in pairs if _differ(one, other, name in site.subscripts, sides))
        if name := next(names, None):
            yield _other_argument(site, ours.site, at, name)
            return
        if sides.is_open(theirs) and _differ(theirs.values[at], ours.values[at], is_index(theirs, sides.flow), sides):
            reason = f"In call {at + 1}, the port's `{ours.name}` returns another value."
            yield doubt_at(site, ours.site, "returns-otherwise", reason, theirs.name)
            return


def _of_returned_values(theirs: Site, ours: Site, sides: Sides, is_reordered: bool) -> Iterator[Doubt]:
    """The port may leave out the last outputs."""
    run = sides.run
    tracks = [each for each in run.marks.theirs if each.site.scope == theirs.scope and each.site.kind == "assign"]
    returning = [site for site in run.ending.flow.running if site.kind == "return" and site.scope == ours.scope]
    returning = [site for site in returning if "lambda" not in site.flags]
    if run.record.counts[ours.id] and not returning and any(each.name in theirs.returns for each in tracks):
        reason = f"`{theirs.variable}` returns `{theirs.returns[0]}`, and the port's returns nothing."
        yield doubt_at(theirs, ours, "returns-otherwise", reason)
    returned = [each for each in run.marks.ours if each.site in returning and not each.slot.field]
    for position, name in enumerate(theirs.returns):
        output = [each for each in tracks if each.name == name]
        own = [each for each in returned if each.site.output == position]
        is_excused = sides.options.ignores(name) or any(track.site in sides.noisy for track in output)
        if not is_excused and _ends_otherwise(output, own, is_reordered, sides):
            reason = f"`{theirs.variable}` returns `{name}`, and the port's returns another value."
            yield doubt_at(theirs, own[0].site, "returns-otherwise", reason, name)


def _ends_otherwise(output: list[Track], returned: list[Track], is_reordered: bool, sides: Sides) -> bool:
    theirs, ours = last_of_each_call(output), last_of_each_call(returned)
    if not theirs or len(theirs) != len(ours):
        return False
    if is_reordered:
        return differs_for_the_same_arguments([track.only(at) for track, at in theirs], returned, sides.run.record)
    may_be_index = any(is_index(track, sides.flow) for track in output)
    pairs = zip(theirs, ours, strict=True)
    return any(_differ(one.value(at), other.value(own), may_be_index, sides) for (one, at), (other, own) in pairs)
