"""The doubts about a pair that only its value makes. The port's real answer may be another of its values:

y = cumsum(x);        sums = np.cumsum(x);  answer = sums[1:]
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import combinations

from pyport.parity.compare.endings import Holding
from pyport.parity.compare.forms import Named
from pyport.parity.compare.leftovers import Leftovers
from pyport.parity.compare.measure import is_distinctive, measure
from pyport.parity.compare.outcome import Outcome
from pyport.parity.compare.pairs import INSIDE
from pyport.parity.compare.shown import Shown
from pyport.parity.result import Setting
from pyport.parity.source.flow import is_literal
from pyport.parity.source.model import Site, root_name, spelling
from pyport.parity.values import is_numeric, size_of


class PairsByValue:
    """`paired` has the outcome of each variable that has a partner."""

    def __init__(
        self,
        leftovers: Leftovers,
        paired: Mapping[str, Outcome],
        is_intermediate: Callable[[Named], bool],
        shown: Shown,
    ) -> None:
        self.leftovers, self.pairs, self.port = leftovers, leftovers.pairs, leftovers.port
        self.paired, self.is_intermediate, self.shown = paired, is_intermediate, shown

    def doubts_of(self, theirs: Named, outcome: Outcome) -> Iterator[Outcome]:
        path, held = theirs.path, outcome.port_name
        if outcome.rule != "rows-or-columns":
            outcome = replace(outcome, setting=Setting("map", f"{path}={held}"))
        if other := self._with_its_name(theirs):
            reason = f"`{path}` equals the port's `{held}`, but the port's own `{other.path}` is something else."
            yield replace(outcome, rule="name-means-another", reason=reason)
        if later := self._goes_on(theirs, outcome):
            reason = f"`{path}` equals the port's `{held}`, but the port goes on to another, `{later.path}`."
            yield replace(outcome, rule="port-goes-on", reason=reason)
        if self._is_one_of_many(theirs):
            reason = f"`{path}` is only one part of the port's `{held}`, and the port does not pick it out."
            yield replace(outcome, rule="port-goes-on", reason=reason, setting=None, port_name="")
        if crossed := self._crossed.get(path):
            reason = (
                f"`{path}` equals the port's `{held}`, and `{crossed.name}` its `{crossed.port_name}`, but the port "
                "makes them in the other order."
            )
            yield replace(outcome, rule="crossed-order", reason=reason)

    def _is_one_of_many(self, theirs: Named) -> bool:
        """A maximum is somewhere among the values that it is taken of, though the port may never take it."""
        pair = self.pairs.found[theirs.path]
        if pair.difference.container != INSIDE or self.is_intermediate(theirs) or self.shown.has(theirs.value):
            return False
        is_element = theirs.site is not None and "copies" in theirs.site.flags
        if is_element:
            return self.shown.has_other_under(theirs.path, theirs.value)
        return self.leftovers.has_unknown_pieces(pair.holdings[0])

    def _with_its_name(self, theirs: Named) -> Holding | None:
        """A variable of the same name in a function, or an array in place of the struct that the port was to have."""
        if self.is_intermediate(theirs):
            return None
        if namesake := self.pairs.namesakes.get(theirs.path):
            # Under a name that nothing reads, the last update may have been lost to a typo.
            writer = self.port.last_writer(self.pairs.found[theirs.path].holdings[0])
            return None if writer and self.port.flow.readers.get(writer) else namesake
        names = {spelling(theirs.path), spelling(root_name(theirs.path))}
        for holding in self.port.holdings:
            if spelling(holding.path) in names and is_numeric(holding.value):
                if holding.size > size_of(theirs.value) and not holding.is_bound:
                    continue
                if not measure(theirs.value, holding.value).is_near:
                    return holding
        return self.leftovers.under_its_last_name(theirs)

    def _goes_on(self, theirs: Named, outcome: Outcome) -> Holding | None:
        """A last value of the port's that may be its real answer."""
        if theirs.site is None or is_literal(theirs.site) or outcome.port_site is None:
            return None
        is_last = not self.is_intermediate(theirs)
        if returned := self._returned_instead(theirs, outcome.port_site):
            return returned
        if is_last and (outcome.rule == "rows-or-columns" or not is_distinctive(theirs.value)):
            # Such a partner is easily found by chance, so even a value that the reference has may be the real one.
            repeats = (each for each in self.leftovers.unused_repeats if each.size == size_of(theirs.value))
            if repeat := next((each for each in repeats if not measure(theirs.value, each.value).is_near), None):
                return repeat
        for holding in self.leftovers.computed_ends:
            is_alike = holding.size == size_of(theirs.value)
            is_made_from_it = outcome.port_site in self.port.flow.made_from(self.leftovers.writers[holding])
            if (is_alike or is_made_from_it) if is_last else (is_alike and is_made_from_it):
                return holding
        return None

    def _returned_instead(self, theirs: Named, writer: Site) -> Holding | None:
        """The partner is a function's local, and the caller got another value of its size."""
        for holding in self.port.holdings:
            site = self.port.last_writer(holding)
            if site and holding.size == size_of(theirs.value) and writer.scope in self.port.flow.called_by(site):
                is_other = is_numeric(holding.value) and not measure(theirs.value, holding.value).is_near
                if is_other and holding not in self.pairs.taken:
                    return holding
        return None

    @cached_property
    def _crossed(self) -> dict[str, Outcome]:
        """Of last results that only their values pair, each with one that the port makes on its other side."""
        last = [
            each
            for each in self.paired.values()
            if each.is_by_value and each.site and each.port_site and not is_literal(each.site)
            if not self.is_intermediate(self.pairs.variables[each.name])
        ]
        their_places = {path: at for at, path in enumerate(self.pairs.variables)}
        our_places = {holding.path: at for at, holding in enumerate(self.port.holdings)}

        def order(one: Outcome) -> tuple[tuple[int, int], tuple[int, int]]:
            assert one.site and one.port_site
            return (one.site.id, their_places[one.name]), (one.port_site.id, our_places[one.port_name])

        crossed: dict[str, Outcome] = {}
        for one, other in combinations(sorted(last, key=order), 2):
            values = [self.pairs.variables[each.name].value for each in (one, other)]
            is_alike = size_of(values[0]) == size_of(values[1]) and not measure(*values).is_near
            if is_alike and order(one)[1] > order(other)[1]:
                crossed |= {one.name: other, other.name: one}
        return crossed
