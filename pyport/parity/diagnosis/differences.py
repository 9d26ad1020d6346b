"""Describe how two values differ. This claims no cause: only an edit that was tried does."""

from __future__ import annotations

from typing import Any

import numpy as np

from pyport.parity.compare.measure import Difference
from pyport.parity.values import NEAR, Opaque, is_numeric, stacked


def kind_of(value: Any) -> str:
    if isinstance(value, (str, dict, Opaque)):
        return "text" if isinstance(value, str) else "a struct" if isinstance(value, dict) else f"a {value.kind}"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    shape = np.shape(value)
    if np.prod(shape) <= 1:
        return "a scalar" if np.prod(shape) else "empty"
    return f"a vector of {shape[0]}" if len(shape) == 1 else " x ".join(map(str, shape))


def _are_same(one: np.ndarray, other: np.ndarray) -> bool:
    return one.shape == other.shape and bool(
        np.allclose(one, other, rtol=NEAR, atol=NEAR * np.abs(np.nan_to_num(one)).max(), equal_nan=True)
    )


def describe(difference: Difference) -> str:
    """One sentence, or nothing where no simple relation holds."""
    port = stacked(difference.port) if difference.adjusted is None else difference.adjusted
    if not is_numeric(difference.reference) or not is_numeric(port) or not difference.reference.size or not port.size:
        return ""
    theirs, ours = np.squeeze(difference.reference) * 1.0, np.squeeze(port) * 1.0
    with np.errstate(all="ignore"):
        if difference.error < NEAR:
            return (
                f"The two agree to {int(-np.log10(max(difference.error, 1e-17)))} digits."
                if difference.error > difference.tolerance
                else ""
            )
        return _of_layout(theirs, ours) or (_of_values(theirs, ours) if theirs.shape == ours.shape else "")


def _of_layout(theirs: np.ndarray, ours: np.ndarray) -> str:
    if theirs.ndim > 1 and _are_same(theirs.T, ours):
        return "The port's value is the transpose of the reference's."
    if theirs.ndim == ours.ndim == 1 and theirs.size != ours.size:
        short, long = sorted((theirs, ours), key=len)
        count = f"{long.size - short.size:,} element" + "s" * (long.size - short.size > 1)
        for end, part in (("last", long[: short.size]), ("first", long[-short.size :])):
            if _are_same(short, part):
                return (
                    f"The port lacks the {end} {count}."
                    if short is ours
                    else f"The port has {count} more, at the {'end' if end == 'last' else 'start'}."
                )
    if theirs.size == ours.size > 1 and _are_same(np.sort(theirs, axis=None), np.sort(ours, axis=None)):
        return "The port has the same numbers in " + (
            "reverse order." if _are_same(np.flip(theirs), ours) else "another order."
        )
    return ""


def _of_values(theirs: np.ndarray, ours: np.ndarray) -> str:
    if np.iscomplexobj(theirs) and _are_same(theirs.conj(), ours):
        return "The port's value is the complex conjugate of the reference's."
    largest = np.argmax(np.abs(np.nan_to_num(theirs)))
    factor, offset = ours.flat[largest] / theirs.flat[largest], ours.flat[largest] - theirs.flat[largest]
    if (is_lost := np.isnan(ours) & ~np.isnan(theirs)).any():
        return f"The port has NaN, or an element never written, in {is_lost.sum():,} of {theirs.size:,} places."
    if theirs.size > 1 and _are_same(ours, theirs + offset):
        return f"The port's values are the reference's plus {offset:.6g}."
    if np.isfinite(factor) and _are_same(ours, theirs * factor):
        return f"The port's value{'s are' if theirs.size > 1 else ' is'} {factor:.6g} times the reference's."
    wrong = int(np.sum(~np.isclose(theirs, ours, rtol=NEAR, atol=0, equal_nan=True)))
    return f"{wrong:,} of {theirs.size:,} elements differ{'s' * (wrong == 1)}." if wrong < theirs.size else ""
