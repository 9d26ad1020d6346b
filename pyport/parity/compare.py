"""Compare one value of the reference with one of the port."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from pyport.parity.python.unwritten import is_unwritten
from pyport.parity.values import Opaque, is_numeric, is_sparse, plain, stacked

ULPS = 256
AT_ONCE = ULPS * float(np.finfo(float).eps)
"""A relative error up to this passes without a measurement of the noise."""

NEAR = 1e-6
"""Values this close are surely meant to be the same one, whether or not they pass."""

_TINY = 1e-4
"""An element this much smaller than the largest is judged on its own scale."""

AS_IT_IS = "as it is"
ORIENTATION = "a vector's orientation"
ZERO_BASED = "an index counted from 0"
DIAGONAL = "a vector for a diagonal matrix"
DICT = "a dict or object for a struct"
LIST = "a list for a cell or an array"
PERMUTED = "eigenvalues in another order until they are sorted"
TRANSPOSED = "stored with its axes in another order"
PAGES_FIRST = "a stack of matrices indexed by its first axis"
STACKED = "one array for all passes of a loop"


@dataclass(frozen=True, slots=True)
class Rules:
    """The differences that pass for one variable at one statement."""

    zero_based: bool = False
    diagonal: bool = False
    transposed: bool = False
    mixes: bool = False
    permutation: Any = None
    rtol: float | None = None
    in_pieces: bool = False
    """Whether the reference builds the array piece by piece, so that a list may hold its columns."""


STRICT = Rules()


@dataclass(slots=True)
class Gap:
    """How far apart two values are.

    `expected` is the reference's value in the port's form. For a struct or cell, both are those of the worst
    member, which `member` names. `fault` is "opaque" where nothing could be compared.
    """

    fault: Literal["", "value", "shape", "type", "opaque"]
    error: float
    expected: Any
    actual: Any
    tolerance: float = AT_ONCE
    allowance: str = ""
    member: str = ""

    @property
    def agrees(self) -> bool:
        return not self.fault

    @property
    def is_near(self) -> bool:
        return self.fault == "value" and self.error < NEAR

    def kept(self) -> Gap:
        """A copy that later changes to either value leave alone."""
        expected, actual = (
            each.copy() if isinstance(each, np.ndarray) else each for each in (self.expected, self.actual)
        )
        return replace(self, expected=expected, actual=actual)


def measure(reference: Any, port: Any, rules: Rules = STRICT, habit: str = "") -> Gap:
    """The closest of the forms that the rules allow. Among equally bad ones, that of the variable's `habit`."""
    reference = plain(reference)
    if hasattr(port, "columns") and isinstance(reference, list) and all(isinstance(each, dict) for each in reference):
        port = port.to_dict("records")  # a DataFrame for a struct array
    return _measure(reference, plain(port), rules, habit, isinstance(port, (list, tuple)))


def _measure(reference: Any, port: Any, rules: Rules, habit: str, is_list: bool = False) -> Gap:
    if isinstance(reference, Opaque) or isinstance(port, Opaque):
        return Gap("opaque", 0.0, reference, port)
    if isinstance(reference, dict):
        return _structs(reference, port, rules)
    if isinstance(reference, str):
        # A string from a file in another encoding has lost characters.
        return Gap("opaque", 0.0, reference, port) if "\ufffd" in reference else _texts(reference, port)
    if isinstance(reference, list):
        return _cells(reference, port, rules, habit)
    if is_sparse(reference) or is_sparse(port):
        return _sparse(reference, port, rules)
    is_list = is_list or isinstance(port, list)
    if not is_numeric(port := stacked(port)):
        return Gap("type", np.inf, reference, port) if reference.size or port else Gap("", 0.0, reference, port)
    if reference.size == port.size == 0:
        return Gap("", 0.0, port, port)
    gaps = []
    for expected, allowance in _forms(reference, port, rules, is_list):
        gap = measure_numbers(expected, port, rules)
        gap.allowance = allowance
        if gap.agrees:
            return gap
        gaps.append(gap)
    if len(gaps) > 1:
        return min(gaps, key=lambda gap: _badness(gap, habit))
    return gaps[0] if gaps else Gap("shape", np.inf, reference, port)


def _badness(gap: Gap, habit: str) -> tuple[bool, bool, float]:
    form = gap.allowance if gap.allowance in (ZERO_BASED, TRANSPOSED, PAGES_FIRST) else AS_IT_IS
    is_usual = form == habit if habit else form != ZERO_BASED
    return not gap.is_near, not is_usual, float(np.minimum(distances(gap.expected, gap.actual), 1e300).mean())


def _forms(reference: np.ndarray, port: np.ndarray, rules: Rules, is_list: bool) -> Iterator[tuple[np.ndarray, str]]:
    """The reference in each form that the port may hold it in, with the allowance that this takes."""
    core, shape = np.squeeze(reference), np.squeeze(port).shape
    forms = [(core, LIST if is_list else ORIENTATION if port.ndim == 2 and reference.shape != port.shape else "")]
    holds_columns = is_list and (rules.in_pieces or core.shape != core.shape[::-1])
    if core.ndim > 1 and (rules.transposed or holds_columns):
        forms += [(turned, LIST if is_list else TRANSPOSED) for turned in (np.moveaxis(core, -1, 0), core.T)]
    elif core.ndim > 2:
        forms.append((np.moveaxis(core, -1, 0), PAGES_FIRST))
    if rules.diagonal and core.ndim == 2 and np.count_nonzero(core) == np.count_nonzero(np.diag(core)):
        forms.append((np.diag(core), DIAGONAL))
    elif rules.diagonal and core.ndim == 1 and reference.ndim == 2 and not core[1:].any():
        forms.append((core[0], DIAGONAL))
    if (order := rules.permutation) is not None:
        forms += [(each, PERMUTED) for form, _ in forms for each in _permuted(form, order, rules.zero_based)]
    for form, allowance in forms:
        if form.shape == shape:
            yield form.reshape(port.shape), allowance
            if rules.zero_based and form.dtype.kind in "fiu":
                # A zero is no index: it marks a place that was never filled.
                form = form.reshape(port.shape)
                yield (
                    np.where((form == 0) & (port == 0) & (form.size > 1), 0, form - 1.0),
                    ZERO_BASED if allowance != PERMUTED else PERMUTED,
                )


def _permuted(values: np.ndarray, order: np.ndarray, is_index: bool) -> Iterator[np.ndarray]:
    if is_index and np.isin(values, order + 1).all():
        yield np.argsort(order)[values.astype(int) - 1] + 1.0
    elif values.shape[-1:] == order.shape:
        yield values[..., order]
        if values.shape == order.shape * 2:
            yield values[np.ix_(order, order)]


def measure_numbers(expected: np.ndarray, actual: np.ndarray, rules: Rules) -> Gap:
    """Two numeric arrays of one shape."""
    is_single = expected.dtype in (np.float32, np.complex64)
    tolerance = max(ULPS * float(np.finfo(np.float32).eps) if is_single else AT_ONCE, rules.rtol or 0)
    if (expected == actual).all():
        return Gap("", 0.0, expected, actual, tolerance)
    distance, size = distances(expected, actual), magnitudes(expected)
    worst, largest = float(distance.max()), float(size.max())
    error = worst / largest if largest else np.inf if worst == np.inf else float(worst > 0)
    is_exact = expected.dtype.kind in "iu" or (worst >= 1 and largest <= 2**53 and are_integers(expected, actual))
    passes = error <= tolerance and (not worst or not is_exact or rules.rtol)
    if passes and worst and not rules.mixes:
        tiny = (size < _TINY * largest) & (size > 0)
        passes = not (distance[tiny] > tolerance * size[tiny]).any()
    return Gap("" if passes else "value", error, expected, actual, tolerance)


def magnitudes(values: np.ndarray) -> np.ndarray:
    size = np.atleast_1d(np.abs(values * 1.0))
    return size if np.isfinite(size.max(initial=0)) else np.where(np.isfinite(size), size, 0)


def distances(expected: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """Element by element: 0 where both are the same NaN or infinity, infinite where only one is."""
    expected, actual = np.atleast_1d(expected, actual)
    with np.errstate(all="ignore"):
        if expected.dtype.kind in "iu" and actual.dtype.kind in "iu":
            # 64-bit integers can differ by less than a double can show.
            return np.maximum(np.abs(expected.astype(float) - actual), expected != actual)
        distance = np.abs(expected.astype(np.result_type(expected, float), copy=False) - actual)
    if not np.isfinite(distance.max(initial=0)):
        same = (expected == actual) | (np.isnan(expected) & np.isnan(actual) & ~is_unwritten(actual))
        distance = np.where(same, 0, np.where(np.isnan(distance), np.inf, distance))
    return distance


def are_integers(*arrays: np.ndarray) -> bool:
    return all(each.dtype.kind in "biu" or bool((each == np.round(each)).all()) for each in arrays)


def measure_stacked(passes: list[Any], whole: Any, rules: Rules) -> Gap | None:
    """The values of a loop's passes against one array that holds them all; None if it cannot.

    `expected` is the passes, laid out as that array is.
    """
    stack, whole = stacked([plain(each) for each in passes]), stacked(plain(whole))
    if len(passes) < 2 or not is_numeric(stack) or not is_numeric(whole) or stack.size != whole.size:
        return None
    rolled = np.moveaxis(whole, -1, 0).shape
    layouts = [
        stack.reshape(whole.shape),
        np.moveaxis(stack.reshape(rolled), 0, -1),
        stack.reshape(whole.shape[::-1]).T,
    ]
    layouts += [layout - 1.0 for layout in layouts if rules.zero_based]
    gap = min((measure_numbers(layout, whole, rules) for layout in layouts), key=lambda gap: gap.error)
    gap.allowance = STACKED
    return gap


def _texts(reference: str, port: Any) -> Gap:
    if isinstance(port, list) and all(isinstance(each, str) for each in port):
        port = "".join(port)
    if not isinstance(port, str):
        return Gap("type", np.inf, reference, port) if reference or np.size(port) else Gap("", 0.0, reference, port)
    return Gap("", 0.0, reference, port) if reference == port else Gap("value", np.inf, reference, port)


def _sparse(reference: Any, port: Any, rules: Rules) -> Gap:
    if not is_sparse(reference) or not is_sparse(port) or np.prod(port.shape) <= 1e6:
        reference, port = (each.toarray() if is_sparse(each) else each for each in (reference, port))
        return _measure(reference, port, rules, "")
    if reference.shape != port.shape:
        return Gap("shape", np.inf, reference, port)
    rows, columns = (abs(reference) + abs(port)).nonzero()
    expected, actual = (np.ravel(each.tocsr()[rows, columns]) for each in (reference, port))
    gap = measure_numbers(expected, actual, rules)
    gap.member = " (its nonzero entries)"
    return gap


def spelling(name: str) -> str:
    """What is left of a name without its case and underscores."""
    return name.replace("_", "").lower()


def _structs(reference: dict[str, Any], port: Any, rules: Rules) -> Gap:
    if isinstance(port, list) and len(port) == 1:
        port = port[0]
    if not isinstance(port, dict):
        return Gap("type", np.inf, reference, port)
    respelt = {spelling(name): value for name, value in port.items()}
    members = [
        (f".{name}", value, port.get(name, respelt.get(spelling(name), np.zeros(0))))
        for name, value in reference.items()
    ]
    return _worst(members, rules, DICT, "")


def _cells(reference: list[Any], port: Any, rules: Rules, habit: str) -> Gap:
    if is_numeric(port) and port.ndim:
        port = list(port)
    if not isinstance(port, list):
        return (
            _measure(reference[0], port, rules, habit) if len(reference) == 1 else Gap("type", np.inf, reference, port)
        )
    if len(reference) != len(port):
        return Gap("shape", np.inf, reference, port)
    members = [(f"{{{k}}}", one, plain(other)) for k, (one, other) in enumerate(zip(reference, port, strict=True), 1)]
    return _worst(members, rules, LIST, habit)


def _worst(members: list[tuple[str, Any, Any]], rules: Rules, allowance: str, habit: str) -> Gap:
    worst = Gap("opaque" if members else "", 0.0, None, None)
    for name, reference, port in members:
        gap = _measure(reference, port, rules, habit)
        if gap.fault != "opaque" and (
            worst.fault == "opaque" or (not gap.agrees, gap.error) > (not worst.agrees, worst.error)
        ):
            worst, gap.member = gap, name + gap.member
    worst.allowance = worst.allowance if worst.allowance == ZERO_BASED else allowance
    return worst
