"""Give the port a value of the reference, in the type and shape that the port's own value has."""

from __future__ import annotations

import math
from collections.abc import MutableMapping, Sequence
from typing import Any

import numpy as np

from pyport.parity.values import NEAR, as_port_takes, is_numeric, is_sparse, numbers_in, plain, stacked

NO_VALUE: Any = object()


def call_key(arguments: Sequence[Any]) -> frozenset[str]:
    """What tells one call from another, whatever the order and layout of its arguments."""
    vectors = (numbers_in(plain(each)) for each in arguments)
    return frozenset(
        f"{each.size}:{np.abs(each * 1.0).sum():.9g}:{each.real.sum():.6g}" for each in vectors if each.size
    )


def substituted(own: Any, field: tuple[str, ...], given: Any, rounding_only: bool, in_place: bool) -> tuple[Any, bool]:
    """The value to go on with, and whether it differs from the port's own."""
    if field:
        is_keyed = isinstance(own, MutableMapping) or hasattr(type(own), "iloc")
        try:
            member = own[field[0]] if is_keyed else getattr(own, field[0])
            new, is_changed = substituted(member, field[1:], given, rounding_only, in_place)
            if new is not member and hasattr(own, "_replace"):
                return own._replace(**{field[0]: new}), is_changed
            if new is not member and type(own) is dict and not in_place:
                # An argument's dict is also the caller's.
                return own | {field[0]: new}, is_changed
            if new is not member:
                own.__setitem__(field[0], new) if is_keyed else object.__setattr__(own, field[0], new)
        except (LookupError, AttributeError, TypeError, ValueError):
            return own, False
        return own, is_changed
    if type(given) is float and type(own) in (float, np.float64) and math.isfinite(given):
        is_changed = own != given and (not rounding_only or abs(own - given) <= NEAR * abs(given))
        return (type(own)(given), True) if is_changed else (own, False)
    if isinstance(given, (float, int, complex, np.generic)):
        if type(own) in (float, np.float64) and own == given:
            return own, False
        given = np.asarray(given)
    if is_sparse(given) and not is_sparse(own):
        given = given.toarray()
    if not is_numeric(given) and not is_sparse(given):
        return (own, False) if rounding_only else (_other(own, given), True)
    if is_sparse(own):
        return _sparse(own, given, rounding_only)
    return _numbers(own, given, rounding_only, in_place)


def _other(own: Any, given: Any) -> Any:
    if isinstance(given, list):
        return set(given) if isinstance(own, set) else [_other(None, each) for each in given]
    if isinstance(given, dict):
        return {name: _other(None, as_port_takes(each)) for name, each in given.items()}
    return np.squeeze(given).copy()[()] if is_numeric(given) else given


def _sparse(own: Any, given: Any, rounding_only: bool) -> tuple[Any, bool]:
    new = type(own)(given)
    gap = abs(new - own).tocsr().max() if new.shape == own.shape else np.inf
    return (own, False) if not gap or (rounding_only and not gap <= NEAR * abs(new).tocsr().max()) else (new, True)


def _numbers(own: Any, given: np.ndarray, rounding_only: bool, in_place: bool) -> tuple[Any, bool]:
    held = stacked(plain(own))
    if is_numeric(held) and not held.size and not given.size:
        # MATLAB's [] stands for an empty array of any shape.
        return own, False
    fits = is_numeric(held) and np.squeeze(held).shape == np.squeeze(given).shape
    if fits:
        given = given.reshape(held.shape)
        if np.array_equal(held, given):
            return own, False
        is_near = _is_near(held, given)
        if rounding_only and not is_near:
            return own, False
        # Other names for the same array must see its last digits change too.
        in_place = in_place or is_near
    elif rounding_only:
        return own, False
    else:
        given = np.squeeze(given)
        if given.ndim == 1 and is_numeric(held) and held.ndim == 2 and 1 in held.shape:
            given = given[:, None] if held.shape[1] == 1 else given[None]
        elif given.ndim and is_numeric(held) and held.ndim > 2 and 1 in held.shape:
            # The port keeps axes of length 1 for broadcasting, where MATLAB drops them at the end.
            given = given.reshape(given.shape + (1,) * (held.ndim - given.ndim))
    # A mistake may have made a real value complex. Then the port goes on with the real one.
    is_made_complex = is_numeric(held) and not rounding_only and np.iscomplexobj(held) and held.imag.any()
    given = _typed(given, held.real if is_made_complex else _type_to_follow(held, given))
    if fits and in_place and isinstance(own, np.ndarray) and own.flags.writeable and own.dtype == given.dtype:
        own[...] = given
        return own, True
    new = _shaped_like(own, given, fits)
    if in_place and type(own) is list and isinstance(new, list):
        own[:] = new
        return own, True
    return new, True


def _is_near(held: np.ndarray, given: np.ndarray) -> bool:
    if held.dtype.kind in "biu":
        return False
    if np.isfinite(gap := np.abs(held - given).max(initial=0)):
        return bool(gap <= NEAR * np.abs(given).max(initial=0))
    is_finite = np.isfinite(given)
    if not np.array_equal(is_finite, np.isfinite(held)):
        return False
    return bool(np.abs(held - given)[is_finite].max(initial=0) <= NEAR * np.abs(given[is_finite]).max(initial=0))


def _type_to_follow(held: Any, given: np.ndarray) -> Any:
    """A mask in the place of a matrix, or a vector in that of a count, says nothing of the type that is wanted."""
    if is_numeric(held) and held.dtype.kind not in "iu" and np.squeeze(held).ndim != np.squeeze(given).ndim:
        return np.asarray(as_port_takes(given))
    return held


def _typed(given: np.ndarray, held: Any) -> np.ndarray:
    """Whole numbers stay fit to be subscripts, and a real number may go on as the complex one that the port had."""
    kind = held.dtype.kind if is_numeric(held) else ""
    if kind in ("b", "i", "u") and given.dtype.kind in "biuf" and np.isfinite(given).all() and not (given % 1).any():
        is_safe = np.array_equal(given.astype(held.dtype), given)
        return given.astype(held.dtype if is_safe else np.int64)
    if kind == "c" or (kind == "f" and given.dtype.kind in "biu"):
        return given.astype(np.result_type(given, held))
    return np.array(given)


def _shaped_like(own: Any, given: np.ndarray, fits: bool) -> Any:
    if given.ndim == 0:
        return given.item() if type(own) in (int, float, bool, complex) else given[()]
    if isinstance(own, np.matrix):
        return np.asmatrix(given)
    if type(own) in (list, tuple):
        holds_arrays = bool(own) and isinstance(own[0], np.ndarray)
        return type(own)(given if holds_arrays else given.tolist())
    if hasattr(type(own), "iloc") and fits:
        labels = {"columns": own.columns} if own.ndim == 2 else {"name": own.name}
        return type(own)(given, index=own.index, **labels)
    return given
