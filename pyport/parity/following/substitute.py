"""Give the port the reference's value, in the port's own form."""

from __future__ import annotations

import copy
from typing import Any

import numpy as np

from pyport.parity.compare import Gap, Rules, measure, spelling
from pyport.parity.values import fields_of, is_numeric, is_sparse, plain


def replacement(gap: Gap, reference: Any, port: Any, rules: Rules, in_place: bool) -> Any:
    """What the port's name should hold from now on. With `in_place`, the object itself changes where it can."""
    if gap.member and not is_sparse(port):
        return _members_replaced(plain(reference), port, rules)
    if is_sparse(port):
        return type(port)(reference) if is_sparse(reference) or np.ndim(reference) == 2 else port
    expected = gap.expected
    if not is_numeric(expected):
        return copy.deepcopy(expected)
    if gap.fault in ("shape", "type"):
        expected = expected if expected.ndim == np.ndim(gap.actual) else np.squeeze(expected)
        if rules.zero_based and np.asarray(gap.actual).dtype.kind in "iu":
            expected = expected - 1
    if isinstance(port, list) and expected.ndim:
        like = port[0] if port else 0.0
        items = [_like(item, like) for item in expected]
        if not in_place:
            return items
        port[:] = items
        return port
    if isinstance(port, np.ndarray) and port.shape == expected.shape and _holds(port.dtype, expected):
        target = port if in_place and port.flags.writeable else port.copy(order="K")
        target[...] = expected.real if port.dtype.kind != "c" else expected
        return target
    return (
        _like(expected, port) if isinstance(port, (np.ndarray, np.generic, int, float, complex)) or gap.fault else port
    )


def write_into(view: np.ndarray, where: Any, values: np.ndarray) -> bool:
    """Write some elements of the port's array; False if its type cannot hold them."""
    if not view.flags.writeable or not _holds(view.dtype, values):
        return False
    view[where] = values if view.dtype.kind == "c" else values.real
    return True


def set_field(owner: Any, name: str, value: Any) -> None:
    if isinstance(owner, dict):
        owner[name] = value
    elif not isinstance(owner, tuple):
        # A frozen dataclass refuses the usual way.
        object.__setattr__(owner, name, value)


def _holds(dtype: np.dtype, values: np.ndarray) -> bool:
    if dtype.kind != "c" and np.iscomplexobj(values) and values.imag.any():
        return False
    if dtype in (np.float64, np.complex128):
        return True
    with np.errstate(all="ignore"):
        return np.array_equal((values if dtype.kind == "c" else values.real).astype(dtype), values, equal_nan=True)


def _like(values: Any, port: Any) -> Any:
    values = np.array(values)
    model = np.asarray(port) if isinstance(port, (np.ndarray, np.generic, int, float, complex)) else values
    if is_numeric(model) and _holds(model.dtype, values):
        values = (values if model.dtype.kind == "c" else values.real).astype(model.dtype)
    if values.ndim == 0:
        return values[()] if isinstance(port, (np.ndarray, np.generic)) else values.item()
    return values.tolist() if isinstance(port, list) else values


def _members_replaced(reference: Any, port: Any, rules: Rules) -> Any:
    def replaced(theirs: Any, own: Any) -> Any:
        gap = measure(theirs, own, rules)
        return replacement(gap, theirs, own, rules, False) if gap.error else own

    if isinstance(reference, dict) and (fields := fields_of(port)):
        respelt = {spelling(name): value for name, value in reference.items()}
        for name, value in list(fields.items()):
            if spelling(name) in respelt:
                set_field(port, name, replaced(reference.get(name, respelt[spelling(name)]), value))
    elif isinstance(reference, list) and isinstance(port, list) and len(port) == len(reference):
        port[:] = map(replaced, reference, port)
    return port
