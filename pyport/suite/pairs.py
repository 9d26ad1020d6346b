"""Every pair that the project ships."""

from collections.abc import Sequence

from pyport.suite.function_pairs import function_pairs
from pyport.suite.pair import Pair
from pyport.suite.script_pairs import SCRIPT_PAIRS
from pyport.suite.selection import choose


def shipped_pairs() -> dict[str, Pair]:
    return SCRIPT_PAIRS | {pair.name: pair for pair in function_pairs()}


def select(names: Sequence[str]) -> list[Pair]:
    """The named pairs, or all of them for no names."""
    return choose(names, shipped_pairs(), "pair")
