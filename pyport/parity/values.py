"""Values of both languages, brought to one form."""

from __future__ import annotations

import dataclasses
import sys
from array import array
from collections import deque
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath
from types import FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

PORT_MODULE_MARK = "__pyport_followed__"
"""Set in each of the port's modules: instances of their classes count as structs."""

UNWRITTEN = np.uint64(0x7FF8_0000_DEAD_BEEF)
"""The bits of a NaN that no computation makes. It fills np.empty, so that no unwritten element passes by luck."""

UNSTEADY = np.uint64(0x7FF8_0000_C10C_C10C)
"""Another, for an element that differs between two runs of the reference. Any value agrees with it."""

NEAR = 1e-6
"""Values this close are surely meant to be the same one, whether or not they pass."""

ULPS = 256
AT_ONCE = ULPS * float(np.finfo(float).eps)
"""A relative error up to this passes without a measurement of the noise."""

LARGEST_DENSE = 1_000_000
"""A sparse matrix of more places than this is compared by its entries alone."""

LARGEST_SHOWN = 100_000_000
_DEEPEST = 6
_DATENUM_OF_1970 = 719_529
_LIBRARIES_OF_RESULTS = ("scipy", "sklearn", "statsmodels", "control")
_NUMBERS = (bool, int, float, complex, np.number, np.bool_)


@dataclasses.dataclass(frozen=True)
class Differently:
    """An argument or input that each side takes in its own form, such as labels counted from 1 and from 0."""

    matlab: Any
    python: Any


@dataclasses.dataclass(frozen=True)
class AsUsual(Differently):
    """A value from MATLAB whose form for the port was chosen by pyport, and not by the user."""


@dataclasses.dataclass(frozen=True)
class Opaque:
    """A value that cannot be compared, such as a function handle."""

    kind: str


class Table(dict):
    """A data frame, by column. It may stand for a struct, a struct array or a matrix."""


class Unordered(list):
    """A set. It may stand for a cell or a vector that holds the same items in any order."""


def is_sparse(value: Any) -> bool:
    sparse = None if isinstance(value, np.ndarray) else sys.modules.get("scipy.sparse")
    return sparse is not None and bool(sparse.issparse(value))


def is_numeric(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "biufc"


def is_whole(array: np.ndarray) -> bool:
    """NaN and Inf count for neither answer."""
    return not np.iscomplexobj(array) and bool(np.all(array[np.isfinite(array)] % 1 == 0))


def is_marked(array: np.ndarray, mark: np.uint64) -> np.ndarray:
    return array.view(np.uint64) == mark if array.dtype == np.float64 else np.zeros(array.shape, bool)


def fields_of(value: Any) -> Mapping[str, Any] | None:
    """The fields of a value that stands for a struct, else None."""
    if isinstance(value, (np.ndarray, float, int, list, str, type, ModuleType)):
        return None
    if isinstance(value, Mapping):
        return {_field_name(key): item for key, item in value.items()}
    if isinstance(value, tuple):
        return value._asdict() if hasattr(value, "_asdict") else None
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name, None) for field in dataclasses.fields(value)}
    if isinstance(value, (FunctionType, MethodType)):
        return None
    module = type(value).__module__
    if isinstance(value, SimpleNamespace) or hasattr(sys.modules.get(module), PORT_MODULE_MARK):
        slots = (name for name in getattr(type(value), "__slots__", ()) if hasattr(value, name))
        return getattr(value, "__dict__", None) or {name: getattr(value, name) for name in slots}
    if module.partition(".")[0] in _LIBRARIES_OF_RESULTS and not hasattr(type(value), "__array__"):
        held = getattr(value, "__dict__", {}).items()
        return {name: item for name, item in held if isinstance(item, (np.ndarray, *_NUMBERS))} or None
    return None


def _field_name(key: Any) -> str:
    return f"{key:g}" if isinstance(key, (float, np.floating)) else str(key)


def plain(value: Any, depth: int = 0, copy: bool = False) -> Any:
    """A numeric array, sparse matrix, str, dict, list or Opaque. A date becomes MATLAB's datenum."""
    if isinstance(value, np.ndarray):
        return _plain_array(value, depth, copy)
    if isinstance(value, _NUMBERS):
        if isinstance(value, int) and not -(2**63) <= value < 2**64:
            return np.asarray(float(Decimal(value)))
        return np.asarray(value)
    if isinstance(value, (str, PurePath)):
        return str(value)
    if isinstance(value, Opaque) or is_sparse(value):
        return value.copy() if copy and not isinstance(value, Opaque) else value
    if value is None:
        return np.zeros(0)
    if depth > _DEEPEST or (isinstance(value, range) and value[LARGEST_SHOWN:]):
        return Opaque("value of great depth or length")
    if (fields := fields_of(value)) is not None:
        kind = Table if isinstance(value, Table) else dict
        return kind({name: plain(item, depth + 1, copy) for name, item in fields.items() if item is not value})
    if isinstance(value, (list, tuple, deque, array, set, frozenset)):
        return _plain_items(value, depth, copy)
    return _plain_object(value, depth, copy)


def _plain_array(value: np.ndarray, depth: int, copy: bool) -> Any:
    if value.size > LARGEST_SHOWN:
        return Opaque("value of great depth or length")
    kind = value.dtype.kind
    if kind in "biufc":
        if hasattr(value, "mask") and np.any(value.mask):
            return np.where(value.mask, np.nan, np.asarray(value))
        return np.array(value) if copy else np.asarray(value)
    if kind == "M":
        return (value - np.datetime64(0, "s")) / np.timedelta64(1, "D") + _DATENUM_OF_1970
    if value.dtype.names:
        return Table({name: plain(value[name], depth + 1, copy) for name in value.dtype.names})
    return plain(np.squeeze(value).tolist() if value.size != 1 else [value.item()], depth + 1, copy)


def _plain_items(items: Any, depth: int, copy: bool) -> Any:
    if isinstance(items, (set, frozenset, Unordered)):
        return Unordered(plain(item, depth + 1, copy) for item in items)
    if all(isinstance(item, _NUMBERS) for item in items) and (numbers := np.array(items)).dtype != object:
        return numbers
    return [plain(item, depth + 1, copy) for item in items if item is not items]


def _plain_object(value: Any, depth: int, copy: bool) -> Any:
    if isinstance(value, range):
        return np.arange(value.start, value.stop, value.step)
    if isinstance(value, (Fraction, Decimal)):
        return np.asarray(float(value))
    if isinstance(value, (date, np.datetime64)):
        return np.asarray(plain(np.array(value, "datetime64[us]")))
    if hasattr(type(value), "columns") and hasattr(type(value), "iloc"):
        return Table({str(name): plain(column, depth + 1, copy) for name, column in value.items()})
    if hasattr(type(value), "__array__") and not isinstance(value, (type, np.generic)):
        return plain(np.asarray(value), depth + 1, copy)
    return Opaque("function" if callable(value) else type(value).__name__)


def size_of(value: Any) -> int:
    """The number of elements in a plain value."""
    if isinstance(value, (list, dict)):
        return sum(map(size_of, value.values() if isinstance(value, dict) else value)) or 1
    return int(getattr(value, "size", 1))


def numbers_in(value: Any) -> np.ndarray:
    """All the numbers of a plain value as one vector, row by row."""
    if is_sparse(value):
        return value.toarray().ravel() if np.prod(value.shape) <= LARGEST_DENSE else value.tocsr().data
    if isinstance(value, (list, dict)):
        members = value.values() if isinstance(value, dict) else value
        return np.concatenate([np.zeros(0), *map(numbers_in, members)])
    return np.ravel(value) if is_numeric(value) or isinstance(value, _NUMBERS) else np.zeros(0)


def renumbered(labels: Any) -> np.ndarray:
    """Labels as one vector, with the groups numbered from 0 in the order of their first members."""
    _, first, groups = np.unique(np.ravel(labels), return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[groups]


def stacked(value: Any) -> Any:
    """A list of equally shaped arrays, or a data frame of numbers, as one array; anything else as it is."""
    if isinstance(value, Table) and all(map(is_numeric, value.values())) and value:
        return np.column_stack(list(value.values()))
    if not isinstance(value, list):
        return value
    items = [stacked(item) for item in value]
    if all(is_numeric(item) for item in items) and len({np.squeeze(item).shape for item in items}) <= 1:
        return np.array([np.squeeze(item) for item in items])
    return value


def as_port_takes(value: Any) -> Any:
    """A MATLAB value as a port expects it: a vector is 1-D, and a scalar is a Python number, an int if it is whole."""
    if isinstance(value, dict):
        return {name: as_port_takes(item) for name, item in value.items()}
    value = plain(value) if not isinstance(value, list) else value
    if isinstance(value, list):
        return [as_port_takes(item) for item in value]
    if not is_numeric(value):
        return value
    if value.size == 1:
        return python_number(value)
    return value.ravel() if value.ndim == 2 and 1 in value.shape else value


def python_number(scalar: np.ndarray) -> Any:
    """A whole double becomes an int, which a port can count and subscript with."""
    number = scalar.item()
    return int(number) if isinstance(number, float) and number.is_integer() and abs(number) < 2**53 else number


def shown(value: Any, limit: float = np.inf) -> Any:
    """A copy in the form that a Result holds. An array of more than `limit` elements becomes None."""
    return _shown(plain(value), limit)


def _shown(value: Any, limit: float) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy() if value.size <= limit else None
    if is_sparse(value):
        return value.toarray() if np.prod(value.shape) <= min(limit, 1e7) else None
    if isinstance(value, dict):
        return {name: _shown(item, limit) for name, item in value.items()}
    if isinstance(value, list):
        return [_shown(item, limit) for item in value]
    return None if isinstance(value, Opaque) else value
