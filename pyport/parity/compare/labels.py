"""Whether the port gives a thing the label that belongs to another, though it may have reworded them both.

legend('control', 'treated');        plt.legend(['treated mice', 'control mice'])
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from pyport.parity.compare.numerals import numerals_in, words_in


def points_to_another(theirs: str, ours: str, others: Iterable[str]) -> bool:
    """Whether `ours` has all that tells one of the `others` from `theirs`, and nothing that tells `theirs` from it."""
    meant, given = _terms(theirs), _terms(ours)
    if not meant or meant <= given:
        return False
    for other in map(_terms, others):
        if other - meant and other - meant <= given and given.isdisjoint(meant - other):
            return True
    return False


@lru_cache(maxsize=4096)
def _terms(label: str) -> frozenset[str | float]:
    return frozenset([*words_in(label), *(numeral.value for numeral in numerals_in(label.replace("_", " ")))])
