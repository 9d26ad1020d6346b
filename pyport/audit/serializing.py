"""Results as JSON, for the cache. Unlike a pickle, such a file can build nothing but the plain records listed here."""

from __future__ import annotations

import dataclasses
from base64 import b64decode, b64encode
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.values import is_sparse

_COLLECTIONS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}


class NotStorableError(TypeError):
    """A value of a kind that has no stored form."""


@cache
def _records() -> dict[str, type]:
    from pyport.audit import result as audit_result
    from pyport.audit.inputs.finding import Found
    from pyport.parity import Differently
    from pyport.parity import result as check_result

    kinds = [Found, Differently, *vars(audit_result).values(), *vars(check_result).values()]
    return {kind.__name__: kind for kind in kinds if isinstance(kind, type) and dataclasses.is_dataclass(kind)}


def to_json(value: Any) -> Any:
    """What JSON has stays as it is. Anything else is a list of its kind and its parts."""
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind in _COLLECTIONS.values():
        return [kind.__name__, *map(to_json, value)]
    if kind is dict:
        return ["dict", *([to_json(key), to_json(item)] for key, item in value.items())]
    if _records().get(kind.__name__) is kind:
        return [kind.__name__, {each.name: to_json(getattr(value, each.name)) for each in dataclasses.fields(value)}]
    if kind is complex:
        return ["complex", value.real, value.imag]
    if kind is bytes:
        return ["bytes", b64encode(value).decode()]
    if isinstance(value, Path):
        return ["path", str(value)]
    if isinstance(value, np.generic):
        return ["scalar", to_json(np.asarray(value))]
    if kind is np.ndarray:
        return _array_to_json(value)
    if is_sparse(value):
        matrix = value.tocoo()
        return ["sparse", kind.__name__, *map(to_json, (matrix.data, matrix.row, matrix.col, matrix.shape))]
    raise NotStorableError(kind.__name__)


def _array_to_json(array: np.ndarray) -> list[Any]:
    if array.dtype == object:
        return ["objects", array.shape, *map(to_json, array.flat)]
    if array.dtype.hasobject:
        raise NotStorableError(str(array.dtype))
    content = BytesIO()
    np.save(content, array, allow_pickle=False)
    return ["array", b64encode(content.getvalue()).decode()]


def from_json(stored: Any) -> Any:
    """Raises ValueError, LookupError or TypeError for anything that `to_json` did not give."""
    match stored:
        case None | bool() | int() | float() | str():
            return stored
        case [str(kind), *items] if kind in _COLLECTIONS:
            return _COLLECTIONS[kind](map(from_json, items))
        case ["dict", *items]:
            return {from_json(key): from_json(item) for key, item in items}
        case ["complex", real, imaginary]:
            return complex(real, imaginary)
        case ["bytes", text]:
            return b64decode(text)
        case ["path", text]:
            return Path(text)
        case ["scalar", array]:
            return from_json(array)[()]
        case ["array", text]:
            return np.lib.format.read_array(BytesIO(b64decode(text)), allow_pickle=False)
        case ["objects", shape, *items]:
            return np.fromiter(map(from_json, items), object, len(items)).reshape(shape)
        case ["sparse", str(kind), *parts]:
            return _sparse(kind, *map(from_json, parts))
        case [str(kind), dict(fields)]:
            return _records()[kind](**{name: from_json(item) for name, item in fields.items()})
    raise ValueError("This is no stored value.")


def _sparse(kind: str, data: Any, rows: Any, columns: Any, shape: tuple[int, int]) -> Any:
    from scipy.sparse import coo_array, coo_matrix

    layout, _, family = kind.partition("_")
    if layout not in ("coo", "csr", "csc", "lil", "dok", "dia", "bsr"):
        raise ValueError("This is no kind of sparse matrix.")
    return (coo_matrix if family == "matrix" else coo_array)((data, (rows, columns)), shape=shape).asformat(layout)
