"""The values that the port ends with and that equal nothing of the reference's.

Most are its own temporaries. But one may be a wrong value under another name:

    P = C ./ sum(C, 2);  total = sum(P(:));        trans = C / C.sum(axis=0);  total = trans.sum()    # 3 either way
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from pyport.parity.compare.endings import Holding, members
from pyport.parity.compare.forms import FROM_ZERO, Named, is_laid_out_otherwise
from pyport.parity.compare.measure import AS_IT_IS, Leeway, are_integers, is_distinctive, measure
from pyport.parity.compare.outcome import Outcome
from pyport.parity.compare.pairs import Pairs
from pyport.parity.compare.weights import Weights
from pyport.parity.source import builtins
from pyport.parity.source.flow import is_literal
from pyport.parity.source.model import Site, overlaps, root_name, spelling
from pyport.parity.values import NEAR, Opaque, is_numeric, numbers_in, plain, size_of, stacked

_SHOWN_ALIKE = 0.1
"""A value this close may be shown as it is, with too few digits to give it away."""

_FINDING = {"flatnonzero", "nonzero", "where", "argwhere"}
_COPYING = {"array", "asarray", "copy", "to_numpy", "tolist", "list", "ravel", "flatten", "reshape", "astype", "Series"}


class Leftovers:
    """`agreeing` are the results that agree, of every kind."""

    def __init__(self, pairs: Pairs, agreeing: Sequence[Outcome]) -> None:
        self.pairs, self.reference, self.port = pairs, pairs.reference, pairs.port
        self.agreeing = [each for each in agreeing if each.site and each.port_site]
        self._alike_by_kind: dict[object, list[Holding]] = {}

    @cached_property
    def writers(self) -> dict[Holding, Site]:
        """Each leftover, with the statement that last wrote it."""
        spoken_for = self.pairs.taken | set(self.pairs.namesakes.values())
        containers = {(each.scope, each.path.partition("[")[0]) for each in spoken_for}
        wholes = {(each.scope, each.path) for each in self.pairs.taken}
        found = {}
        for holding in (*self.port.holdings, *self.port.passing_values):
            site = self.port.last_writer(holding)
            if site is None or site.kind == "loop" or site in self.port.clock_readings or not _is_data(holding, site):
                continue
            # A data frame may answer as a whole, and its columns with it.
            if (holding.scope, holding.path) in containers or (holding.scope, root_name(holding.path)) in wholes:
                continue
            if not self._is_in_the_reference(holding) or self._is_computed_twice(holding, site):
                found[holding] = site
        return found

    def _is_in_the_reference(self, holding: Holding) -> bool:
        """Whether the reference ends with the value, or had it after some statement."""
        forms = (AS_IT_IS, FROM_ZERO) if self.port.subscripts_with(holding) else (AS_IT_IS,)
        site = self.port.last_writer(holding)
        # What the reference writes into an array explains a temporary of the port's, but no last result.
        is_last = site is not None and not site.loops and site not in self._needed
        found = (self._reference_values[at] for at in self._reference_weights.that_may_be_near(holding.value))
        likely = (value for value, is_part in found if not (is_part and is_last))
        return any(
            measure(value, holding.value, Leeway(forms)).is_near or is_laid_out_otherwise(value, holding.value, NEAR)
            for value in likely
            if size_of(value) == holding.size
        )

    def _is_stated_by_both(self, holding: Holding) -> bool:
        """The port may arrange the reference's data in its own way, as a dict of points for two vectors."""
        if holding.size < 2 or not is_literal(self.writers[holding]):
            return False
        numbers = numbers_in(holding.value)
        return bool(numbers.size) and bool(np.isin(numbers, self._stated_numbers).all())

    @cached_property
    def _stated_numbers(self) -> np.ndarray:
        stated = (each for each in self.pairs.variables.values() if each.site and is_literal(each.site))
        return numbers_in([each.value for each in stated])

    @cached_property
    def _reference_values(self) -> list[tuple[Any, bool]]:
        """Each with whether it was only written into a part of an array."""
        trace = self.reference.trace
        last = ((trace.sites[site], steps[-1].value) for site, steps in trace.steps.items())
        wholes = [(value, False) for value in self.reference.variables.values()]
        wholes += [(plain(value), "part" in site.flags) for site, value in last if site.kind == "assign"]
        return [(value, is_part) for whole, is_part in wholes for _, value in members("", whole)]

    @cached_property
    def _reference_weights(self) -> Weights[int]:
        return Weights(enumerate(value for value, _ in self._reference_values))

    def _taken_like(self, holding: Holding) -> list[Holding]:
        """The partners of the reference's variables that may equal another value of the port's."""
        likely = (each for each in self.pairs.weights.that_may_be_near(holding.value) if each in self.pairs.taken)
        return [each for each in likely if (each.scope, each.size) == (holding.scope, holding.size)]

    def in_place_of(self, theirs: Named) -> list[Holding]:
        """Those that may be the port's version of a variable which has no partner."""
        if stale := self._stale_versions(theirs):
            return stale
        if self.is_held_in_passing(theirs):
            return []
        alike = self._alike(theirs.value)
        if theirs.site is None or is_literal(theirs.site):
            # What the port computes on its way to a right result stands for no constant.
            alike = [each for each in alike if is_literal(self.writers[each]) or each in self.last_results]
            return alike if size_of(theirs.value) > 1 else self._with_the_same_end(theirs, alike)
        # Nor does an unused constant, or the data, stand for a computation.
        alike = [each for each in alike if each not in self._mere_data]
        repeats = [each for each in self.repeats if each.size == size_of(theirs.value)]
        if self._serves_only_its_pass(theirs.site):
            return [each for each in alike if self.writers[each].loops or each in self.port.passing_values]
        if self._is_a_length(theirs):
            alike = [each for each in alike if "." not in each.path and are_integers(numbers_in(each.value))]
        if size_of(theirs.value) > 1:
            others = alike or self._with_the_same_end(theirs, repeats) or self._of_another_length(theirs)
            return others or self._made_the_same_way(theirs.site)
        return self._with_the_same_end(theirs, [*alike, *repeats]) or self._of_another_length(theirs)

    def _alike(self, value: Any) -> list[Holding]:
        """Kept by kind and shape, since after a mistake in a long script each later variable asks."""
        kind = type(value), value.shape if is_numeric(value) else size_of(value)
        if kind not in self._alike_by_kind:
            self._alike_by_kind[kind] = [holding for holding in self.writers if _is_alike(value, holding)]
        return self._alike_by_kind[kind]

    @cached_property
    def _mere_data(self) -> set[Holding]:
        return {each for each in self.writers if self._is_unused_constant(each) or self._is_stated_by_both(each)}

    def _serves_only_its_pass(self, site: Site) -> bool:
        """A loop's temporary. The port's version of it is in a loop or a function too."""
        readers = [reader for reader, _, _ in self.reference.flow.readers.get(site, ())]
        is_read_in_its_pass = all(reader.id > site.id and set(site.loops) <= set(reader.loops) for reader in readers)
        return bool(site.loops and readers) and "part" not in site.flags and is_read_in_its_pass

    def _is_a_length(self, theirs: Named) -> bool:
        """A whole number up to which a loop counts."""
        readers = self.reference.flow.readers.get(theirs.site, ()) if theirs.site else ()
        is_whole = is_numeric(theirs.value) and theirs.value.size == 1 and are_integers(theirs.value)
        return is_whole and any(reader.kind == "loop" for reader, _, _ in readers)

    def leads_to_its_showing(self, holding: Holding, theirs: Named) -> bool:
        """Whether the port computes, from quite another value, what it prints, draws or saves for this variable."""
        if measure(theirs.value, holding.value).error < _SHOWN_ALIKE:
            return False
        readers = {reader for reader, _, _ in self.reference.flow.readers.get(theirs.site, ())} if theirs.site else ()
        showing = (each.port_site for each in self.agreeing if each.kind != "variable" and each.site in readers)
        return self.port.last_writer(holding) in self.port.flow.upstream(filter(None, showing))

    def _with_the_same_end(self, theirs: Named, holdings: list[Holding]) -> list[Holding]:
        """Where the size says little: those that lead to the same result as the variable, or to none."""
        feeding = self._feeding_the_same(theirs.site) if holdings else set()
        writers = ((each, self.port.last_writer(each)) for each in holdings)
        return [each for each, site in writers if site in feeding or site not in self._needed]

    @cached_property
    def repeats(self) -> list[Holding]:
        """Second copies of values that answer for the reference's already, as a slip such as `min` for `max` makes."""
        found = []
        for holding in self.port.holdings:
            site = self.port.last_writer(holding)
            if holding in self.pairs.taken or holding in self.pairs.namesakes.values() or not is_numeric(holding.value):
                continue
            # A result is often taken out of the object that a function returns.
            if site is None or (site.calls and (site.variable != holding.path or "." in holding.path)):
                continue
            is_a_temporary = bool(site.loops) and not (site.variable in site.reads and holding.size == 1)
            if site.kind == "loop" or is_a_temporary or is_literal(site) or "blank" in site.flags:
                continue
            alike = self._taken_like(holding)
            if _is_data(holding, site) and any(measure(each.value, holding.value).agrees for each in alike):
                found.append(holding)
        return found

    @property
    def unused_repeats(self) -> list[Holding]:
        return [each for each in self.repeats if self.port.last_writer(each) not in self._needed]

    def is_held_in_passing(self, theirs: Named) -> bool:
        """Whether one of the port's functions had the value."""
        alike = (each for each in self.port.passing_values if each.size == size_of(theirs.value))
        return is_distinctive(theirs.value) and any(self.pairs.difference(theirs, each).is_near for each in alike)

    def _of_another_length(self, theirs: Named) -> list[Holding]:
        """Values that lead to the same result, as a `full` convolution for a `same`, or a mean over every axis."""
        if not is_numeric(theirs.value) or theirs.site is None or is_literal(theirs.site):
            return []
        alike = [each for each in self.writers if is_numeric(each.value) and self._may_be_misshapen(each, theirs)]
        feeding = self._feeding_the_same(theirs.site) if alike else set()
        return [each for each in alike if self.writers[each] in feeding and not is_literal(self.writers[each])]

    def _may_be_misshapen(self, holding: Holding, theirs: Named) -> bool:
        assert theirs.site
        calls, size = self.writers[holding].calls, theirs.value.size
        if self.reference.flow.is_subscript(self.reference.scope, theirs.path):
            # The port may pick those elements with a mask or a slice.
            return "find" in theirs.site.calls and size > 1 and bool(calls & _FINDING) and are_integers(holding.value)
        if calls & theirs.site.calls & builtins.SUMMING:
            return True
        # A column less a row is broadcast to a square.
        return size > 1 and (np.squeeze(holding.value).ndim == np.squeeze(theirs.value).ndim or holding.size == size**2)

    def _made_the_same_way(self, site: Site) -> list[Holding]:
        """Last results of any size that come from a function of the same name, as a mean along the other axis does."""
        return [each for each in self.last_results if self.writers[each].calls & site.calls - _COPYING]

    @cached_property
    def last_results(self) -> list[Holding]:
        """The dead ends that the port computes, and keeps under a name of the script's."""
        return [each for each in self.computed_ends if each not in self.port.passing_values]

    @cached_property
    def computed_ends(self) -> list[Holding]:
        return [each for each in self.dead_ends if not is_literal(self.writers[each])]

    def has_unknown_pieces(self, holding: Holding) -> bool:
        """Whether an array, of which one piece answers for a variable, has others that the reference has nowhere."""
        core = np.squeeze(stacked(holding.value))
        ways = (core, np.moveaxis(core, -1, 0))
        return not any(all(self._is_in_the_reference(replace(holding, value=piece)) for piece in way) for way in ways)

    def _stale_versions(self, theirs: Named) -> list[Holding]:
        """Where the reference updates a variable, the port may have lost the update."""
        earlier = self.reference.earlier_values(theirs.path)
        free = (each for each in self.port.holdings if each.is_bound and each not in self.pairs.taken)
        alike = (each for each in free if each.size == size_of(theirs.value)) if earlier else ()
        # A single number may be equal by chance, as the 0 that a sum starts from is.
        alike = (each for each in alike if each.size > 1 or is_distinctive(each.value))
        return [each for each in alike if any(measure(value, each.value).is_near for value in earlier)]

    def _is_computed_twice(self, holding: Holding, site: Site) -> bool:
        """Whether the port computes an array anew that it has already, as a sort in the wrong direction may."""
        if holding in self.pairs.taken or holding.size < 2 or not site.calls or site.loops:
            return False
        if self.port.flow.called_by(site) or "blank" in site.flags or site.calls & _COPYING:
            return False
        return any(measure(each.value, holding.value).is_near for each in self._taken_like(holding))

    def _is_unused_constant(self, holding: Holding) -> bool:
        site = self.writers[holding]
        return is_literal(site) and not self.port.flow.readers.get(site)

    def _feeding_the_same(self, site: Site | None) -> set[Site]:
        """The port's statements behind the nearest results that a statement of the reference leads to."""
        return {each for theirs, ours in self._unpaired_behind_each_result if site in theirs for each in ours}

    @cached_property
    def _unpaired_behind_each_result(self) -> list[tuple[set[Site], set[Site]]]:
        theirs = {each.site for each in self.agreeing if each.site and "part" not in each.site.flags}
        ours = {each.port_site for each in self.agreeing if each.port_site and "part" not in each.port_site.flags}
        return [
            (self.reference.flow.upstream([each.site], theirs), self.port.flow.upstream([each.port_site], ours))
            for each in self.agreeing
            if each.site and each.port_site
        ]

    @cached_property
    def dead_ends(self) -> list[Holding]:
        """Those from which no agreeing result follows: the port's own last results."""
        ends = (holding for holding, site in self.writers.items() if site not in self._needed)
        return [holding for holding in ends if not self._is_in_the_reference(holding)]

    @cached_property
    def _needed(self) -> set[Site]:
        return self.port.flow.needed_by(each.port_site for each in self.agreeing if each.port_site)

    def under_its_last_name(self, theirs: Named) -> Holding | None:
        """A field with other numbers, whose key is the variable's own name: `summary["load"]` for `load`."""
        key = spelling(theirs.path.rpartition(".")[2])
        fields = (each for each in self.port.holdings if "." in each.path and each.size == size_of(theirs.value))
        alike = [each for each in fields if spelling(each.path.rpartition(".")[2]) == key and is_numeric(each.value)]
        # Several of the reference's structs may have that field.
        sharing = [each for each in self.pairs.variables.values() if spelling(each.path.rpartition(".")[2]) == key]
        if any(self.pairs.difference(theirs, each).is_near for each in alike):
            return None
        if any(is_laid_out_otherwise(theirs.value, each.value, NEAR) for each in alike):
            return None
        others = (each for each in alike if not any(self.pairs.difference(one, each).is_near for one in sharing))
        return next((each for each in others if self.port.last_writer(each)), None)

    def named(self, path: str) -> Holding | None:
        alike = (each for each in self.writers if overlaps(each.path, path))
        return next((each for each in alike if each not in self.port.passing_values), None)


def _is_data(holding: Holding, writer: Site) -> bool:
    """A struct's fields are holdings of their own, and a list's items are seen with the list."""
    is_a_librarys = "._" in holding.path and writer.variable != holding.path
    if isinstance(holding.value, (Opaque, dict)) or "[" in holding.path or is_a_librarys:
        return False
    return not isinstance(holding.value, list) or not any(isinstance(each, Opaque) for each in holding.value)


def _is_alike(value: Any, holding: Holding) -> bool:
    if isinstance(value, str) != isinstance(holding.value, str):
        return False
    if is_numeric(value) and isinstance(holding.value, list) and not numbers_in(holding.value).size:
        return False
    size = size_of(value)
    if holding.size == size:
        return True
    if not is_numeric(value) or min(size, holding.size) < 2:
        return False
    # A range or a slice that leaves out its end is one row or column short.
    return abs(holding.size - size) in {size // length for length in value.shape if length > 1}
