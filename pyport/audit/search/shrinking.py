"""A smaller input with the same difference.

Hypothesis shrinks only the choices that it made itself. A difference may as well show on an example from a help text or
a demo, so these passes work on the values.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from pyport.audit.search.domain import Domain
from pyport.audit.search.sizes import size_of, taken
from pyport.audit.values import Arguments, arrays, digest
from pyport.parity.places import replaced

MOST_CHECKS = 50
FEW_ELEMENTS, FEW_EDGES = 6, 25
"""Up to here, it is worth a check for each element."""


def shrunk(
    arguments: Arguments, domain: Domain, still_differs: Callable[[Arguments], bool], cost: float = 1
) -> Arguments:
    """`cost` is that of one check, in ordinary ones."""
    tried = {digest(arguments)}

    def is_better(candidate: Arguments) -> bool:
        if len(tried) > MOST_CHECKS // cost or digest(candidate) in tried or not domain.allows(candidate):
            return False
        tried.add(digest(candidate))
        return still_differs(candidate)

    for shrink in (_fewer_arguments, _smaller_sizes, _rounder_numbers, _smaller_sizes, _plainer_elements):
        while (better := next(filter(is_better, shrink(arguments, domain)), None)) is not None:
            arguments = better
    return arguments


def _fewer_arguments(arguments: Arguments, domain: Domain) -> Iterator[Arguments]:
    return (arguments[:count] for count in domain.counts if count < len(arguments))


def _smaller_sizes(arguments: Arguments, domain: Domain) -> Iterator[Arguments]:
    for group in domain.groups:
        size = size_of(group, arguments) or 0
        ends = [part for count in (2, 3, size // 2) for part in (range(count), range(size - count, size))]
        less_one = ([k for k in range(size) if k != gone] for gone in reversed(range(min(size, 12))))
        for positions in (each for each in (*ends, *less_one) if 2 <= len(each) < size):
            smaller = taken(arguments, group, positions)
            labels = {
                place: (np.unique(array, return_inverse=True)[1] + 1).reshape(array.shape).astype(array.dtype)
                for place, array in arrays(smaller).items()
                if place in domain.traits and "labels" in domain.traits[place].has
            }
            yield replaced(smaller, labels)


def _rounder_numbers(arguments: Arguments, domain: Domain) -> Iterator[Arguments]:
    for place, array in arrays(arguments).items():
        if place in domain.traits and place not in domain.stated_sizes and array.dtype.kind == "f":
            away = (np.sign(array) * np.ceil(np.abs(array) * steps) / steps for steps in (1, 2, 4))
            small = [np.full_like(array, each) for each in (1, 2, 3) if array.size == 1 and each < array]
            for candidate in (np.sign(array), *small, *away, np.round(array, 1), np.round(array, 3)):
                if _length(candidate + 0.0) < _length(array):
                    yield replaced(arguments, {place: candidate + 0.0})


def _length(array: np.ndarray) -> tuple[int, float]:
    """To write, and then in size."""
    return len(str(np.abs(array).tolist())), float(np.nansum(np.abs(array)))


def _plainer_elements(arguments: Arguments, domain: Domain) -> Iterator[Arguments]:
    """What is left after this is what matters: the edges of a graph, or the one half among ones."""
    for place, array in arrays(arguments).items():
        has = domain.traits[place].has if place in domain.traits else None
        if has is None or not 1 < array.size <= (FEW_EDGES if "hollow" in has else FEW_ELEMENTS):
            continue
        plain = 0 if "hollow" in has else 1
        for position in map(tuple, np.argwhere((array != plain) & (array != 0))):
            candidate = array.copy()
            candidate[position] = plain
            if "symmetric" in has:
                candidate[position[1], position[0], *position[2:]] = plain
            yield replaced(arguments, {place: candidate})
