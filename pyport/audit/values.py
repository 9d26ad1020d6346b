"""Arguments in MATLAB's form: arrays of two or more dimensions, text, dicts for structs, lists for cells."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import numpy as np

from pyport.parity.places import Place, leaves, path_of
from pyport.parity.values import is_sparse

Arguments = tuple[Any, ...]
"""The place of an array or a text in them starts with its argument's position."""

_CLASSES = {"float32": "single", "bool": "logical"}


class NotPassableError(ValueError):
    """A value that cannot be handed to both sides, such as a function handle."""


def matlab_form(value: Any) -> Any:
    """A value of a Result as an argument. A 1-D array becomes a column."""
    if value is None:
        raise NotPassableError("it is a function handle, an object, a table of cells, or too large")
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return {name: matlab_form(item) for name, item in value.items()}
    if isinstance(value, list):
        return [matlab_form(item) for item in value]
    array = value.toarray() if is_sparse(value) else np.asarray(value)
    if array.dtype.kind not in "biufc":
        return matlab_form(list(array.flat) if array.dtype == object and array.ndim and rank(array) < 2 else None)
    array = array.astype(float) if array.dtype == np.int64 else array
    return array.reshape(-1, 1) if array.ndim < 2 else array


def arrays(value: Any) -> dict[Place, np.ndarray]:
    return {place: leaf for place, leaf in leaves(value) if isinstance(leaf, np.ndarray)}


def rank(array: np.ndarray) -> int:
    """0 for a scalar, 1 for a vector or an empty array."""
    return sum(length > 1 for length in array.shape) if array.size else 1


def weight(arguments: Arguments) -> int:
    return sum(array.size for array in arrays(arguments).values())


def encoded(value: Any) -> Any:
    """For JSON. Elements are in column-major order, and NaN and the infinities are text."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return {"fields": {name: encoded(item) for name, item in value.items()}}
    if isinstance(value, list | tuple):
        return [encoded(item) for item in value]
    flat = np.ravel(value, order="F")
    elements = [repr(each) if isinstance(each, complex) or not math.isfinite(each) else each for each in flat.tolist()]
    return {"class": flat.dtype.name, "size": np.shape(value), "elements": elements}


def decoded(stored: Any) -> Any:
    if isinstance(stored, str):
        return stored
    if isinstance(stored, list):
        return [decoded(item) for item in stored]
    if "fields" in stored:
        return {name: decoded(item) for name, item in stored["fields"].items()}
    number = complex if stored["class"].startswith("complex") else float
    elements = [number(each) if isinstance(each, str) else each for each in stored["elements"]]
    return np.array(elements, stored["class"]).reshape(stored["size"], order="F")


def digest(*parts: Any) -> str:
    """Of anything that JSON can hold, with arrays, sets and paths."""

    def plain(part: Any) -> Any:
        if isinstance(part, np.ndarray):
            return [part.dtype.name, part.shape, sha256(part.tobytes()).hexdigest()]
        return sorted(part) if isinstance(part, set | frozenset) else getattr(part, "__dict__", None) or str(part)

    return sha256(json.dumps(parts, default=plain).encode()).hexdigest()


def as_matlab(value: Any) -> str:
    """An expression that gives exactly this value. A tuple is a list of arguments."""
    if isinstance(value, tuple):
        return ", ".join(map(as_matlab, value))
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'" if value.isprintable() else f"char({list(value.encode())})"
    if isinstance(value, list):
        return "{" + as_matlab(tuple(value)) + "}"
    if isinstance(value, dict):
        wrapped = {name: [item] if isinstance(item, list) else item for name, item in value.items()}
        return f"struct({as_matlab(tuple(part for field in wrapped.items() for part in field))})"
    text = _matlab_array(value)
    return text if value.dtype.name in ("float64", "complex128") else f"{_class_of(value)}({text})"


def _class_of(array: np.ndarray) -> str:
    return "single" if array.dtype == np.complex64 else _CLASSES.get(array.dtype.name, array.dtype.name)


def _matlab_array(array: np.ndarray) -> str:
    if array.size == 0:
        return "[]" if array.shape == (0, 0) else f"zeros{array.shape}"
    if array.ndim > 2:
        return f"cat({array.ndim}, {', '.join(map(_matlab_array, np.moveaxis(array, -1, 0)))})"
    rows = "; ".join(" ".join(map(_matlab_number, row)) for row in array.tolist())
    return rows if array.size == 1 else f"[{rows}]"


def _matlab_number(number: complex) -> str:
    if isinstance(number, complex):
        return f"complex({_matlab_number(number.real)},{_matlab_number(number.imag)})"
    return repr(number + 0).removesuffix(".0").replace("inf", "Inf").replace("nan", "NaN")


def as_python(value: Any) -> str:
    """An expression for an argument of either side, where `np`, `nan` and `inf` are known."""
    if isinstance(value, np.ndarray):
        if value.size == 0:
            return f"np.zeros({value.shape})"
        kind = "" if value.dtype.name in ("float64", "complex128", "bool", "int64") else f", np.{value.dtype.name}"
        return f"np.array({value.tolist()!r}{kind})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name!r}: {as_python(item)}" for name, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_python, value))}]"
    return repr(value)


def name_at(place: Place, parameters: Sequence[str]) -> str:
    """As the source would write it, such as `folds{1}.X`."""
    position = place[0]
    assert isinstance(position, int)
    root = parameters[position] if position < len(parameters) else f"varargin{position + 1}"
    return path_of(root, place[1:])
