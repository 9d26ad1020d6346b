"""Values of both languages, brought to one form."""

from __future__ import annotations

import dataclasses
import sys
from array import array
from collections import deque
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

PORT_MODULE_MARK = "__pyport_followed__"
"""Set in each of the port's modules: instances of their classes count as structs."""

_LARGEST_SHOWN = 100_000_000
_NUMBERS = (bool, int, float, complex, np.number, np.bool_)


@dataclasses.dataclass(frozen=True)
class Differently:
    """An argument or input that each side takes in its own form, such as labels counted from 1 and from 0."""

    matlab: Any
    python: Any


@dataclasses.dataclass(frozen=True)
class Opaque:
    """A value that cannot be compared, such as a function handle."""

    kind: str


def is_sparse(value: Any) -> bool:
    sparse = None if isinstance(value, np.ndarray) else sys.modules.get("scipy.sparse")
    return sparse is not None and bool(sparse.issparse(value))


def is_numeric(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "biufc"


def fields_of(value: Any) -> Mapping[str, Any] | None:
    """The fields of a value that stands for a struct, else None."""
    if isinstance(value, (np.ndarray, float, int, list, str)):
        return None
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    if isinstance(value, tuple):
        return value._asdict() if hasattr(value, "_asdict") else None
    if isinstance(value, (type, ModuleType)):
        return None
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name, None) for field in dataclasses.fields(value)}
    own_class = hasattr(sys.modules.get(type(value).__module__), PORT_MODULE_MARK)
    return getattr(value, "__dict__", None) if own_class or isinstance(value, SimpleNamespace) else None


def leaves(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A struct's fields, nested ones too, each under its dotted path; any other value under its own."""
    if type(value) is dict:
        for name, item in value.items():
            yield from leaves(f"{path}.{name}", item)
    else:
        yield path, value


def plain(value: Any, depth: int = 0) -> Any:
    """A numeric array, sparse matrix, str, dict, list or Opaque. Arrays are not copied."""
    if isinstance(value, np.ndarray):
        if value.dtype.kind in "biufc":
            return np.asarray(value)
        return plain(np.squeeze(value).tolist() if value.size != 1 else [value.item()], depth + 1)
    if isinstance(value, _NUMBERS):
        if isinstance(value, int) and not -(2**63) <= value < 2**64:
            return np.asarray(float(Decimal(value)))
        return np.asarray(value)
    if isinstance(value, (str, PurePath)):
        return str(value)
    if isinstance(value, Opaque) or is_sparse(value):
        return value
    if value is None:
        return np.zeros(0)
    if depth > 8 or (isinstance(value, range) and value[_LARGEST_SHOWN:]):
        return Opaque("value of great depth or length")
    if (fields := fields_of(value)) is not None:
        return {name: plain(item, depth + 1) for name, item in fields.items()}
    if isinstance(value, range):
        return np.arange(value.start, value.stop, value.step)
    if isinstance(value, (list, tuple, deque, array)):
        if all(isinstance(item, (float, int)) for item in value) and (numbers := np.array(value)).dtype != object:
            return numbers
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, (Fraction, Decimal)):
        return np.asarray(float(value))
    if hasattr(type(value), "__array__"):
        return plain(np.asarray(value), depth + 1)
    return Opaque(type(value).__name__)


def stacked(value: Any) -> Any:
    """A list of equally shaped arrays as one array; anything else as it is."""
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
        number = value.item()
        return int(number) if isinstance(number, float) and number.is_integer() and abs(number) < 2**53 else number
    return value.ravel() if value.ndim == 2 and 1 in value.shape else value


def shown(value: Any, limit: float = np.inf) -> Any:
    """A copy in the form that a Result holds. An array of more than `limit` elements becomes None."""
    return _shown(plain(value), limit)


def _shown(value: Any, limit: float) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy() if value.size <= min(limit, _LARGEST_SHOWN) else None
    if is_sparse(value):
        return value.toarray() if np.prod(value.shape) <= min(limit, 1e7) else None
    if isinstance(value, dict):
        return {name: _shown(item, limit) for name, item in value.items()}
    if isinstance(value, list):
        return [_shown(item, limit) for item in value]
    return None if isinstance(value, Opaque) else value
