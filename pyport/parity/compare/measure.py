"""Compare one value of the reference with one of the port."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from pyport.parity.compare.numerals import numerals_in, steady_text
from pyport.parity.isolation.mirror import real_for_any_mirror
from pyport.parity.isolation.scratch import scratch_folder
from pyport.parity.source.model import spelling
from pyport.parity.values import (
    AT_ONCE,
    LARGEST_DENSE,
    NEAR,
    ULPS,
    UNSTEADY,
    UNWRITTEN,
    Opaque,
    Table,
    Unordered,
    is_marked,
    is_numeric,
    is_sparse,
    numbers_in,
    plain,
    stacked,
)

TINY = 1e-4
"""An element this much smaller than the largest is judged on its own scale."""

_SINGLE_AT_ONCE = ULPS * float(np.finfo(np.float32).eps)

CLOCK = Opaque("clock reading")
TIMED_TEXT = Opaque("text with a clock reading and other numbers")

ORIENTATION = "a vector's orientation"
ZERO_BASED = "an index counted from 0"
DICT = "a dict, object or data frame for a struct"
LIST = "a list or set for a cell or an array"
DIAGONAL = "a vector for a diagonal matrix"
SQUARE = "a diagonal matrix"
PERMUTED = "eigenvalues in another order until they are sorted"
TRANSPOSED = "stored with its axes in another order"
PAGES_FIRST = "a stack of matrices indexed by its first axis"
FLAT = "kept as one vector, column by column"
FLAT_BY_ROWS = "kept as one vector, row by row"


def _diagonal(values: np.ndarray) -> np.ndarray | None:
    if values.ndim == 2 and np.count_nonzero(values) == np.count_nonzero(np.diag(values)):
        return np.diag(values)
    return values[0] if values.ndim == 1 and values.size and not values[1:].any() else None


_LAYOUTS: dict[str, Callable[[np.ndarray], np.ndarray | None]] = {
    "": lambda values: values,
    TRANSPOSED: lambda values: values.T if values.ndim > 1 else None,
    PAGES_FIRST: lambda values: np.moveaxis(values, -1, 0) if values.ndim > 2 else None,
    FLAT: lambda values: values.ravel(order="F") if values.ndim > 1 else None,
    FLAT_BY_ROWS: lambda values: values.ravel() if values.ndim > 1 else None,
    DIAGONAL: _diagonal,
    SQUARE: lambda values: values if values.ndim == 2 and values.shape[0] == values.shape[1] else None,
}


class Form(NamedTuple):
    """A way in which the port may hold a value of the reference. `order` permutes the last axis, or the indices.

    Of a SQUARE matrix it permutes both axes, so that eigenvalues stay on the diagonal.
    """

    layout: str = ""
    zero_based: bool = False
    order: tuple[int, ...] = ()

    @property
    def name(self) -> str:
        return "; ".join(filter(None, (self.layout, ZERO_BASED * self.zero_based, PERMUTED * bool(self.order))))

    def of(self, reference: np.ndarray) -> np.ndarray | None:
        """The reference's value in this form, without axes of length 1; None if it has no such form."""
        values = _LAYOUTS[self.layout](np.squeeze(reference))
        if values is None or (self.zero_based and (values.dtype.kind not in "fiu" or not are_integers(values))):
            return None
        if self.order and self.zero_based:
            is_index = np.isin(values, np.add(self.order, 1)).all()
            return np.argsort(self.order)[values.astype(int) - 1] * 1.0 if is_index else None
        if self.order and values.shape[-1:] != (len(self.order),):
            return None
        if self.order:
            return values[np.ix_(self.order, self.order)] if self.layout == SQUARE else values[..., list(self.order)]
        return values - 1.0 if self.zero_based else values

    def undone(self, port: np.ndarray, reference: np.ndarray) -> np.ndarray:
        """The port's value in the reference's shape and numbering."""
        if self == AS_IT_IS:
            return port.reshape(reference.shape)
        if self.order and self.zero_based:
            return (np.array(self.order)[port.astype(int) % len(self.order)] + 1).reshape(reference.shape)
        numbered = np.arange(reference.size).reshape(reference.shape)
        if self.layout == DIAGONAL:
            places = np.diag(numbered)[list(self.order) or slice(None)]
        else:
            places = self._replace(zero_based=False).of(numbered)  # type: ignore[assignment]
        values = np.zeros(reference.size, np.result_type(port, int if self.zero_based else port))
        values[np.ravel(places)] = np.ravel(port) + 1 if self.zero_based else np.ravel(port)
        return values.reshape(reference.shape)


AS_IT_IS = Form()
OF_A_RESULT = (AS_IT_IS, Form(PAGES_FIRST))


def permuted_forms(orders: Iterable[Any]) -> tuple[Form, ...]:
    """The forms of eigenvalues, their vectors and their ranks, where the port's eig gave them in these orders."""
    kinds = ("", False), ("", True), (DIAGONAL, False), (SQUARE, False)
    return tuple(dict.fromkeys(Form(layout, is_index, tuple(order)) for order in orders for layout, is_index in kinds))


@dataclass(frozen=True, slots=True)
class Leeway:
    """The forms that pass. With `one_scale`, small elements are held only to the rounding of the largest."""

    forms: tuple[Form, ...] = OF_A_RESULT
    rtol: float | None = None
    one_scale: bool = False

    def also(self, *forms: Form) -> Leeway:
        return replace(self, forms=(*self.forms, *forms))


@dataclass(slots=True)
class Difference:
    """How far apart two values are. `reference` and `port` are each side's own.

    For a struct or cell, they are those of the worst member, which `member` names. `fault` is "opaque" where nothing
    could be compared. `form` is the closest of those allowed. `caveat` says why that form may as well be a mistake.
    """

    fault: Literal["", "value", "shape", "type", "opaque"]
    error: float
    reference: Any
    port: Any
    tolerance: float = AT_ONCE
    form: Form = AS_IT_IS
    container: str = ""
    member: str = ""
    caveat: str = ""

    @property
    def agrees(self) -> bool:
        return not self.fault

    @property
    def is_near(self) -> bool:
        return self.fault in ("", "value") and self.error < NEAR

    @property
    def allowance(self) -> str:
        return "; ".join(filter(None, (self.container, self.form.name)))

    @property
    def adjusted(self) -> np.ndarray | None:
        """The port's numbers as they were compared: in the reference's shape and numbering."""
        port = stacked(self.port)
        if self.fault not in ("", "value") or not is_numeric(self.reference) or not is_numeric(port):
            return None
        return self.form.undone(port, self.reference) if port.size else port


class Excess(NamedTuple):
    """The element that shows a mistake, by its flat position. `error` is above `tolerance`, on the same scale."""

    element: int
    error: float
    tolerance: float


def excess_over(allowed: np.ndarray, distance: np.ndarray, size: np.ndarray) -> Excess | None:
    """Of the elements that are further off than allowed, the worst. A tiny one is measured on its own scale."""
    is_off = distance > allowed
    if not is_off.any():
        return None
    largest = float(size.max()) or min(float(distance.max()), 1.0)
    is_plain = is_off & ((size >= TINY * largest) | (size == 0) | (distance > NEAR * largest))
    scales = np.full(size.shape, largest) if is_plain.any() else size
    with np.errstate(all="ignore"):
        errors = np.where(is_plain if is_plain.any() else is_off, distance / scales, -1)
    at = int(np.argmax(errors))
    return Excess(at, float(errors.flat[at]), float(allowed.flat[at] / scales.flat[at]))


def allowed_at_once(size: np.ndarray, tolerance: float, largest: np.ndarray | None = None) -> np.ndarray:
    """How far off each element may be with no measurement of the noise. `largest` is that of each one's own array."""
    largest = size.max() if largest is None else largest
    allowed = tolerance * np.where((size < TINY * largest) & (size > 0), size, largest)
    if tolerance != _SINGLE_AT_ONCE:
        return allowed
    # So many single ulps of the largest element may be much of a small one. That gets 16 of them, and 1% of itself.
    return np.minimum(allowed, size / 100 + 16 / ULPS * tolerance * largest)


def excess_of(difference: Difference) -> Excess | None:
    """What makes two numeric values differ, before any noise is measured."""
    adjusted = difference.adjusted
    if difference.fault != "value" or adjusted is None:
        return None
    distance, size = distances(difference.reference, adjusted), magnitudes(difference.reference)
    # Where rounding would explain it all, what differs is a whole number, which must be exact.
    return excess_over(allowed_at_once(size, difference.tolerance), distance, size) or excess_over(
        0 * size, distance, size
    )


def measure(reference: Any, port: Any, leeway: Leeway = Leeway()) -> Difference:
    """Two values of any kind, in the closest form that the rules allow."""
    reference, port = plain(reference), plain(port)
    if isinstance(reference, Opaque):
        return Difference("opaque", 0.0, reference, port)
    if isinstance(reference, dict):
        return _structs(reference, port, leeway)
    if isinstance(reference, str):
        # A string from a file in another encoding has lost characters.
        return Difference("opaque", 0.0, reference, port) if "\ufffd" in reference else _texts(reference, port)
    if isinstance(reference, list):
        return _cells(reference, port, leeway)
    if is_sparse(reference) or is_sparse(port):
        return _sparse(reference, port, leeway)
    return _arrays(reference, port, leeway)


def _arrays(reference: np.ndarray, port: Any, leeway: Leeway) -> Difference:
    held, container = stacked(port), LIST if isinstance(port, (list, Table)) else ""
    if not is_numeric(held):
        is_empty = not reference.size and not isinstance(port, Opaque) and not port
        return Difference("", 0.0, reference, port) if is_empty else Difference("type", np.inf, reference, port)
    if reference.size == held.size == 0:
        # `[]` stands for any empty array, but zeros(0, 3) says how wide its rows would be.
        have_axes = all(each.ndim > 1 and max(each.shape) > 1 for each in (reference, held))
        fits = not have_axes or next(_fitting(reference, held, leeway, False), None)
        return Difference("", 0.0, reference, port) if fits else Difference("shape", np.inf, reference, port)
    if isinstance(port, Unordered) and reference.size == held.size:
        reference, port = np.sort(reference, axis=None), np.sort(held, axis=None)
        held = port
    elif held.ndim == 2 and reference.shape != held.shape and np.squeeze(held).ndim == 1:
        container = container or ORIENTATION
    best = Difference("shape", np.inf, reference, port)
    for form, expected in _fitting(reference, held, leeway, isinstance(port, list)):
        difference = measure_numbers(expected, held, leeway)
        difference.reference, difference.port, difference.form, difference.container = reference, port, form, container
        difference.caveat = _caveat(form, np.squeeze(reference), np.squeeze(held), leeway)
        if difference.agrees:
            return difference
        if best.fault == "shape" or difference.is_near or _wrong_share(expected, held) < _wrong_share_of(best) / 2:
            best = difference
    return best


def _fitting(
    reference: np.ndarray, port: np.ndarray, leeway: Leeway, is_list: bool
) -> Iterator[tuple[Form, np.ndarray]]:
    shape = np.squeeze(port).shape
    # A list has no axes of its own: where the lengths leave no doubt, its items may be the columns.
    by_columns = [Form(TRANSPOSED)] if is_list and shape != shape[::-1] else []
    for form in (*leeway.forms, *by_columns):
        if (expected := form.of(reference)) is not None and expected.shape == shape:
            expected = expected.reshape(port.shape)
            if form.zero_based and port.size > 1 and expected.max() > 0:
                # A zero is no index: it marks a place that was never filled.
                expected = np.where((expected == -1) & (port == 0), 0, expected)
            yield form, expected


def _caveat(form: Form, reference: np.ndarray, port: np.ndarray, leeway: Leeway) -> str:
    if form.layout == PAGES_FIRST and reference.shape == port.shape:
        return "its last axis comes first, and the shape does not show that to be meant"
    if form not in leeway.forms:
        return "its lists are the reference's columns, not its rows"
    if form.zero_based and reference.shape == port.shape and ((reference == 0) & (port == 0)).any():
        return "its positions count from 0, and 0 also stands for none"
    return ""


def _wrong_share(expected: np.ndarray, actual: np.ndarray) -> float:
    return float(np.mean(distances(expected, actual) > NEAR * magnitudes(expected).max()))


def _wrong_share_of(difference: Difference) -> float:
    return _wrong_share(difference.reference, difference.adjusted)  # type: ignore[arg-type]


def measure_numbers(expected: np.ndarray, actual: np.ndarray, leeway: Leeway) -> Difference:
    """Two numeric arrays of one shape."""
    is_single = expected.dtype in (np.float32, np.complex64)
    tolerance = max(_SINGLE_AT_ONCE if is_single else AT_ONCE, leeway.rtol or 0)
    if (expected == actual).all() and not _has_lost_digits(expected, actual).any():
        return Difference("", 0.0, expected, actual, tolerance)
    distance, size = distances(expected, actual), magnitudes(expected)
    worst, largest = float(distance.max()), float(size.max())
    error = worst / largest if largest else np.inf if worst == np.inf else float(worst > 0)
    is_exact = expected.dtype.kind in "iu" or (worst >= 1 and largest <= 2**53 and are_integers(expected, actual))
    passes = error <= tolerance and (not worst or not is_exact or (leeway.rtol and not leeway.one_scale))
    if passes and worst and not leeway.one_scale:
        passes = not (distance > allowed_at_once(size, tolerance)).any()
    return Difference("" if passes else "value", error, expected, actual, tolerance)


def magnitudes(values: np.ndarray) -> np.ndarray:
    values = np.asarray(values)
    size = np.atleast_1d(np.abs(values if values.dtype == float else values * 1.0))
    return size if np.isfinite(size.max(initial=0)) else np.where(np.isfinite(size), size, 0)


def distances(expected: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """Element by element: 0 where both are the same NaN or infinity, infinite where only one is."""
    expected, actual = np.atleast_1d(expected, actual)
    with np.errstate(all="ignore"):
        if (lost := _has_lost_digits(expected, actual)).any():
            return np.fmax(distances(expected.astype(float), actual), lost)
        distance = expected.astype(np.result_type(expected, float), copy=False) - actual
        distance = np.abs(distance, out=distance if distance.dtype.kind == "f" else None)
    if not np.isfinite(distance.max(initial=0)):
        both_nan = np.isnan(expected) & np.isnan(actual) & ~is_marked(actual, UNWRITTEN)
        same = (expected == actual) | both_nan | is_marked(expected, UNSTEADY)
        distance = np.where(same, 0, np.where(np.isnan(distance), np.inf, distance))
    return distance


def _has_lost_digits(expected: np.ndarray, actual: np.ndarray) -> Any:
    """64-bit integers can differ by less than a double can show."""
    if expected.dtype.kind not in "iu" or expected.itemsize < 8 or actual.dtype.kind not in "iuf":
        return np.False_
    with np.errstate(invalid="ignore"):
        return (np.abs(expected.astype(float)) >= 2**53) & (expected != actual.astype(expected.dtype))


def are_integers(*arrays: np.ndarray) -> bool:
    return all(each.dtype.kind in "biu" or bool((each == np.round(each)).all()) for each in arrays)


def is_distinctive(value: Any) -> bool:
    """Whether two values are unlikely to agree by chance, as small counts, flags and constant arrays do."""
    if isinstance(value, str):
        return len(value) > 3
    numbers = numbers_in(value)[:1000] * 1.0
    numbers = numbers[np.isfinite(numbers)]
    if not numbers.size:
        return isinstance(value, list) and any(map(is_distinctive, value))
    is_round = np.abs(numbers - np.round(numbers)) <= 1e-9 * np.abs(numbers)
    return bool(not is_round.all() or np.abs(numbers).max() > 100 or (numbers.size > 3 and np.ptp(numbers.real) > 0))


def steadied(value: Any, again: Any) -> Any:
    """A value of the reference with all that differs in a second run, such as a clock reading, marked as unsteady."""
    if isinstance(value, dict) and isinstance(again, dict):
        return {name: steadied(item, again.get(name)) for name, item in value.items()}
    if isinstance(value, list) and isinstance(again, list) and len(value) == len(again):
        return [steadied(plain(one), plain(other)) for one, other in zip(value, again, strict=True)]
    if is_numeric(value) and is_numeric(again) and value.shape == again.shape:
        moved = distances(value, again).reshape(value.shape) > 0
        if moved.any() and not moved.all() and value.dtype.kind != "c":
            return np.where(moved, UNSTEADY.view(np.float64), value)
        return CLOCK if moved.any() else value
    if isinstance(value, str) and isinstance(again, str) and value != again and numerals_in(steady_text(value, again)):
        return TIMED_TEXT
    return value if measure(value, again).fault in ("", "opaque") else CLOCK


def _texts(reference: str, port: Any) -> Difference:
    are_letters = isinstance(port, list) and all(isinstance(each, str) and len(each) == 1 for each in port)
    text = "".join(port) if are_letters or _is_one_text(port) else port
    if not isinstance(text, str):
        is_empty = not reference and is_numeric(port) and not port.size
        return Difference("", 0.0, reference, port) if is_empty else Difference("type", np.inf, reference, port)
    if reference != text and _with_real_paths(reference) != _with_real_paths(text):
        return Difference("value", np.inf, reference, port)
    is_unjoined = are_letters and len(port) > 1
    return Difference("", 0.0, reference, port, caveat="as a list of letters" if is_unjoined else "")


def _with_real_paths(text: str) -> str:
    """A side that asks where it is may be told of its scratch view."""
    return real_for_any_mirror(text, str(scratch_folder())) if "pyport-" in text else text


def _is_one_text(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 1 and isinstance(value[0], str)


def _sparse(reference: Any, port: Any, leeway: Leeway) -> Difference:
    if not is_sparse(reference) or not is_sparse(port) or np.prod(port.shape) <= LARGEST_DENSE:
        dense = next(each for each in (reference, port) if is_sparse(each))
        if np.prod(dense.shape) > max(LARGEST_DENSE, np.size(reference if dense is port else stacked(port))):
            return Difference("shape", np.inf, reference, port)
        theirs, ours = (each.toarray() if is_sparse(each) else each for each in (reference, port))
        return measure(theirs, ours, leeway)
    if reference.shape != port.shape:
        return Difference("shape", np.inf, reference, port)
    rows, columns = (abs(reference) + abs(port)).nonzero()
    expected, actual = (np.ravel(each.tocsr()[rows, columns]) for each in (reference, port))
    difference = measure_numbers(expected, actual, leeway)
    difference.member = " (its nonzero entries)"
    return difference


def field_named(fields: dict[str, Any], name: str) -> str | None:
    """The key for a name: itself, or else the only one that differs from it in case and underscores alone."""
    if name in fields:
        return name
    alike = [each for each in fields if spelling(each) == spelling(name)]
    return alike[0] if len(alike) == 1 else None


def _structs(reference: dict[str, Any], port: Any, leeway: Leeway) -> Difference:
    if isinstance(port, list) and len(port) == 1:
        port = port[0]
    if not isinstance(port, dict):
        return Difference("type", np.inf, reference, port)
    keys = {name: field_named(port, name) for name in reference}
    spare = {key: value for key, value in port.items() if key not in keys.values()}
    for name in [name for name, key in keys.items() if key is None]:
        keys[name] = next(
            (key for key, value in spare.items() if measure(reference[name], value, leeway).is_near), None
        )
        spare.pop(keys[name], None)
    return _worst([(f".{name}", reference[name], port.get(key or "")) for name, key in keys.items()], leeway, DICT)


def _cells(reference: list[Any], port: Any, leeway: Leeway) -> Difference:
    if isinstance(port, dict) and reference and all(isinstance(each, dict) for each in reference):
        return _structs(by_field(reference), port, leeway)
    items = list(port) if is_numeric(port) and port.ndim else list(port.values()) if isinstance(port, dict) else port
    if not isinstance(items, list):
        return (
            measure(reference[0], port, leeway) if len(reference) == 1 else Difference("type", np.inf, reference, port)
        )
    if len(reference) == 1 and len(items) != 1:
        return measure(reference[0], port, leeway)
    if len(reference) != len(items):
        return Difference("shape", np.inf, reference, port)
    if isinstance(port, Unordered):
        reference, items = (
            sorted(each, key=lambda item: str(item if isinstance(item, str) else numbers_in(item) * 1.0))
            for each in (reference, items)
        )
    return _worst([(f"{{{k}}}", *pair) for k, pair in enumerate(zip(reference, items, strict=True), 1)], leeway, LIST)


def by_field(structs: list[dict[str, Any]]) -> dict[str, Any]:
    """A struct array as one struct, with each field's values in a vector or a list."""
    columns = {name: [each.get(name, np.zeros(0)) for each in structs] for name in structs[0]}
    is_scalar = {name: all(is_numeric(each) and each.size == 1 for each in items) for name, items in columns.items()}
    return {name: stacked(items) if is_scalar[name] else items for name, items in columns.items()}


def _worst(members: list[tuple[str, Any, Any]], leeway: Leeway, container: str) -> Difference:
    worst, caveat = Difference("opaque" if members else "", 0.0, None, None), ""
    for name, reference, port in members:
        difference = measure(reference, port, leeway)
        caveat = caveat or difference.caveat
        if difference.fault != "opaque" and (
            worst.fault == "opaque" or (not difference.agrees, difference.error) > (not worst.agrees, worst.error)
        ):
            worst, difference.member = difference, name + difference.member
    worst.container, worst.caveat = container, caveat
    return worst
