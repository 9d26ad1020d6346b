"""The inputs that someone could give a function, as far as its examples and its source tell."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations

import numpy as np

from pyport.audit.search.sizes import VALUE, Group
from pyport.audit.search.traits import Traits, shared_traits
from pyport.audit.toolboxes.pairing import Pair
from pyport.audit.toolboxes.usage import Usage
from pyport.audit.values import Arguments, arrays, digest, name_at
from pyport.parity.places import Place, leaves

Relation = Callable[[dict[Place, np.ndarray]], bool]
_BOUND = re.compile(r"(?i)^(a|b|lo|hi|lb|ub|t[0f]?)$|min|max|low|high|upper|start|stop|end|first|last")


SIZES = (2, 3, 4, 5, 6, 7, 8, 9, 11)
"""Not 1: MATLAB's `sum(X)` changes direction on a single row, which few functions mean and few ports follow."""


def _small(traits: Traits, usage: Usage) -> Traits:
    return replace(traits, scale=min(traits.scale, 2)) if "count" in usage.roles else traits


class Domain:
    """`options` lists the values of each argument or field that only chooses a branch, and `traits` describes each
    other array. `texts` are free text. `counts` are the numbers of arguments that both sides may take."""

    def __init__(self, pair: Pair, examples: Sequence[Arguments], groups: list[Group], is_costly: bool = False) -> None:
        self.function, self.settings = pair.function, pair.settings
        values: dict[Place, list] = {}
        for place, leaf in (each for example in examples for each in leaves(example)):
            values.setdefault(place, []).append(leaf)
        fixed = {place for place in values if name_at(place[:1], self.function.parameters) in self.settings.fixed}
        self.groups = [group for group in groups if not any(slot.place in fixed for slot in group)]
        self.stated_sizes = {slot.place for group in self.groups for slot in group if slot.axis == VALUE}
        free = {place: seen for place, seen in values.items() if place not in fixed}
        self._fixed = {place: set(map(digest, values[place])) for place in fixed}
        self.options = {place: choices for place in free if (choices := self._choices(place, free[place]))}
        self.texts = {
            place: "".join(seen)
            for place, seen in free.items()
            if place not in self.options
            and all(isinstance(each, str) and not re.search(r"[/\\]|\.\w+$", each) for each in seen)
            and "function" not in self.usage(place).roles
        }
        self.traits = {
            place: shared_traits(seen, self.usage(place), self.settings.special)
            for place, seen in free.items()
            if place not in self.options and all(isinstance(each, np.ndarray) for each in seen)
        }
        self.sizes = SIZES[:3] if is_costly else SIZES
        self.traits = {
            place: _small(each, self.usage(place)) if is_costly else each for place, each in self.traits.items()
        }
        self.counts = self._counts(pair, examples)
        every = [arrays(each) for each in examples]
        self._relations = [each for each in self._candidates(every) if all(map(each, every))]

    def usage(self, place: Place) -> Usage:
        return self.function.usages[name_at(place, self.function.parameters)]

    def allows(self, arguments: Arguments) -> bool:
        found = arrays(arguments)
        kept = (
            self.traits[place].holds(array)
            for place, array in found.items()
            if place in self.traits and place not in self.stated_sizes
        )
        is_fixed = all(digest(leaf) in self._fixed[place] for place, leaf in leaves(arguments) if place in self._fixed)
        return is_fixed and all(kept) and self.relates(arguments)

    def relates(self, arguments: Arguments) -> bool:
        """Whether the arguments stand to each other as in every example."""
        found = arrays(arguments)
        return all(relation(found) for relation in self._relations)

    def _choices(self, place: Place, seen: list) -> list:
        usage = self.usage(place)
        if all(isinstance(each, str) for each in seen):
            words = [each for each in usage.options if isinstance(each, str) and len(each) > (len(seen[0]) > 3)]
            return list(dict.fromkeys([*seen, *words])) if words else []
        if not all(isinstance(each, np.ndarray) and each.size == 1 for each in seen):
            # Text in one example and numbers in another, as a method's name or a matrix.
            is_mixed = any(isinstance(each, str) for each in seen)
            return list({digest(each): each for each in seen}.values()) if is_mixed else []
        is_logical = seen[0].dtype == bool
        if not usage.is_option and not is_logical:
            return []
        numbers = [each.item() for each in seen] + [each for each in usage.options if not isinstance(each, str)]
        numbers += [0, 1] if is_logical or "flag" in usage.roles or set(numbers) <= {0, 1} else []
        if "switch" not in usage.roles and set(numbers) <= set(usage.options) - {0, 1}:
            numbers.append(max(numbers) + 1)  # for the `else`
        words = [each for each in usage.options if isinstance(each, str)]
        return [np.full((1, 1), each, seen[0].dtype) for each in dict.fromkeys(numbers)] + words

    def _counts(self, pair: Pair, examples: Sequence[Arguments]) -> list[int]:
        most = max(map(len, examples))
        optional = [
            k for k in range(most) if "optional" in self.usage((k,)).roles or k >= len(self.function.parameters)
        ]
        counts = sorted({*optional, *map(len, examples)})
        return [count for count in counts if pair.port and pair.port.takes(count)]

    def _candidates(self, every: list[dict[Place, np.ndarray]]) -> Iterator[Relation]:
        """Relations between arguments, to be kept if every example has them."""
        places = [place for place in self.traits if len(place) == 1]
        whole = [place for place in places if "whole" in self.traits[place].has]
        for one, other in permutations(places, 2):
            if all(_BOUND.search(name_at(place, self.function.parameters)) for place in (one, other)):
                yield _between(one, other, lambda a, b: a.shape == b.shape and (a < b).all())
            if one in whole and other in whole:
                yield _between(one, other, lambda a, b: min(a.size, b.size) > 1 and np.isin(a, b).all())
            usage = self.usage(one)
            if one in whole and "excess" not in usage.handles and not self.traits[one].has & {"binary", "labels"}:
                yield from (
                    _between(one, other, partial(_is_within, side, "index" in usage.roles)) for side in (min, max)
                )


def _is_within(side: Callable[..., int], is_index: bool, number: np.ndarray, data: np.ndarray) -> bool:
    """A subscript, a window or a number of components that is no larger than the data's shorter, or longer, side."""
    return (
        (is_index or number.size == 1)
        and data.size > 1
        and bool((number <= side(n for n in data.shape if n > 1)).all())
    )


def _between(one: Place, other: Place, test: Callable[..., object]) -> Relation:
    def holds(found: dict[Place, np.ndarray]) -> bool:
        return not all(place in found and found[place].size for place in (one, other)) or bool(
            test(found[one], found[other])
        )

    return holds
