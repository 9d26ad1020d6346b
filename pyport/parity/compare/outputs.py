"""The results of a function: its outputs, and its arguments after the call."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pyport.parity.compare.endings import PortEnding, ReferenceEnding, members
from pyport.parity.compare.forms import (
    FROM_ZERO,
    Named,
    as_further_key,
    closest,
    further_key,
    has_lost_its_order,
    rule_of_form,
    with_form_in_doubt,
)
from pyport.parity.compare.measure import (
    AS_IT_IS,
    CLOCK,
    TIMED_TEXT,
    Difference,
    Leeway,
    by_field,
    field_named,
    is_distinctive,
    measure,
)
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.result import Setting
from pyport.parity.values import Opaque, is_numeric, numbers_in, plain, renumbered, size_of


def compare_outputs(reference: ReferenceEnding, port: PortEnding, options: Options) -> list[Outcome]:
    difference_to = partial(_difference, reference, options)
    returned = _assigned(list(reference.outputs), port, options, difference_to)
    outcomes = []
    for name, expected in reference.outputs.items():
        site = reference.last_writer(name) or reference.function
        outcome = Outcome("output", name, "result-missing", site, reason=f"The port does not return `{name}`.")
        if name in options.ignore:
            outcome = replace(outcome, rule="ignored", reason="ignored")
        elif (isinstance(expected, Opaque) and expected == CLOCK) or site in reference.unmeasured_clock_readings:
            outcome = replace(outcome, rule="clock-reading", reason="a clock reading")
            if site and reference.flow.computes_with_the_date(site):
                outcome = replace(outcome, rule="cannot-be-compared", reason=f"`{name}` depends on today's date.")
        elif name in returned:
            position, value = returned[name]
            outcome = replace(outcome, port_site=port.returning(position), difference=difference_to(name, value))
            outcome = _judged(outcome, expected, value, options)
        outcomes.append(outcome)
    differing = (each for each in outcomes if each.status == "differs")
    if len(returned) < len(outcomes) and any(_depends_on_nargout(each, reference) for each in differing):
        outcomes = [_with_fewer_outputs(each, len(returned)) if each.fails else each for each in outcomes]
    if _are_keys_crossed(reference.outputs, plain(port.record.returned), options):
        outcomes = [_as_crossed(each) if each.status == "agrees" else each for each in outcomes]
    outcomes = [_with_further_key(each, returned, reference) or each for each in outcomes]
    values = {name: value for name, (_, value) in returned.items()}
    return [_as_count(each, values.get(each.name), reference) or each for each in _in_one_base(outcomes, reference)]


def _with_further_key(
    outcome: Outcome, returned: dict[str, tuple[int, Any]], reference: ReferenceEnding
) -> Outcome | None:
    if outcome.status != "agrees" or not outcome.site or outcome.name not in returned:
        return None
    key = further_key(reference.outputs[outcome.name], returned[outcome.name][1])
    return as_further_key(outcome, key) if key and reference.flow.has_computed_keys(outcome.site) else None


def _as_count(outcome: Outcome, value: Any, reference: ReferenceEnding) -> Outcome | None:
    if _is_one_less_in_a_mixed_list(outcome, value, reference):
        reason = f"An item of `{outcome.name}` is one less in the port. That is right only if it is a position."
        return replace(outcome, rule="position-or-count", reason=reason)
    if outcome.rule != "position-from-zero" or not reference.flow.stores_a_quantity(reference.scope, outcome.name):
        return None
    reason = f"`{outcome.name}` is one less in the port. That is right for a position, and wrong for a count."
    return replace(outcome, rule="position-or-count", reason=reason)


def _is_one_less_in_a_mixed_list(outcome: Outcome, value: Any, reference: ReferenceEnding) -> bool:
    """As `{top, at, count}` is, of which only `at` may count from 0."""
    flow, site = reference.flow, outcome.site
    if not site or site.expression.kind != "list" or outcome.status == "left out" or value is None:
        return False
    items = site.expression.children
    if {node.kind == "name" and flow.is_position(site.scope, node.text) for node in items} != {True, False}:
        return False
    theirs, ours = numbers_in(reference.outputs[outcome.name]), numbers_in(plain(value))
    if theirs.size != ours.size or site.variable in site.reads:
        return False
    is_one_less = theirs - 1 == ours
    return bool(is_one_less.any()) and measure(theirs[~is_one_less], ours[~is_one_less]).agrees


def _difference(reference: ReferenceEnding, options: Options, name: str, value: Any) -> Difference:
    expected = reference.outputs[name]
    if options.same.get(name) == "partition":
        expected, value = _renumbered(expected), _renumbered(value)
    if isinstance(expected, dict):
        expected = {field: item for field, item in expected.items() if not options.ignores(f"{name}.{field}")}
    theirs, ours = _fields(expected), _fields(value)
    if not theirs or not ours:
        output = Named(name, expected, reference.last_writer(name))
        return closest(output, value, reference, options.rtol, is_namesake=True, is_subscript=False)
    # Only the fields that hold positions may count from 0.
    counts = _without_positions(reference, name, theirs)
    if counts and (difference := measure(counts, ours, Leeway(rtol=options.rtol))).fault == "value":
        return difference
    leeway = Leeway(rtol=options.rtol)
    if not _has_positions(reference, name, theirs):
        return measure(expected, value, leeway)
    difference = measure(expected, value, leeway.also(FROM_ZERO))
    difference.caveat = difference.caveat or _about_positions_in_fields(reference, name, theirs, ours)
    return difference


def _about_positions_in_fields(
    reference: ReferenceEnding, name: str, theirs: dict[str, Any], ours: dict[str, Any]
) -> str:
    """Why a field that is one less may be wrong: it may be a quantity, or another position counts from 1."""
    flow, scope, own = reference.flow, reference.scope, dict(members(name, ours))
    from_zero, from_one = list[str](), list[str]()
    for path, item in members(name, theirs):
        if (key := field_named(own, path)) and flow.is_position(scope, path) and numbers_in(item).any():
            (from_one if measure(item, own[key]).is_near else from_zero).append(path)
    for path in from_zero:
        if flow.is_offset_position(scope, path) or flow.is_mere_range(scope, path):
            return f"`{path}` is one less, which is right for positions and wrong for years or counts"
    kept = next((path for path in from_one if flow.is_found_position(scope, path)), None)
    return f"it counts `{kept}` from 1, and `{from_zero[0]}` from 0" if kept and from_zero else ""


def _fields(value: Any) -> dict[str, Any]:
    """Of a struct or a struct array; none of anything else."""
    if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        return by_field(value)
    return value if isinstance(value, dict) else {}


def _judged(outcome: Outcome, expected: Any, value: Any, options: Options) -> Outcome:
    difference = outcome.difference
    assert difference
    if difference.fault == "value" and _has_the_same_groups(expected, value):
        reason = f"`{outcome.name}` has the same groups in the port, under other numbers."
        setting = Setting("same", f"{outcome.name}=partition")
        return replace(outcome, rule="groups-numbered-otherwise", reason=reason, setting=setting)
    if difference.fault not in ("", "opaque"):
        return replace(outcome, rule="value-differs", reason="")
    for path, item in members(outcome.name, expected):
        if isinstance(item, Opaque) and item != CLOCK and not options.ignores(path):
            kind = item.kind if item == TIMED_TEXT else "function handle or an object"
            return replace(outcome, rule="cannot-be-compared", reason=f"`{path}` is a {kind}.")
    if difference.fault == "opaque":
        return replace(outcome, rule="cannot-be-compared", reason=f"`{outcome.name}` cannot be read.")
    if _are_keys_crossed(expected, value, options):
        return _as_crossed(outcome)
    if _may_be_another_field(expected, value, options):
        reason = f"A field of `{outcome.name}` has another name in the port, which has further fields that may be it."
        return replace(outcome, rule="port-goes-on", reason=reason)
    if has_lost_its_order(expected, value):
        return replace(
            outcome, rule="crossed-order", reason=f"The port returns a set, without the order of `{outcome.name}`."
        )
    agreeing = replace(outcome, rule=rule_of_form(difference) or "same-output", reason="")
    return with_form_in_doubt(outcome, options) or agreeing


def _may_be_another_field(theirs: Any, ours: Any, options: Options) -> bool:
    """Whether a count or a flag is found only by its value, among more fields than the reference has."""
    if not isinstance(theirs, dict) or not isinstance(ours, dict) or len(ours) <= len(theirs):
        return False
    unnamed = (name for name in theirs if not field_named(ours, options.port_path(name)) and not options.ignores(name))
    return any(not is_distinctive(theirs[name]) for name in unnamed)


def _are_keys_crossed(theirs: Any, ours: Any, options: Options) -> bool:
    """Whether two fields of one size have other names in the port, and stand there in the other order."""
    if not isinstance(theirs, dict) or not isinstance(ours, dict):
        return False
    last_places: dict[int, int] = {}
    spare = {at: value for at, (key, value) in enumerate(ours.items()) if not field_named(theirs, key)}
    for name, value in theirs.items():
        if field_named(ours, options.port_path(name)) or options.ignores(name):
            continue
        place = next((at for at, other in spare.items() if measure(value, other).is_near), None)
        if place is not None:
            if place < last_places.get(size_of(value), 0):
                return True
            last_places[size_of(value)] = place
            del spare[place]
    return False


def _as_crossed(outcome: Outcome) -> Outcome:
    reason = f"The port returns `{outcome.name}` under other names, and in another order."
    return replace(outcome, rule="crossed-order", reason=reason)


def _in_one_base(outcomes: list[Outcome], reference: ReferenceEnding) -> list[Outcome]:
    """Of `[r, c] = ind2sub(...)`, the port may count both from 0, but not one alone."""
    places = [
        (each, each.site.statement, each.difference)
        for each in outcomes
        if each.site and each.difference and each.status == "agrees" and is_numeric(each.difference.reference)
        if each.difference.reference.size and each.site.calls & {"find", "ind2sub"} and each.site.output < 2
    ]
    from_one = {statement for _, statement, difference in places if not difference.form.zero_based}
    alone = {
        outcome: measure(reference.outputs[outcome.name], difference.port)
        for outcome, statement, difference in places
        if difference.form.zero_based and statement in from_one
    }
    outcomes = [
        replace(each, rule="value-differs", difference=alone[each]) if each in alone else each for each in outcomes
    ]
    found = [each for each in outcomes if reference.flow.is_found_position(reference.scope, each.name)]
    kept = next((each for each in found if each.rule == "same-output" and size_of(reference.outputs[each.name])), None)
    if kept is None:
        return outcomes
    reason = f"The port counts `{kept.name}` from 1, and another position from 0."
    return [
        replace(each, rule="position-or-count", reason=reason) if each.rule == "position-from-zero" else each
        for each in outcomes
    ]


def _has_positions(reference: ReferenceEnding, name: str, value: Any) -> bool:
    return any(reference.flow.is_position(reference.scope, path) for path, _ in members(name, value))


def _without_positions(reference: ReferenceEnding, name: str, fields: dict[str, Any]) -> dict[str, Any]:
    kept = {}
    for key, item in fields.items():
        if not _has_positions(reference, f"{name}.{key}", item):
            kept[key] = item
        elif isinstance(item, dict) and (inner := _without_positions(reference, f"{name}.{key}", item)):
            kept[key] = inner
    return kept


def _assigned(names: list[str], port: PortEnding, options: Options, difference_to: Any) -> dict[str, tuple[int, Any]]:
    """Which of the returned values stands for each output, with its place in the return statement."""
    returned, is_tuple = port.record.returned, port.record.returned_several
    if returned is None:
        return {}
    returned = plain(returned) if not is_tuple or isinstance(returned, dict) else [plain(each) for each in returned]
    if len(names) == 1 and (difference_to(names[0], returned).is_near or not (is_tuple or isinstance(returned, dict))):
        return {names[0]: (0, returned)}
    if isinstance(returned, dict):
        keys = {name: field_named(returned, options.port_path(name)) for name in names}
        if len(names) == 1 and not keys[names[0]] and difference_to(names[0], returned).fault != "type":
            return {names[0]: (0, returned)}
        if not is_tuple or all(keys.values()):
            spare = [value for key, value in returned.items() if key not in keys.values()]
            named = {name: (0, returned[key]) for name, key in keys.items() if key}
            found = _by_value(names, spare, difference_to) | named
            # Step by step, one value for one output is that output, whatever is wrong with it.
            return found or ({names[0]: (0, returned)} if len(names) == 1 and options.strict else {})
        returned = list(returned.values())
    is_row = is_numeric(returned) and returned.shape == (len(names),) and not difference_to(names[0], returned).is_near
    values = (
        list(returned)
        if is_tuple or is_row or (isinstance(returned, list) and len(returned) == len(names))
        else [returned]
    )
    in_order = dict(zip(names, enumerate(values), strict=False))
    if len(values) < len(names) and len(found := _by_value(names, values, difference_to)) == len(values):
        # The port returns only some of the outputs, and not the first ones.
        return found
    return in_order


def _by_value(names: list[str], values: list[Any], difference_to: Any) -> dict[str, tuple[int, Any]]:
    found: dict[str, tuple[int, Any]] = {}
    for position, value in enumerate(values):
        if name := next((name for name in names if name not in found and difference_to(name, value).is_near), None):
            found[name] = position, value
    return found


def _renumbered(labels: Any) -> Any:
    """Each group numbered in the order of its first member."""
    return renumbered(numbers_in(plain(labels))) + 1.0


def _has_the_same_groups(theirs: Any, ours: Any) -> bool:
    """Whether two vectors put the same items together, under the labels 1 to k in another order."""
    if not is_numeric(theirs) or not is_numeric(ours) or np.squeeze(theirs).ndim != 1 or theirs.size != ours.size:
        return False
    labels = np.unique(theirs)
    are_labels = labels.size < theirs.size and np.array_equal(labels, np.arange(1, labels.size + 1))
    has_the_labels = are_labels and np.array_equal(labels, np.unique(ours))
    return has_the_labels and np.array_equal(_renumbered(theirs), _renumbered(ours))


def _with_fewer_outputs(outcome: Outcome, count: int) -> Outcome:
    reason = (
        f"The reference gives other values for another number of outputs (`nargout`), and the port returns {count}."
    )
    return replace(outcome, rule="fewer-outputs", reason=reason, setting=Setting("outputs", str(count)))


def _depends_on_nargout(outcome: Outcome, reference: ReferenceEnding) -> bool:
    behind = reference.flow.behind(outcome.site) if outcome.site else ()
    return any("nargout" in site.calls | site.reads for site in behind if site.scope == reference.scope)


def compare_arguments(
    reference: ReferenceEnding, port: PortEnding, given: Sequence[Any], options: Options
) -> Iterator[Outcome]:
    """MATLAB passes by value, so the reference leaves every argument as it was."""
    names = reference.function.parameters if reference.function else ()
    for position, (before, after) in enumerate(zip(given, port.record.arguments_after, strict=False)):
        name = names[position] if position < len(names) else f"argument {position + 1}"
        difference = _change(before, after)
        if difference and not options.ignores(name):
            site = reference.function
            yield Outcome("argument", name, "argument-changed", site, difference=difference, port_name=str(position))


def _change(before: Any, after: Any) -> Difference | None:
    difference = measure(before, after, Leeway(forms=(AS_IT_IS,)))
    if difference.fault not in ("", "opaque"):
        return difference
    # As values, a dict with more keys or other keys may stand for a struct. The caller's dict has changed all the same.
    keys_before, keys_after = (" ".join(path[1:] for path, _ in members("", plain(each))) for each in (before, after))
    return Difference("value", np.inf, keys_before, keys_after) if keys_before != keys_after else None
