"""The other forms in which the port may hold a value. Each needs a reason that the source gives."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pyport.parity.compare.endings import ReferenceEnding
from pyport.parity.compare.measure import (
    AS_IT_IS,
    DIAGONAL,
    FLAT,
    FLAT_BY_ROWS,
    PAGES_FIRST,
    TRANSPOSED,
    Difference,
    Form,
    Leeway,
    field_named,
    measure,
)
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.result import Setting
from pyport.parity.source import builtins
from pyport.parity.source.model import Site
from pyport.parity.values import Unordered, is_numeric, numbers_in, plain, stacked

FROM_ZERO = Form(zero_based=True)

ALL_PASSES = "one array for all passes of a loop"
LEADING = "only its leading rows or columns"
MASK = "a mask for the positions"
PIVOTS = "a vector of positions for a permutation matrix"
HALF = "the first half of a real signal's spectrum"

_RULE_OF = {
    ALL_PASSES: "all-passes-at-once",
    MASK: "mask-for-positions",
    HALF: "half-spectrum",
    LEADING: "numpy-factors",
    PIVOTS: "numpy-factors",
    DIAGONAL: "numpy-factors",
    PAGES_FIRST: "stacked-first",
    TRANSPOSED: "stacked-first",
}


def rule_of_form(difference: Difference) -> str | None:
    """The rule by which two values agree, if that is not as they are."""
    if difference.form.zero_based:
        return "position-from-zero"
    return _RULE_OF.get(difference.container) or _RULE_OF.get(difference.form.layout)


def with_form_in_doubt(outcome: Outcome, options: Options) -> Outcome | None:
    """Of a final result that agrees only in a form which a slip would give too. `--map` confirms that it is meant."""
    if outcome.difference is None or not outcome.difference.caveat or outcome.name in options.rename:
        return None
    return replace(
        outcome,
        rule="form-may-be-a-slip",
        reason=f"The port has the values of `{outcome.name}`, but {outcome.difference.caveat}.",
        setting=Setting("map", f"{outcome.name}={outcome.port_name or outcome.name}"),
    )


class Named(NamedTuple):
    """A variable, output or field of the reference's, and the statement that last wrote it."""

    path: str
    value: Any
    site: Site | None


def closest(
    theirs: Named, held: Any, reference: ReferenceEnding, rtol: float | None, *, is_namesake: bool, is_subscript: bool
) -> Difference:
    """`is_subscript` says that the port uses its own value as one."""
    leeway = Leeway(tuple(_forms(theirs, reference, is_namesake, is_subscript)), rtol)
    difference = measure(theirs.value, held, leeway)
    if difference.form.zero_based and _may_be_a_quantity(theirs, reference, is_subscript):
        difference.caveat = "they are one less, which is right for positions and wrong for years or counts"
    held = stacked(held)
    if difference.is_near or not theirs.site or not is_numeric(theirs.value) or not is_numeric(held):
        return difference
    for container, expected, actual in _other_shapes(theirs, held, reference):
        if (other := measure(expected, actual, leeway)).is_near:
            return replace(other, container=container, caveat=_caveat_of(container, theirs, reference) or other.caveat)
    return difference


def _may_be_a_quantity(theirs: Named, reference: ReferenceEnding, is_subscript_in_port: bool) -> bool:
    flow, scope, path = reference.flow, reference.scope, theirs.path
    return flow.is_offset_position(scope, path) or (flow.is_mere_range(scope, path) and not is_subscript_in_port)


def further_key(theirs: Any, ours: Any) -> str:
    """One of the port's dict that the reference's struct does not have, letter for letter, at any depth."""
    if not isinstance(theirs, dict) or not isinstance(ours, dict):
        return ""
    keys = (further_key(theirs[key], item) if key in theirs else key for key, item in ours.items())
    return next(filter(None, keys), "")


def as_further_key(outcome: Outcome, key: str) -> Outcome:
    reason = f"The run decides which fields `{outcome.name}` has, and only the port's has `{key}`."
    return replace(outcome, rule="further-key", reason=reason)


def _caveat_of(container: str, theirs: Named, reference: ReferenceEnding) -> str:
    if container == ALL_PASSES:
        return "it has the values of all passes, where the reference keeps the last"
    return "it returns only the leading vectors" if container == LEADING and theirs.path in reference.outputs else ""


def _forms(theirs: Named, reference: ReferenceEnding, is_namesake: bool, is_subscript: bool) -> Iterator[Form]:
    yield AS_IT_IS
    yield Form(PAGES_FIRST)
    if _may_count_from_zero(theirs, reference, is_subscript):
        yield FROM_ZERO
    if theirs.site and _is_history(theirs.site, theirs.value):
        yield Form(TRANSPOSED)
    if theirs.site and theirs.site.calls & builtins.DECOMPOSITIONS:
        yield Form(DIAGONAL)
        # NumPy gives V transposed. Under the name V, that is the mistake that it looks like.
        if theirs.site.output == 2 and not is_namesake:
            yield Form(TRANSPOSED)


def _may_count_from_zero(theirs: Named, reference: ReferenceEnding, is_subscript_in_port: bool) -> bool:
    flow, scope, path = reference.flow, reference.scope, theirs.path
    if flow.is_position(scope, path) and (is_subscript_in_port or reference.outputs):
        return True
    if not reference.outputs and flow.is_subscript(scope, path) and not flow.only_ends_ranges(scope, path):
        return True
    if not reference.outputs and theirs.site and flow.only_supplies_subscripts(theirs.site):
        return True
    return flow.is_found_position(scope, path) and not may_be_a_count(theirs)


def may_be_a_count(theirs: Named) -> bool:
    """`find(explained > 0.95, 1)` is a place, and also how many there are up to it. The second output of max is not."""
    is_later_output = theirs.site is not None and theirs.site.output > 0
    return is_numeric(theirs.value) and theirs.value.size == 1 and not is_later_output


def _is_history(site: Site, value: Any) -> bool:
    """X(:, k) = x keeps the passes of a loop. A port may keep them along the first axis, if the shape shows it."""
    is_by_pass = [each.kind for each in site.target.children[1:2]] == ["all"]
    is_grown = site.expression.kind == "list" and site.variable in site.operands
    return bool(site.loops) and (is_by_pass or is_grown) and _is_oblong(value)


def _is_oblong(value: Any) -> bool:
    return is_numeric(value) and value.ndim == 2 and value.shape[0] != value.shape[1]


def _other_shapes(theirs: Named, held: np.ndarray, reference: ReferenceEnding) -> Iterator[tuple[str, Any, Any]]:
    """Why the shapes may differ, and what is then to be compared on each side."""
    path, value, site = theirs
    assert site
    if held.dtype == bool and held.size > 1 and "find" in site.calls and reference.flow.is_position(site.scope, path):
        yield MASK, value, np.flatnonzero(held.ravel(order="F")) + 1
    if np.squeeze(value).shape == np.squeeze(held).shape or not held.size:
        return
    # A function's caller would be given another array.
    is_output = path in reference.outputs
    if site.loops and "part" not in site.flags and held.ndim and not is_output:
        # The array may have one more entry, for the first value. Of an inner loop or a branch, the count says little.
        is_counted = len(site.loops) == 1 and not site.guards and value.size
        if not is_counted or held.size // value.size - reference.trace.counts[site.id] in (0, 1):
            for last in (held[-1], held[..., -1], held.flat[-1]):
                yield ALL_PASSES, value, last
    if _gives_full_factors(site) and value.ndim == held.ndim == 2:
        rank = _rank_of_factors(site, reference) or min(*value.shape, *held.shape)
        for leading in (value[:, :rank], value[:rank, :rank], value[:rank]):
            yield LEADING, leading, held
    if site.expression[:2] == ("call", "fft") and not is_output and _mirrors_itself(value.ravel()):
        yield HALF, value.ravel()[: value.size // 2 + 1], held
    if "qr" in site.calls and site.output == 2 and value.shape == (held.size, held.size):
        yield PIVOTS, np.argmax(value, axis=0), held


def _rank_of_factors(site: Site, reference: ReferenceEnding) -> int:
    """The shorter side of the matrix that was decomposed; 0 where a single square factor does not show it."""
    factors = (each for each in reference.flow.running if each.statement == site.statement and each.kind == "assign")
    last = [plain(step.value) for each in factors for step in reference.trace.steps.get(each.id, ())[-1:]]
    sides = {
        side for factor in last if is_numeric(factor) and min(factor.shape, default=0) > 1 for side in factor.shape
    }
    return min(sides) if len(sides) > 1 or (len(last) > 1 and sides) else 0


def _gives_full_factors(site: Site) -> bool:
    """`svd(A, 0)` does for a wide matrix."""
    has_option = len(site.expression.children) > 1
    is_economic = has_option and ("qr" in site.calls or site.expression.children[1].kind == "text")
    return bool(site.calls & {"svd", "qr"}) and not is_economic


def has_lost_its_order(theirs: Any, ours: Any) -> bool:
    """Whether the port has a set for a list that is not sorted."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        return any(has_lost_its_order(item, ours.get(field_named(ours, name) or "")) for name, item in theirs.items())
    if not isinstance(ours, Unordered):
        return False
    are_words = isinstance(theirs, list) and all(isinstance(each, str) for each in theirs)
    items = theirs if are_words else numbers_in(theirs).real.tolist()
    return bool(items != sorted(items))


def _mirrors_itself(spectrum: np.ndarray) -> bool:
    return measure(spectrum[1:], spectrum[:0:-1].conj(), Leeway(one_scale=True)).is_near


def is_laid_out_otherwise(value: Any, held: Any, rtol: float = 1e-9) -> bool:
    """Whether two arrays of other shapes have the same numbers: transposed, or one of them as a single vector."""
    held = stacked(held)
    if not is_numeric(value) or not is_numeric(held) or value.size != held.size:
        return False
    if np.squeeze(value).shape == np.squeeze(held).shape:
        return False
    layouts = Leeway(tuple(map(Form, (TRANSPOSED, PAGES_FIRST, FLAT, FLAT_BY_ROWS))), rtol, one_scale=True)
    return measure(value, held, layouts).agrees or measure(held, value, layouts).agrees
