"""Whether outputs plainly differ, and by how much. Only `check` says whether they agree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyport.audit.values import arrays, digest
from pyport.parity.places import leaves

PLAINLY = 1e-6
"""A relative difference that is seldom rounding."""


def roughly(values: Any) -> str:
    """A digest that rounding, and a vector's orientation, seldom change."""
    return digest([_rounded(leaf) for _, leaf in leaves(values)])


def _rounded(value: Any) -> Any:
    if not isinstance(value, np.ndarray):
        return value
    value = np.squeeze(value).astype(complex)
    scale = np.abs(value[np.isfinite(value)]).max(initial=0) or 1
    with np.errstate(invalid="ignore"):
        parts = [np.round(part / scale / PLAINLY) + 0.0 for part in (value.real, value.imag)]
    return f"{scale:.6g} {[part.tolist() for part in parts]}"


def differing(expected: list[Any], found: list[Any]) -> frozenset[object]:
    return frozenset(k for k, both in enumerate(zip(expected, found, strict=False)) if _differ(*both))


def largest_difference(expected: Any, found: Any) -> float:
    """Relative to each array's largest element, over the arrays that have the same size on both sides."""
    largest = 0.0
    for one, other in _arrays_in_both(expected, found):
        if one.shape == other.shape and (finite := np.isfinite(one) & np.isfinite(other)).any():
            numbers = one[finite] + 0.0  # Booleans cannot be subtracted.
            largest = max(largest, float(np.abs(numbers - other[finite]).max() / (np.abs(numbers).max() or 1)))
    return largest


def _arrays_in_both(expected: Any, found: Any) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Those at the same place in the two values, without their axes of length 1."""
    ones, others = arrays(expected), arrays(found)
    for place in ones.keys() & others.keys():
        yield np.squeeze(ones[place]), np.squeeze(others[place])


def _differ(expected: Any, found: Any) -> bool:
    if isinstance(expected, str):
        return expected != found
    return any(_arrays_differ(one, other) for one, other in _arrays_in_both(expected, found))


def _arrays_differ(expected: np.ndarray, found: np.ndarray) -> bool:
    """Not by a convention alone: a stack's order of axes, or counting from 0."""
    room = PLAINLY * np.abs(expected[np.isfinite(expected)] + 0.0).max(initial=0)
    forms = [found, found + 1, *([np.moveaxis(found, 0, -1)] if found.ndim > 2 else [])]
    return not any(
        each.shape == expected.shape and np.allclose(each, expected, 0, room, equal_nan=True) for each in forms
    )
