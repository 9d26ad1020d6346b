"""Measures of how alike two pieces of source are."""

from collections.abc import Callable, Sequence, Set
from typing import TypeVar

Left = TypeVar("Left")
Right = TypeVar("Right")


def share(one: Set[str], other: Set[str]) -> float:
    """The part of both sets that they have in common."""
    return len(one & other) / len(one | other) if one or other else 0.0


def in_order(
    left: Sequence[Left], right: Sequence[Right], score: Callable[[Left, Right], float]
) -> list[tuple[Left, Right]]:
    """The pairs with the best total score that keep both orders. A pair that scores 0 is left out."""
    best: list[list[tuple[float, list[tuple[Left, Right]]]]] = [[(0.0, [])] * (len(right) + 1)]
    for one in left:
        above, row = best[-1], best[-1][:1]
        for k, other in enumerate(right):
            options = [above[k + 1], row[k]]
            if (gain := score(one, other)) > 0:
                options.append((above[k][0] + gain, [*above[k][1], (one, other)]))
            row.append(max(options, key=lambda option: option[0]))
        best.append(row)
    return best[-1][-1][1]
