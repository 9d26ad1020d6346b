"""Other values that keep the structure of the given ones: whole numbers, zeros, ties, order and symmetry."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from pyport.parity.values import Differently, is_numeric, is_whole

Perturbation = Callable[[np.ndarray, int], np.ndarray]
"""From an array, and the number of equal inputs before it. Most treat all axes alike, so a transpose stays one."""

_LONG = 200
"""A whole number above this may be why a run is long."""


def _is_count(array: np.ndarray) -> bool:
    return array.size == 1 and array.dtype.kind != "b" and is_whole(array)


def _bent(array: np.ndarray, factor: float) -> np.ndarray:
    """A little nearer to zero, so that a probability or a cosine stays one. Equal elements stay equal."""
    if is_whole(array):
        return array
    sizes = np.where(np.isfinite(array), np.abs(array), 0)
    return np.asarray(array * (factor + 0.043 * sizes / (sizes.max() or 1)), array.dtype)


def moved(array: np.ndarray, twins: int) -> np.ndarray:
    """Other fractions, in other places. A sorted vector stays sorted."""
    steps = np.diff(array.ravel().real * 1.0)
    is_sorted = array.size == max(array.shape, default=1) and ((steps >= 0).all() or (steps <= 0).all())
    return _bent(array if is_sorted else np.roll(array, 1, tuple(range(array.ndim))), 0.91 - 0.02 * twins)


def raised(array: np.ndarray, twins: int) -> np.ndarray:
    """Each whole number one higher, which changes its parity; equal ones part."""
    return array + (1 + twins) * bool(array.any()) if _is_count(array) else _bent(array, 0.83)


def shortened(array: np.ndarray, twins: int) -> np.ndarray:
    """Each axis one shorter and each whole number one lower, so that a length still fits its array."""
    if _is_count(array):
        return array - int(array.item() > 2)
    return (
        _bent(array[tuple(slice(length - (length > 2)) for length in array.shape)], 0.87)
        if array.ndim
        else _bent(array, 0.87)
    )


def negated(array: np.ndarray, twins: int) -> np.ndarray:
    """The smaller half of the elements with the other sign."""
    if array.dtype.kind not in "if" or _is_count(array):
        return array
    return np.where(np.abs(array) <= np.median(np.abs(array)), -array, array)


def oblong(array: np.ndarray, twins: int) -> np.ndarray:
    """A square matrix without its last column."""
    return array[:, :-1] if array.ndim == 2 and array.shape[0] == array.shape[1] > 1 else array


def with_a_gap(array: np.ndarray, twins: int) -> np.ndarray:
    """NaN for the second element."""
    is_second = np.arange(array.size).reshape(array.shape) == 1
    return np.where(is_second, np.nan, array) if array.dtype.kind == "f" else array


def cut_short(perturbation: Perturbation) -> Perturbation:
    """For a long run: each large whole number becomes small first, and keeps its parity."""

    def shorter(array: np.ndarray, twins: int) -> np.ndarray:
        is_long = _is_count(array) and _LONG < array.item() < np.inf
        return perturbation(array % 2 + _LONG // 2 if is_long else array, twins)

    return shorter


def perturbed(value: Any, perturbation: Perturbation, twins: int = 0) -> Any:
    """Of the same type. What is no number, array or dict of them stays as it is."""
    if isinstance(value, Differently):
        if np.size(value.matlab) == 1:
            return value
        return Differently(perturbed(value.matlab, perturbation), perturbed(value.python, perturbation))
    if type(value) is dict:
        return {name: perturbed(item, perturbation) for name, item in value.items()}
    if type(value) is list and value and all(type(each) in (int, float) for each in value):
        return perturbation(np.array(value), twins).tolist()
    if isinstance(value, (int, float, complex, np.number)):
        return type(value)(np.asarray(perturbation(np.asarray(value), twins)).item())
    if is_numeric(value) and value.size:
        return np.array(perturbation(np.asarray(value), twins), value.dtype).view(type(value))
    return value
