"""Pair each of a script's final variables with a value that the port ends with.

A pair by name is sure. Any other is made by value, one to one:

    total = sum(x) / 3;        answer = x.sum() / 3
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pyport.parity.compare.endings import Holding, PortEnding, ReferenceEnding, members
from pyport.parity.compare.forms import Named, closest
from pyport.parity.compare.measure import Difference, Leeway, is_distinctive, measure
from pyport.parity.compare.outcome import Options
from pyport.parity.compare.weights import Weights
from pyport.parity.source import builtins
from pyport.parity.source.flow import is_literal
from pyport.parity.values import Opaque, is_numeric, is_sparse, size_of, stacked

IN_PIECES = "held as separate rows or columns"
INSIDE = "held as a row, column or element of a larger array"

_MOST_PIECES = 16
"""A port may keep a few columns of a table under names of their own, or a few numbers in one small array."""


@dataclass(frozen=True)
class Pair:
    """`holdings` has one value of the port's, or one for each piece. The first is the furthest off."""

    holdings: tuple[Holding, ...]
    difference: Difference
    is_by_value: bool = True


class Pairs:
    """`variables` are the reference's by path, and `found` has the pair of each that has one."""

    def __init__(self, reference: ReferenceEnding, port: PortEnding, options: Options) -> None:
        self.reference, self.port, self.options = reference, port, options
        self.variables = {
            path: Named(path, value, reference.last_writer(path))
            for name, whole in reference.variables.items()
            for path, value in members(name, whole)
        }
        self.namesakes = {path: held for path in self.variables if (held := self._namesake(path))}
        self._claimed_by_name = set(self.namesakes.values())
        self.found = {
            path: Pair((held,), self.difference(self.variables[path], held), is_by_value=False)
            for path, held in self.namesakes.items()
        }
        self.taken = {pair.holdings[0] for pair in self.found.values() if pair.difference.is_near}

    def _namesake(self, path: str) -> Holding | None:
        wanted = self.options.port_path(path)
        found = self.port.namesake(wanted, self.variables.keys())
        if found is None and wanted != path:
            # The user may name any value, a function's local among them.
            found = next((each for each in self.port.holdings if each.path == wanted), None)
        # A function or a figure of that name is another thing, but a method that was never called is the mistake.
        if found and isinstance(found.value, Opaque) and not self.port.last_writer(found):
            return None
        if found and found.path != wanted and self._is_another_variable(found, self.variables[path]):
            return None
        # A slice has no positions until it is used.
        is_slice = found is not None and isinstance(found.value, Opaque) and found.value.kind == "slice"
        return None if is_slice and self.reference.flow.is_subscript(self.reference.scope, path) else found

    def _is_another_variable(self, held: Holding, theirs: Named) -> bool:
        """`M` is no spelling of `m` where it has another size, and the value of a variable that the port lacks."""
        if held.size == size_of(theirs.value) or not is_distinctive(held.value):
            return False
        alike = (other for other in self.variables.values() if size_of(other.value) == held.size)
        lacking = (other for other in alike if self.port.namesake(other.path, self.variables.keys()) is None)
        return any(measure(other.value, held.value).agrees for other in lacking)

    def difference(self, theirs: Named, held: Holding) -> Difference:
        return closest(
            theirs,
            held.value,
            self.reference,
            self.options.rtol,
            is_namesake=self.namesakes.get(theirs.path) is held,
            is_subscript=self.port.subscripts_with(held),
        )

    def pair_by_value(self, paths: list[str]) -> None:
        """The last results choose first, since the port may lack the others."""
        waiting = [self.variables[path] for path in paths if path not in self.found or self._is_out_of_date(path)]
        waiting.sort(key=self._is_read_later)
        paired: set[str] = set()
        for find in (self._equal, self._in_another_size, self._inside, self._in_pieces):
            for theirs in [each for each in waiting if each.path not in paired]:
                if pair := find(theirs):
                    if namesake := self.namesakes.get(theirs.path):
                        self.taken.add(namesake)
                    self.found[theirs.path] = pair
                    self.taken.update(pair.holdings)
                    paired.add(theirs.path)

    def _is_read_later(self, theirs: Named) -> bool:
        readers = self.reference.flow.readers.get(theirs.site, ()) if theirs.site else ()
        return any(reader.kind == "assign" for reader, _, _ in readers)

    def _is_out_of_date(self, path: str) -> bool:
        """After `x = x / 2`, the port's `x` may still be the first one, and the half have a name of its own."""
        pair = self.found[path]
        if pair.difference.is_near or path in self.options.rename or self.options.strict:
            return False
        return any(measure(value, pair.holdings[0].value).agrees for value in self.reference.earlier_values(path))

    def _equal(self, theirs: Named) -> Pair | None:
        # NumPy's factors, half a spectrum and a mask have other numbers.
        has_other_forms = theirs.site and theirs.site.calls & (builtins.DECOMPOSITIONS | {"fft", "find"})
        likely = self.port.holdings if has_other_forms else self.weights.that_may_be_near(theirs.value)
        return self._nearest(theirs, (each for each in self._candidates(theirs, likely) if _has_its_size(each, theirs)))

    @cached_property
    def weights(self) -> Weights[Holding]:
        return Weights((each, each.value) for each in self.port.holdings)

    @cached_property
    def _weights_of_pieces(self) -> Weights[Holding]:
        return Weights((each, piece) for each in self.port.holdings for piece in _pieces(stacked(each.value)))

    def _in_another_size(self, theirs: Named) -> Pair | None:
        """All passes of a loop, a mask, or NumPy's factors."""
        site = theirs.site
        if not site or not (site.loops or site.calls & (builtins.DECOMPOSITIONS | {"find"})):
            return None
        others = (each for each in self.port.holdings if each not in self.taken and not _has_its_size(each, theirs))
        return self._nearest(theirs, self._candidates(theirs, others))

    def _nearest(self, theirs: Named, holdings: Iterator[Holding]) -> Pair | None:
        pairs = (Pair((each,), self.difference(theirs, each)) for each in holdings if each not in self.taken)
        near = [pair for pair in pairs if pair.difference.is_near]
        return min(near, key=self._doubtfulness, default=None)

    def _doubtfulness(self, pair: Pair) -> tuple[bool, bool, bool, float]:
        difference = pair.difference
        return not difference.agrees, bool(difference.form.name), not pair.holdings[0].is_bound, difference.error

    def _candidates(self, theirs: Named, among: Iterable[Holding]) -> Iterator[Holding]:
        """A number that the port only states proves nothing about one that the reference computes."""
        is_stated = theirs.site is None or is_literal(theirs.site)
        claimed = set() if is_distinctive(theirs.value) else self._claimed_by_name
        namesake = self.namesakes.get(theirs.path)
        for holding in among:
            writer = self.port.last_writer(holding)
            # An update that stayed inside a function never reached the variable that it was for.
            if namesake and holding.scope != namesake.scope:
                continue
            if holding in claimed or (writer and writer.kind == "loop"):
                continue
            if is_stated or holding.size > 1 or not (writer and is_literal(writer)):
                yield holding

    def _inside(self, theirs: Named) -> Pair | None:
        """`peak = max(x)` is always somewhere in `x`, so only a plain element may be found in a paired array."""
        if not is_numeric(theirs.value) or not is_distinctive(theirs.value):
            return None
        is_element = theirs.site is not None and "copies" in theirs.site.flags
        if not (likely := self._weights_of_pieces.that_may_be_near(theirs.value)):
            return None
        whole_partners = {pair.holdings[0] for pair in self.found.values() if pair.difference.container != INSIDE}
        for holding in self._candidates(theirs, likely):
            if holding in whole_partners and not is_element:
                continue
            for piece in _pieces(stacked(holding.value)):
                if piece.size == theirs.value.size and (difference := self._of_piece(theirs.value, piece)).is_near:
                    return Pair((holding,), replace(difference, container=INSIDE))
        return None

    def _in_pieces(self, theirs: Named) -> Pair | None:
        if not is_numeric(theirs.value) or not is_distinctive(theirs.value):
            return None
        core = np.squeeze(theirs.value)
        for pieces in (core, np.moveaxis(core, -1, 0)) if core.ndim else ():
            if len(pieces) > _MOST_PIECES:
                continue
            found = [partner for piece in pieces if (partner := self._holding_of(piece, theirs))]
            # If each piece answers for another variable, the port has not put them together.
            if len(found) == len(pieces) > 0 and not all(holding in self._whole_partners for holding, _ in found):
                found.sort(key=lambda each: (each[1].agrees, -each[1].error))
                return Pair(tuple(holding for holding, _ in found), replace(found[0][1], container=IN_PIECES))
        return None

    @property
    def _whole_partners(self) -> set[Holding]:
        whole = (pair for pair in self.found.values() if pair.difference.container not in (INSIDE, IN_PIECES))
        return {pair.holdings[0] for pair in whole}

    def _holding_of(self, piece: np.ndarray, theirs: Named) -> tuple[Holding, Difference] | None:
        for holding in self._candidates(theirs, self.weights.that_may_be_near(piece)):
            if holding.size == piece.size and (difference := self._of_piece(piece, holding.value)).is_near:
                return holding, difference
        return None

    def _of_piece(self, theirs: Any, ours: Any) -> Difference:
        return measure(theirs, ours, Leeway(rtol=self.options.rtol))


def _has_its_size(holding: Holding, theirs: Named) -> bool:
    return is_sparse(theirs.value) or is_sparse(holding.value) or holding.size == size_of(theirs.value)


def _pieces(held: Any) -> Iterator[np.ndarray]:
    """The rows and the columns of an array that has few."""
    core = np.squeeze(held) if is_numeric(held) else np.zeros(())
    for pieces in (core, np.moveaxis(core, -1, 0)) if core.ndim else ():
        if len(pieces) <= _MOST_PIECES:
            yield from pieces
