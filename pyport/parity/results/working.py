"""Tell a script's working variables from its results.

A variable that agreeing results depend on is a working variable, and may be absent or differ:

    sq = x .^ 2;  s = sum(sq);        s = np.sum(x**2)

How much those results vouch for depends on how much of it they read, and on whether they could agree by chance. Where
they vouch for little, the variable may be absent, but the port must hold no *rival*: a value of its size that equals
nothing of the reference's.

    P = C ./ sum(C, 2);  total = sum(P(:));        trans = C / C.sum(axis=0);  total = trans.sum()    # 3 either way
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyport.parity.results.compare import (
    FLAT,
    FLAT_BY_ROWS,
    PAGES_FIRST,
    PERMUTED,
    TRANSPOSED,
    Form,
    Rules,
    is_telling,
    measure,
    permuted_forms,
)
from pyport.parity.results.endings import Holding
from pyport.parity.results.outcome import Outcome
from pyport.parity.results.variables import HIDDEN_BY_A_PRINT, INSIDE, LEADING, Variables
from pyport.parity.source import builtins
from pyport.parity.source.flow import Flow, Reach, is_literal
from pyport.parity.source.model import Site, overlaps
from pyport.parity.values import Opaque, is_numeric, size_of, stacked

ABSENT = "a working variable that the port does not have"

_CLOCK = re.compile(r"time\(|perf_counter|timer\(|now\(")

_OTHER_FORMS = Rules(
    (Form(), Form(zero_based=True), *map(Form, (TRANSPOSED, PAGES_FIRST, FLAT, FLAT_BY_ROWS))),
    rtol=1e-9,
    one_scale=True,
)


def excuse_working_variables(variables: Variables, outcomes: Sequence[Outcome], shown: Sequence[Outcome]) -> None:
    """Change to "working" the status of each variable that the agreeing results, `shown` ones too, vouch for."""
    failing = [each for each in outcomes if each.fails]
    if not failing:
        return
    flow = variables.reference.flow
    # A print that differs fails by itself. It should not drag along the working variables behind it.
    vouching = [each for each in shown if each.status in ("agrees", "differs")]
    trust = _trust(flow, [*(each for each in outcomes if each.status == "agrees"), *vouching], variables)
    forms = {each: _other_form(variables, each) for each in failing}
    variables.used.update(holding for holding, _ in filter(None, forms.values()))
    unexplained = [each for each in variables.port.holdings if _is_unexplained(each, variables)]
    for outcome in failing:
        if not outcome.site or _is_spoiled(variables, outcome) or outcome.name in variables.terms.unvouched:
            continue
        if not forms[outcome] and _is_only_rounded_away(flow, outcome):
            continue
        reach = _reach(variables, trust, outcome)
        value = variables.values[outcome.name]
        has_rival = outcome.gap is not None or any(_is_rival(each, value) for each in unexplained)
        if form := forms[outcome]:
            is_working, reason = reach >= (Reach.CONDITION if size_of(value) == 1 else Reach.ELEMENT), form[1]
        else:
            is_working = _is_working(outcome, value, reach, has_rival, flow)
            reason = "differs" if outcome.gap else ABSENT
        outcome.is_working = is_working
        # Step by step, only what the port has no counterpart for is let off.
        is_held = variables.terms.strict and (form or outcome.gap) and not _is_step(outcome, variables, bool(form))
        if is_working and not is_held:
            outcome.status, outcome.reason = "working", reason
            if not form:
                outcome.stand_ins = _stand_ins(variables, outcome, unexplained, [*outcomes, *shown])


def _stand_ins(
    variables: Variables, outcome: Outcome, unexplained: Sequence[Holding], results: Sequence[Outcome]
) -> tuple[Holding, ...]:
    """Where only single numbers vouch for an array, as `sum(u)` does: the other arrays that the port sums up there."""
    value, site = variables.values[outcome.name], outcome.site
    if not site or not is_numeric(value) or value.size < 2:
        return ()
    readers = {reader for reader, _, _ in variables.reference.flow.readers.get(site, ())}
    vouching = [each for each in results if each.status == "agrees" and each.site in readers and each.gap]
    if any(each.gap and size_of(each.gap.reference) > 1 for each in vouching):
        return ()
    summaries, namesake = {each.port_site for each in vouching}, variables.namesakes[outcome.name]

    def is_summed_up(holding: Holding) -> bool:
        writer, held = variables.port.last_writer(holding), holding.value
        if not writer or not is_numeric(held) or np.squeeze(held).shape != np.squeeze(value).shape:
            return False
        own = {each for each, _, _ in variables.port.flow.readers.get(writer, ()) if not each.loops}
        return bool(own & summaries) and not _is_rescaled_or_reordered(value, held)

    return tuple(filter(is_summed_up, [namesake] if namesake else unexplained))


def _is_rescaled_or_reordered(value: np.ndarray, held: np.ndarray) -> bool:
    theirs, ours = value.ravel() * 1.0, held.ravel() * 1.0
    if measure(np.sort(theirs), np.sort(ours)).is_near:
        return True
    with np.errstate(all="ignore"):
        return bool(abs(np.corrcoef(theirs, ours)[0, 1]) > 1 - 1e-12)


def doubt_chance_finds(variables: Variables, outcomes: Sequence[Outcome]) -> None:
    """`peak = max(x)` is always somewhere in `x`. That is no answer while the port ends with another of its own."""
    port, flow = variables.port, variables.reference.flow
    by_value = [each for each in outcomes if each.status == "agrees" and not variables.namesakes[each.name]]
    names = Counter(each.port_name for each in outcomes if each.status == "agrees")
    bound = {each.path for each in port.holdings if each.is_bound and "." not in each.path}

    def is_last(of: Flow, site: Site | None) -> bool:
        return site is not None and all(
            "print" in (each.kind, each.variable) for each, _, _ in of.readers.get(site, ())
        )

    def is_answer(holding: Holding) -> bool:
        site = port.last_writer(holding)
        is_own = holding.path in bound and site is not None and not site.loops and is_telling(holding.value)
        is_own = is_own and not (site and is_literal(site))
        return is_own and is_last(port.flow, site) and not _CLOCK.search(site.text if site else "")

    for outcome in by_value:
        is_piece = outcome.gap is not None and outcome.gap.container == INSIDE
        is_indirect = is_piece or names[outcome.port_name] > 1 or outcome.port_name not in bound
        if is_indirect and is_last(flow, outcome.site) and outcome.site and not is_literal(outcome.site):
            same_size = (each for each in port.holdings if each.size == size_of(variables.values[outcome.name]))
            if any(is_answer(each) and each not in variables.used for each in same_size):
                outcome.status, outcome.gap, outcome.port_name, outcome.port_site = "missing", None, "", None


def _is_only_rounded_away(flow: Flow, outcome: Outcome) -> bool:
    """A print does not vouch for the digits that it leaves out."""
    readers = flow.readers.get(outcome.site, ()) if outcome.site else ()
    is_close = outcome.gap is not None and outcome.gap.fault == "value" and outcome.gap.error < HIDDEN_BY_A_PRINT
    return is_close and all(reader.kind == "print" for reader, _, _ in readers)


def _is_step(outcome: Outcome, variables: Variables, has_form: bool) -> bool:
    """Whether a namesake differs only as steps may: the steps themselves are then compared.

    The step of `c{k} = v` is only `v`, so where that went shows in nothing but the finished variable.
    """
    is_other_shape = outcome.gap is not None and outcome.gap.fault != "value"
    is_filled = not has_form and outcome.site is not None and "part" in outcome.site.flags
    return (is_other_shape and not is_filled) or bool(variables.port.record.permutations)


def _is_working(outcome: Outcome, value: Any, reach: Reach, has_rival: bool, flow: Flow) -> bool:
    site = outcome.site
    assert site
    if isinstance(value, Opaque):
        return bool(flow.readers.get(site))
    is_decoration = isinstance(value, (str, list)) or is_literal(site)
    if reach == Reach.WHOLE or (is_decoration and _only_decorates(flow, site)):
        return True
    if outcome.gap is None and (is_literal(site) or "blank" in site.flags):
        return not has_rival or (reach == Reach.NONE and not flow.readers.get(site)) or "hidden" in site.flags
    if outcome.gap is None and reach == Reach.NONE and _has_useful_sibling(flow, site):
        return not has_rival or size_of(value) == 1
    if size_of(value) == 1 and reach >= Reach.CONDITION:
        return not has_rival or (bool(site.loops) and outcome.gap is None)
    if reach == Reach.ELEMENT:
        return "part" not in site.flags and not has_rival
    return reach == Reach.PART and not has_rival


def _only_decorates(flow: Flow, site: Site) -> bool:
    readers = [reader for reader, _, _ in flow.readers.get(site, ())]
    return bool(readers) and all(each.kind == "plot" and each.variable not in builtins.DRAWS_DATA for each in readers)


def _has_useful_sibling(flow: Flow, site: Site) -> bool:
    """[sorted, order] = sort(x) must name `sorted` to get `order`."""
    siblings = (each for each in flow.running if each.statement == site.statement and each is not site)
    return not flow.readers.get(site) and any(flow.readers.get(each) for each in siblings)


def _trust(flow: Flow, agreeing: Sequence[Outcome], variables: Variables) -> dict[Site, Reach]:
    """For each statement, how much of its value the agreeing results vouch for."""
    trust: dict[Site, Reach] = defaultdict(lambda: Reach.NONE)
    for outcome in agreeing:
        if outcome.site and not is_literal(outcome.site):
            value = (
                variables.values.get(outcome.name)
                if outcome.kind == "variable"
                else outcome.gap and outcome.gap.reference
            )
            trust[outcome.site] = max(trust[outcome.site], Reach.WHOLE if is_telling(value) else Reach.PART)
    if trust:
        trust.update({site: Reach.CONDITION for site in flow.running if site.kind == "condition"})
    before = -1
    while (total := sum(trust.values())) > before:
        before = total
        for site in reversed(flow.running):
            readers = flow.readers.get(site, ())
            trust[site] = max([trust[site], *(min(trust[reader], reach) for reader, _, reach in readers)])
            for loop in site.loops:
                trust[flow.sites[loop]] = max(trust[flow.sites[loop]], trust[site])
    return trust


def _reach(variables: Variables, trust: dict[Site, Reach], outcome: Outcome) -> Reach:
    """How much of a variable's last value is vouched for by statements that do more than update it."""
    assert outcome.site
    flow, scope = variables.reference.flow, variables.reference.scope

    def may_read(path: str) -> bool:
        # What is no field of an object is a method, which may read any.
        return overlaps(path, outcome.name) or not any(overlaps(path, each) for each in variables.values)

    readers = (each for each in flow.readers.get(outcome.site, ()) if may_read(each[1]))
    others = (
        (reader, reach)
        for reader, _, reach in readers
        if reader.kind != "assign" or reader not in flow.writers(scope, outcome.name)
    )
    return max((min(trust[reader], reach) for reader, reach in others), default=Reach.NONE)


def _other_form(variables: Variables, outcome: Outcome) -> tuple[Holding, str] | None:
    """The port's value that has a variable's numbers in another form, and the name of that form."""
    value, namesake = variables.values[outcome.name], variables.namesakes[outcome.name]
    if not is_numeric(value) or not value.size or not outcome.site:
        return None
    # Any small count of the port's is one less than some other.
    others = [each for each in variables.port.holdings if each not in variables.used and value.size > 1]
    for holding in [namesake] if namesake else others:
        held = stacked(holding.value)
        if is_numeric(held) and held.size and (form := _form_of(value, held, outcome.site, variables)):
            return holding, form
    return None


def _form_of(value: np.ndarray, held: np.ndarray, site: Site, variables: Variables) -> str:
    permuted = replace(_OTHER_FORMS, forms=permuted_forms(variables.port.record.permutations))
    if variables.reference.flow.is_before_sorting(site) and measure(value, held, permuted).agrees:
        return PERMUTED
    if held.size == value.size:
        if (gap := measure(value, held, _OTHER_FORMS)).agrees:
            return gap.form.name
        is_unfolded = np.squeeze(value).ndim == 1 < np.squeeze(held).ndim and measure(held, value, _OTHER_FORMS).agrees
        return "a vector kept as a matrix" * is_unfolded
    # The leading half of a spectrum may stand for all of it. A range or a history that stops early may not.
    whole, part = np.squeeze(value), np.squeeze(held)
    may_lead = (
        not site.loops and site.expression.kind != "range" and 1 < part.size < whole.size and whole.ndim == part.ndim
    )
    return LEADING * bool(
        may_lead and is_telling(part) and measure(whole[tuple(map(slice, part.shape))], part, _OTHER_FORMS).agrees
    )


def _is_unexplained(holding: Holding, variables: Variables) -> bool:
    site = variables.port.last_writer(holding)
    if holding in variables.used or isinstance(holding.value, (Opaque, dict)) or not site or site.kind == "loop":
        return False
    if "[" in holding.path or (is_literal(site) and holding.size == 1):
        return False
    same_size = (value for value in variables.values.values() if size_of(value) == holding.size)
    return not any(measure(value, holding.value, _OTHER_FORMS).is_near for value in same_size)


def _is_rival(holding: Holding, value: Any) -> bool:
    if isinstance(value, str) != isinstance(holding.value, str):
        return False
    size = size_of(value)
    pieces = (
        {size // length for length in np.squeeze(value).shape if length < size} if is_numeric(value) and size else set()
    )
    # A range that leaves out its end is one short.
    return holding.size in (size, *pieces) or (size > 2 and abs(holding.size - size) == 1)


def _is_spoiled(variables: Variables, outcome: Outcome) -> bool:
    """Whether the port had the value, and lost it by writing to another name for the same array."""
    value, namesake = variables.values[outcome.name], variables.namesakes[outcome.name]
    for holding in ([namesake] if namesake else variables.port.holdings) if variables.port.record.sharing else ():
        earlier = variables.port.as_assigned(holding)
        if (
            earlier is not None
            and measure(value, earlier).is_near
            and not (gap := measure(value, holding.value)).is_near
        ):
            outcome.status, outcome.gap, outcome.port_name = "differs", gap, holding.path
            outcome.port_site = variables.port.last_writer(holding)
            return True
    return False
