"""The reference's arguments in the forms that a port takes them in.

Only conventions are tried, never anything that could undo a mistake: a matrix is not transposed, and one is taken
only from what the reference uses as a subscript.
"""

from __future__ import annotations

import pkgutil
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pyport.audit.toolboxes.pairing import Pair
from pyport.audit.values import Arguments, arrays, name_at, rank
from pyport.parity.errors import CannotRun
from pyport.parity.isolation import dependencies
from pyport.parity.places import Place, leaves, replaced
from pyport.parity.source.model import spelling
from pyport.parity.values import is_whole, python_number

_WORDS = {
    "stack": "with its last axis first",
    "from 0": "counted from 0",
    "integers": "as integers",
    "2-D": "with two dimensions",
    "1-D": "as a 1-D array",
    "float": "as a float",
    "list": "as a list",
}


@dataclass(frozen=True)
class Imported:
    """A function of the port, which arrives as itself in the process that runs the port."""

    label: str

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (self.label,)

    def __repr__(self) -> str:
        return f"pkgutil.resolve_name({self.label!r})"


@dataclass(frozen=True)
class Adapter:
    """A vector becomes 1-D and a scalar a Python number, unless `changes` says otherwise with a key of _WORDS.

    `ranks` has the most dimensions that each array had in any example, so that a matrix of one column stays a matrix.
    `axes` counts those of length 1 too, which MATLAB drops from the end of a stack.
    `functions` has the port of each function that an argument may name.
    """

    pair: Pair
    ranks: Mapping[Place, int]
    functions: Mapping[str, str] = field(default_factory=dict)
    changes: frozenset[tuple[Place, str]] = frozenset()
    axes: Mapping[Place, int] = field(default_factory=dict)

    @classmethod
    def fitted(cls, pair: Pair, examples: Sequence[Arguments], functions: Mapping[str, str]) -> Adapter:
        ranks: dict[Place, int] = {}
        axes: dict[Place, int] = {}
        for place, array in (each for example in examples for each in arrays(example).items()):
            ranks[place] = max(ranks.get(place, 0), rank(array) if array.size else 0)
            axes[place] = max(axes.get(place, 0), array.ndim)
        return cls(pair, ranks, functions, axes=axes)

    def for_port(self, arguments: Arguments) -> list[Any]:
        values = list(replaced(arguments, {place: self._leaf(place, leaf) for place, leaf in leaves(arguments)}))
        named = dict(zip(self.pair.function.parameters, values, strict=False))
        for position, name in enumerate(named):
            if expression := self.pair.settings.python.get(name):
                values[position] = _evaluated(name, expression, named)
        return [values[position] for position in port_order(self.pair, len(values))]

    def _leaf(self, place: Place, value: Any) -> Any:
        if isinstance(value, str):
            is_function = "function" in self._roles(place) and value in self.functions
            return Imported(self.functions[value]) if is_function else value
        changes = {change for each, change in self.changes if each == place}
        dimensions = 2 if "2-D" in changes else 1 if "1-D" in changes else self.ranks.get(place, rank(value))
        if changes & {"from 0", "integers"} and is_whole(value) and np.isfinite(value).all():
            value = value.astype(np.int64) - ("from 0" in changes)
        if dimensions == 0 and not value.size:
            return None
        if dimensions == 0 and value.size == 1:
            return value.item() if "float" in changes else python_number(value)
        if value.size and value.ndim == 2 and self.axes.get(place) == 3:
            value, dimensions = value[..., None], 3
        if "stack" in changes and value.ndim > 2:
            value = np.moveaxis(np.squeeze(value) if value.ndim > 3 else value, -1, 0)
        value = value.ravel() if dimensions <= 1 and rank(value) <= 1 else value
        return value.tolist() if "list" in changes else np.array(value, order="C")

    def _roles(self, place: Place) -> set[str]:
        function = self.pair.function
        return function.usages[name_at(place, function.parameters)].roles

    def alternatives(self, arguments: Arguments, port_raised: bool) -> Iterator[Adapter]:
        """Each kind of change for all the arrays that it suits, and then for one at a time."""
        suited: dict[str, list[Place]] = {change: [] for change in _WORDS}
        for place, array in arrays(arguments).items():
            if name_at(place[:1], self.pair.function.parameters) not in self.pair.settings.python:
                for change in self._suited(place, array, port_raised):
                    suited[change].append(place)
        whole = [frozenset((place, change) for place in places) for change, places in suited.items() if places]
        both = [frozenset((place, change) for change in ("stack", "from 0") for place in suited[change])]
        single = [frozenset({each}) for changes in whole for each in sorted(changes, key=str)]
        for changes in dict.fromkeys(filter(None, whole + both + single)):
            yield replace(self, changes=self.changes ^ changes)

    def _suited(self, place: Place, array: np.ndarray, port_raised: bool) -> Iterator[str]:
        is_index = bool(self._roles(place) & {"index", "labels"}) and array.dtype.kind == "f" and is_whole(array)
        suits = {
            "stack": array.ndim > 2,
            "from 0": is_index and bool((array >= 1).all()),
            "integers": port_raised
            and rank(array) > 0
            and array.dtype.kind == "f"
            and is_whole(array)
            and (is_index or rank(array) == 1),
            "2-D": rank(array) == 1 or (port_raised and len(place) > 1 and rank(array) == 0),
            "1-D": port_raised and rank(array) == 0 and (len(place) > 1 or "array" in self._roles(place)),
            "float": port_raised and rank(array) == 0 and is_whole(array),
            "list": port_raised and rank(array) == 1,
        }
        return (change for change, is_suited in suits.items() if is_suited)

    def described(self, arguments: Arguments) -> list[str]:
        parameters = self.pair.function.parameters
        names: dict[str, list[str]] = {}
        for place, array in arrays(arguments).items():
            changes = [change for change in _WORDS if (place, change) in self.changes]
            is_flat = self.ranks.get(place) == 1 and rank(array) == 1 and not {"2-D", "list"} & set(changes)
            for change in ["1-D"] * is_flat + changes:
                names.setdefault(_WORDS[change], []).append(name_at(place, parameters))
        words = [f"{', '.join(dict.fromkeys(each))} {change}" for change, each in names.items()]
        words += [f"{name} as `{code}`" for name, code in self.pair.settings.python.items() if name in parameters]
        order = port_order(self.pair, len(arguments))
        return words + ["the arguments in the port's order"] * (order != sorted(order))


def port_order(pair: Pair, count: int) -> list[int]:
    """For each of the port's arguments, its position in the reference's call: by name, if the names are the same."""
    ours = [spelling(pair.settings.rename.get(name, name)) for name in pair.function.parameters[:count]]
    theirs = [spelling(name) for name in pair.port.parameters[:count]] if pair.port else []
    is_shuffled = len(set(ours)) == count and sorted(ours) == sorted(theirs)
    return [ours.index(name) for name in theirs] if is_shuffled else list(range(count))


def reference_forms(pair: Pair, given: Arguments) -> list[Arguments]:
    """What a port's arguments may be in MATLAB, the likeliest first."""
    order, function = port_order(pair, len(given)), pair.function
    arguments = tuple(given[order.index(position)] for position in range(len(given)))
    found = arrays(arguments)
    indices = [place for place in found if "index" in function.usages[name_at(place, function.parameters)].roles]
    arguments = replaced(arguments, {place: found[place] + 1 for place in indices if found[place].dtype.kind == "f"})
    stacked = replaced(arguments, {place: np.moveaxis(each, 0, -1) for place, each in found.items() if each.ndim > 2})
    return [form for each in (stacked, arguments) for form in (each, turned(each, vectors_in(each)))]


def vectors_in(arguments: Arguments) -> list[Place]:
    return [place for place, array in arrays(arguments).items() if array.ndim == 2 and rank(array) == 1]


def turned(arguments: Arguments, places: Sequence[Place]) -> Arguments:
    """With rows for columns, and columns for rows."""
    found = arrays(arguments)
    return replaced(arguments, {place: found[place].T for place in vectors_in(arguments) if place in places})


def _evaluated(name: str, expression: str, named: dict[str, Any]) -> Any:
    if re.search(r"load|open|from(file|txt|regex)|memmap|__import__", expression):
        dependencies.lose_track()  # It is evaluated in this process, where nothing logs what it reads.
    try:
        return eval(expression, {"np": np, **named})
    except Exception as error:
        raise CannotRun(
            f"pyport.toml: python.{name} = {expression!r} raised {type(error).__name__}: {error}"
        ) from error
