"""New inputs near the known ones: first one change at a time, then whatever Hypothesis draws."""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pyport.audit.result import Example
from pyport.audit.search.domain import Domain
from pyport.audit.search.sizes import Group, size_of, taken
from pyport.audit.search.traits import STYLES, make
from pyport.audit.values import Arguments, arrays, name_at
from pyport.parity.places import Place, leaves, replaced

LARGEST_SIZE = 5000
"""The largest size in the source, as in `if n > 64`, that the search goes past."""
ATTEMPTS = 8
"""At an array with all the traits. They cost no check."""
_BYTES_TO_DRAW_FROM = 2048
_CHANGES = {
    "plain": "other values",
    "ties": "ties",
    "halves": "exact halves",
    "zeros": "zeros",
    "limits": "the source's constants",
    "magnitudes": "other magnitudes",
    "repeats": "repeated rows and columns",
    "nothing": "all zeros",
    "nan": "a NaN",
    "inf": "an Inf",
}


def planned(domain: Domain, bases: Sequence[Example], rng: np.random.Generator) -> Iterator[Example]:
    """Every option, every number of arguments, every style, and the sizes that the source names."""
    longest = max(bases, key=lambda each: len(each.arguments))
    for count in domain.counts:
        yield _from(longest, longest.arguments[:count], "arguments left out")
    for place, choices in domain.options.items():
        holders = [each for each in bases if place in dict(leaves(each.arguments))]
        for choice in choices if holders else ():
            base = holders[rng.integers(len(holders))]
            yield _from(base, replaced(base.arguments, {place: choice}), f"another {_name(domain, place)}")
    for size in sorted(each for each in domain.function.usages.sizes if 0 < each < LARGEST_SIZE):
        for group, near in product(domain.groups[:3], (size + 1, size)[: 1 + (size > 1)]):
            yield _from(longest, _resized(domain, longest.arguments, group, near, "plain", rng), "other sizes")
    for style in STYLES:
        places = [place for place, traits in domain.traits.items() if style in traits.styles]
        # Zeros or NaN everywhere at once would hide what each does.
        for some in (
            [[place] for place in places[:6]]
            if style in ("nothing", "nan", "inf", "limits", "magnitudes")
            else [places]
        ):
            yield _from(longest, _restyled(domain, longest.arguments, some, style, rng), _CHANGES[style])
    for group in domain.groups[:3]:
        size = (size_of(group, longest.arguments) or 0) + 1
        yield _from(longest, _resized(domain, longest.arguments, group, size, "plain", rng), "other sizes")
    for place, array in arrays(longest.arguments).items():
        if place in domain.traits and array.size == 1 and "excess" in domain.usage(place).handles:
            beyond = np.full_like(array, max(max(each.shape) for each in arrays(longest.arguments).values()) + 1)
            yield _from(longest, replaced(longest.arguments, {place: beyond}), f"a large {_name(domain, place)}")
        if place in domain.traits and (domain.settings.special or "empty" in domain.usage(place).handles):
            yield _from(
                longest, replaced(longest.arguments, {place: np.zeros((0, 0))}), f"an empty {_name(domain, place)}"
            )


@st.composite
def variations(draw: st.DrawFn, domain: Domain, bases: Sequence[Example]) -> Example:
    """Hypothesis chooses what to change and how. NumPy fills the arrays, or they would be mostly zeros."""
    base = draw(st.sampled_from(bases))
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    style = draw(st.sampled_from([each for each in ("plain", "ties", *STYLES) if _is_used(domain, each)] or ["plain"]))
    arguments, changes = base.arguments, [_CHANGES[style]]
    for group in domain.groups:
        if size_of(group, arguments) and draw(st.booleans()):
            arguments = _resized(domain, arguments, group, draw(st.sampled_from(domain.sizes)), style, rng)
            changes.append("other sizes")
    places = [place for place in domain.traits if len(domain.traits) == 1 or draw(st.booleans())]
    for place in places:
        own = draw(st.sampled_from((style, style, "plain", *domain.traits[place].styles[:3])))
        arguments = _restyled(domain, arguments, [place], own, rng)
    chosen: dict[Place, Any] = {place: draw(st.sampled_from(choices)) for place, choices in domain.options.items()}
    for place, seen in domain.texts.items():
        letters = sorted({*seen, *seen.swapcase()}) or ["a"]
        chosen[place] = "".join(rng.choice(letters, draw(st.sampled_from(domain.sizes)))) if seen else ""
    count = draw(st.sampled_from([len(arguments)] * 3 + domain.counts))
    return _from(base, replaced(arguments, chosen)[:count], " and ".join(dict.fromkeys(changes)))


def drawer(domain: Domain, bases: Sequence[Example], seed: str) -> Callable[[], Example | None]:
    """Draws from `variations`, whose `bases` may grow between draws, as inputs reach new branches.

    This is Hypothesis's entry for coverage-guided fuzzers. Unlike its own loop, it draws the same in every process.
    """
    source, drawn = random.Random(seed), list[Example]()

    @settings(database=None, deadline=None, derandomize=False)
    @given(variations(domain, bases))
    def keep(example: Example) -> None:
        drawn.append(example)

    def draw() -> Example | None:
        keep.hypothesis.fuzz_one_input(source.randbytes(_BYTES_TO_DRAW_FROM))  # type: ignore[attr-defined]
        return drawn.pop() if drawn else None

    return draw


def _is_used(domain: Domain, style: str) -> bool:
    return any(style in traits.styles for traits in domain.traits.values())


def _name(domain: Domain, place: Place) -> str:
    return name_at(place, domain.function.parameters)


def _from(base: Example, arguments: Arguments, change: str) -> Example:
    return Example(arguments, f"{base.source.partition(', varied')[0]}, varied: {change}")


def _restyled(
    domain: Domain, arguments: Arguments, places: Collection[Place], style: str, rng: np.random.Generator
) -> Arguments:
    """Each array that cannot be made in the style stays as it is."""
    for place, old in arrays(arguments).items():
        if place in places and place in domain.traits and place not in domain.stated_sizes and old.size:
            traits = domain.traits[place]
            made = (make(old.shape, traits, style if style in traits.styles else "plain", rng) for _ in range(ATTEMPTS))
            candidates = (replaced(arguments, {place: each}) for each in made if traits.holds(each))
            arguments = next((each for each in candidates if domain.relates(each)), arguments)
    return arguments


def _resized(
    domain: Domain, arguments: Arguments, group: Group, size: int, style: str, rng: np.random.Generator
) -> Arguments:
    return _restyled(domain, taken(arguments, group, range(size)), [slot.place for slot in group], style, rng)
