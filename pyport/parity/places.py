"""Walk a value through its structs and cells, and name the places in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

Place = tuple[int | str, ...]
"""The way to a part of a value: field names, and positions counted from 0."""


def _is_container(value: Any) -> bool:
    return isinstance(value, dict | list | tuple)


def _has_fields(value: Any) -> bool:
    return isinstance(value, dict) and bool(value)


def leaves(value: Any, place: Place = (), enters: Callable[[Any], bool] = _is_container) -> Iterator[tuple[Place, Any]]:
    """Each part that the walk does not enter, with its place. By default it enters every struct and cell."""
    if enters(value):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*place, key), enters)
    else:
        yield place, value


def fields_by_path(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A struct's fields, nested ones too, each under its dotted path. Any other value stands under its own name."""
    for place, field in leaves(value, enters=_has_fields):
        yield path_of(name, place), field


def path_of(name: str, place: Place) -> str:
    """As MATLAB would write it, such as `folds{1}.X`."""
    for step in place:
        name += f".{step}" if isinstance(step, str) else f"{{{step + 1}}}"
    return name


def replaced(value: Any, changes: Mapping[Place, Any], place: Place = ()) -> Any:
    """A copy with other values at these places."""
    if place in changes:
        return changes[place]
    if isinstance(value, dict):
        return {name: replaced(item, changes, (*place, name)) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(replaced(item, changes, (*place, k)) for k, item in enumerate(value))
    return value
