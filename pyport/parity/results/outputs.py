"""The results of a function: its outputs, and its arguments after the call."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pyport.parity.results.compare import CLOCK, DIAGONAL, Form, Gap, Rules, field_named, measure
from pyport.parity.results.endings import PortEnding, ReferenceEnding, members
from pyport.parity.results.outcome import Outcome, Terms
from pyport.parity.source import builtins
from pyport.parity.values import Opaque, is_numeric, numbers_in, plain


def compare_outputs(reference: ReferenceEnding, port: PortEnding, terms: Terms) -> Iterator[Outcome]:
    def gap_to(name: str, value: Any) -> Gap:
        expected = reference.outputs[name]
        if terms.same.get(name) == "partition":
            expected, value = _renumbered(expected), _renumbered(value)
        if isinstance(expected, dict) and isinstance(value, dict):
            expected = {field: item for field, item in expected.items() if not terms.ignores(f"{name}.{field}")}
            counts = {
                key: item for key, item in expected.items() if not _has_positions(reference, f"{name}.{key}", item)
            }
            if counts and (gap := measure(counts, value, Rules(rtol=terms.rtol))).fault == "value":
                return gap
        return measure(expected, value, _rules(reference, name, terms))

    returned = _assigned(list(reference.outputs), port, terms, gap_to)
    outcomes = []
    for name, expected in reference.outputs.items():
        outcome = Outcome("output", name, "missing", reference.last_writer(name) or reference.function)
        if name in terms.ignore or (isinstance(expected, Opaque) and expected == CLOCK):
            outcome.status, outcome.reason = "left out", "ignored" if name in terms.ignore else "a clock reading"
        elif name in returned:
            position, value = returned[name]
            outcome.gap, outcome.port_site = gap_to(name, value), port.returning(position)
            outcome.status = (
                "agrees" if outcome.gap.agrees else "unsettled" if outcome.gap.fault == "opaque" else "differs"
            )
            handles = [path for path, each in members(name, expected) if isinstance(each, Opaque) and each != CLOCK]
            if handles and outcome.status != "differs" and not terms.ignores(*handles):
                outcome.status, outcome.reason = "unsettled", f"`{handles[0]}` is a function handle or an object"
        outcomes.append(outcome)
    yield from _in_one_base(outcomes, reference)


def _in_one_base(outcomes: list[Outcome], reference: ReferenceEnding) -> list[Outcome]:
    """Of `[r, c] = ind2sub(...)`, the port may count both from 0, but not one alone."""
    places = [
        (each, each.site.statement, each.gap)
        for each in outcomes
        if each.site and each.gap and each.status == "agrees" and is_numeric(each.gap.reference)
        if each.gap.reference.size and each.site.calls & {"find", "ind2sub"} and each.site.output < 2
    ]
    from_one = {statement for _, statement, gap in places if not gap.form.zero_based}
    for outcome, statement, gap in places:
        if gap.form.zero_based and statement in from_one:
            outcome.status, outcome.gap = "differs", measure(reference.outputs[outcome.name], gap.port)
    return outcomes


def _has_positions(reference: ReferenceEnding, name: str, value: Any) -> bool:
    return any(reference.flow.is_position(reference.scope, path) for path, _ in members(name, value))


def _rules(reference: ReferenceEnding, name: str, terms: Terms) -> Rules:
    rules, site = Rules(rtol=terms.rtol), reference.last_writer(name)
    if _has_positions(reference, name, reference.outputs[name]):
        rules = rules.also(Form(zero_based=True))
    return rules.also(Form(DIAGONAL)) if site and site.calls & builtins.DECOMPOSITIONS else rules


def _assigned(names: list[str], port: PortEnding, terms: Terms, gap_to: Any) -> dict[str, tuple[int, Any]]:
    """Which of the returned values stands for each output, with its place in the return statement."""
    returned, is_tuple = port.record.returned, port.record.returned_several
    if returned is None:
        return {}
    returned = plain(returned) if not is_tuple or isinstance(returned, dict) else [plain(each) for each in returned]
    if len(names) == 1 and (gap_to(names[0], returned).is_near or not (is_tuple or isinstance(returned, dict))):
        return {names[0]: (0, returned)}
    if isinstance(returned, dict):
        keys = {name: field_named(returned, terms.port_path(name)) for name in names}
        if len(names) == 1 and not keys[names[0]] and gap_to(names[0], returned).fault != "type":
            return {names[0]: (0, returned)}
        if not is_tuple or all(keys.values()):
            spare = [value for key, value in returned.items() if key not in keys.values()]
            named = {name: (0, returned[key]) for name, key in keys.items() if key}
            found = _by_value(names, spare, gap_to) | named
            # Step by step, one value for one output is that output, whatever is wrong with it.
            return found or ({names[0]: (0, returned)} if len(names) == 1 and terms.strict else {})
        returned = list(returned.values())
    is_row = is_numeric(returned) and returned.shape == (len(names),) and not gap_to(names[0], returned).is_near
    values = (
        list(returned)
        if is_tuple or is_row or (isinstance(returned, list) and len(returned) == len(names))
        else [returned]
    )
    in_order = dict(zip(names, enumerate(values), strict=False))
    if len(values) < len(names) and len(found := _by_value(names, values, gap_to)) == len(values):
        # The port returns only some of the outputs, and not the first ones.
        return found
    return in_order


def _by_value(names: list[str], values: list[Any], gap_to: Any) -> dict[str, tuple[int, Any]]:
    found: dict[str, tuple[int, Any]] = {}
    for position, value in enumerate(values):
        if name := next((name for name in names if name not in found and gap_to(name, value).is_near), None):
            found[name] = position, value
    return found


def _renumbered(labels: Any) -> Any:
    """Each group numbered in the order of its first member."""
    _, first, groups = np.unique(numbers_in(plain(labels)), return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[groups] + 1.0


def compare_arguments(
    reference: ReferenceEnding, port: PortEnding, given: Sequence[Any], terms: Terms
) -> Iterator[Outcome]:
    """MATLAB passes by value, so the reference leaves every argument as it was."""
    names = reference.function.parameters if reference.function else ()
    for position, (before, after) in enumerate(zip(given, port.record.arguments_after, strict=False)):
        name = names[position] if position < len(names) else f"argument {position + 1}"
        gap = measure(before, after, Rules(forms=(Form(),)))
        if gap.fault not in ("", "opaque") and not terms.ignores(name):
            yield Outcome("argument", name, "differs", reference.function, gap=gap, step=None, port_name=str(position))
