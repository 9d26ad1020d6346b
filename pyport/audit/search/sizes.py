"""The sizes of a function's arguments, and which of them go together."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pyport.audit.search.traits import SPATIAL, SQUARE, traits_in
from pyport.audit.toolboxes.reference import Function
from pyport.audit.toolboxes.usage import Usage
from pyport.audit.values import Arguments, arrays, name_at, rank
from pyport.parity.places import Place, replaced
from pyport.parity.values import is_whole

LENGTH, VALUE = -1, -2
"""In place of an axis: the length of a vector, whichever way it lies; and a scalar that states a size."""
LARGE, SMALL = 16, 8
"""A size above the first is cut down to about the second."""
LEAST = 2
MOST_PROBES = 12


class Slot(NamedTuple):
    """One size of one array, which is `offset` more than that of its group, as n intervals have n + 1 edges."""

    place: Place
    axis: int
    offset: int = 0

    def along(self, array: np.ndarray) -> int:
        return int(np.argmax(array.shape)) if self.axis == LENGTH else _axes(array)[self.axis]

    def size_in(self, found: dict[Place, np.ndarray]) -> int | None:
        array = found.get(self.place)
        if array is None or not array.size or self.axis >= len(_axes(array)):
            return None
        return (int(array.flat[0]) if self.axis == VALUE else array.shape[self.along(array)]) - self.offset


Group = tuple[Slot, ...]


def _axes(array: np.ndarray) -> list[int]:
    """MATLAB indexes the pages of cat(4, A, B) as it does those of cat(3, A, B)."""
    return [axis for axis, length in enumerate(array.shape) if axis < 2 or length > 1 or array.ndim == 3]


def size_of(group: Group, arguments: Arguments) -> int | None:
    found = arrays(arguments)
    return next(filter(None, (slot.size_in(found) for slot in group)), None)


def taken(arguments: Arguments, group: Group, positions: Sequence[int]) -> Arguments:
    """With only these positions along the group's axes. A position past the end starts again."""
    found, size = arrays(arguments), size_of(group, arguments) or 0
    for slot in (each for each in group if each.size_in(found)):
        array = found[slot.place]
        if slot.axis == VALUE:
            found[slot.place] = np.full_like(array, len(positions))
        else:
            found[slot.place] = array.take(
                [*positions, *range(size, size + slot.offset)], slot.along(array), mode="wrap"
            )
    return replaced(arguments, found)


def equal_sizes(examples: Sequence[Arguments], function: Function) -> list[Group]:
    """The sizes that are equal in every example, less those that a subscript fixes, as in T(1:3, 4)."""
    every = [arrays(each) for each in examples]
    groups: list[list[Slot]] = []
    for slot in sorted(_slots(every, function), key=lambda each: each.axis == VALUE):
        group = next((each for each in groups if _gaps(slot, each[0], every) == {0}), None)
        if group:
            group.append(slot)
        elif slot.axis != VALUE:
            groups.append([slot])
    return sorted(map(tuple, groups), key=len, reverse=True)


def _gaps(one: Slot, other: Slot, every: list[dict[Place, np.ndarray]]) -> set[int]:
    sizes = ((one.size_in(found), other.size_in(found)) for found in every)
    return {first - second for first, second in sizes if first and second}


def _slots(every: list[dict[Place, np.ndarray]], function: Function) -> Iterator[Slot]:
    for place in dict.fromkeys(place for found in every for place in found):
        values = [found[place] for found in every if place in found and found[place].size]
        usage = function.usages[name_at(place, function.parameters)]
        dimensions = max(map(rank, values), default=0)
        if dimensions == 0:
            if all(_is_count(usage, each) for each in values):
                yield Slot(place, VALUE)
            continue
        for slot in (
            Slot(place, axis)
            for axis in ([LENGTH] if dimensions == 1 else range(max(len(_axes(each)) for each in values)))
        ):
            sizes = {slot.size_in({place: each}) or 1 for each in values}
            reach = max(usage.reach.values(), default=0) if slot.axis == LENGTH else usage.reach.get(slot.axis, 0)
            if sizes not in ({1}, {reach}, {usage.furthest}) and not _all_have(SPATIAL * (slot.axis < 2), place, every):
                yield slot


def _all_have(traits: tuple[str, ...], place: Place, every: list[dict[Place, np.ndarray]]) -> bool:
    """One of these traits."""
    values = [found[place] for found in every if place in found]
    return any(all(traits_in(each, frozenset({name})) for each in values) for name in traits)


def cut_down(arguments: Arguments, function: Function) -> Arguments | None:
    """None if it is small already. Sizes that were in some order stay in it."""
    sizes = {group: size_of(group, arguments) or 0 for group in equal_sizes([arguments], function)}
    large = sorted((group for group in sizes if sizes[group] > LARGE), key=sizes.__getitem__)
    for number, group in enumerate(large):
        arguments = taken(arguments, group, range(SMALL + number))
    return arguments if large else None


def least(arguments: Arguments, function: Function) -> Arguments | None:
    """With the longest size and each count of passes as low as still makes a loop go round; None if they are."""
    groups = equal_sizes([arguments], function)
    longest = max(groups, key=lambda group: size_of(group, arguments) or 0, default=())
    lower = taken(arguments, longest, range(LEAST + 1)) if (size_of(longest, arguments) or 0) > SMALL - 2 else arguments
    stated = {slot.place for group in groups for slot in group}
    counts = {
        place: np.full_like(array, LEAST)
        for place, array in arrays(lower).items()
        if place not in stated
        and _is_count(function.usages[name_at(place, function.parameters)], array)
        and array > LEAST
    }
    return replaced(lower, counts) if counts or lower is not arguments else None


def _is_count(usage: Usage, array: np.ndarray) -> bool:
    return (
        "count" in usage.roles and not usage.is_option and array.size == 1 and is_whole(array) and bool(1 < array < 1e6)
    )


def free_sizes(examples: Sequence[Arguments], function: Function, accepts: Callable[[Arguments], bool]) -> list[Group]:
    """The groups that the reference lets grow.

    In an arm of three joints, gravity has three elements too. Only the reference can tell that it stays at three.
    """
    every, free = [arrays(each) for each in examples], list[Group]()
    groups = equal_sizes(examples, function)
    for group in groups:
        if any(slot[:2] == group[0][:2] for each in free for slot in each):
            continue
        base = next(each for each in examples if size_of(group, each))
        longer = [
            each[0]._replace(offset=1) for each in groups if len(each) == 1 and _gaps(each[0], group[0], every) == {1}
        ]

        def grows(candidate: Group, base: Arguments = base) -> bool:
            size = size_of(candidate, base)
            return bool(size) and accepts(taken(base, candidate, range((size or 0) + 2)))

        if found := next(filter(grows, _readings(group, tuple(longer))[:MOST_PROBES]), None):
            parts = _apart(found, function, every)
            free += parts if parts and all(map(grows, parts)) else [found]
    return free


def _readings(group: Group, longer: Group) -> list[Group]:
    less_one = [tuple(each for each in group if each != slot) for slot in group] if len(group) > 1 else []
    return list(dict.fromkeys(each + more for each in (group, *less_one) for more in ((), longer)))


def _apart(group: Group, function: Function, every: list[dict[Place, np.ndarray]]) -> list[Group]:
    """A matrix may be square by chance, where the source asks for its rows and its columns."""
    roles = {slot: function.usages[name_at(slot.place, function.parameters)].roles for slot in group}
    columns = tuple(
        slot
        for slot in group
        if slot.axis == 1
        and Slot(slot.place, 0) in group
        and roles[slot] & {"rectangular", "square"} == {"rectangular"}
        and not _all_have(SQUARE, slot.place, every)
    )
    return [tuple(slot for slot in group if slot not in columns), columns] if columns else []
