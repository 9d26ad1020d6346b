"""Account for each of a script's final variables, and for each value that only the port ends with.

A variable is an *intermediate* if a result that agrees follows from it. The port may lack one:

    sq = x .^ 2;  s = sum(sq);        s = np.sum(x**2)

But that `s` agrees does not show the port's `sq` to be right, if it has one. So one that differs is a doubt.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from pyport.parity.compare.by_value import PairsByValue
from pyport.parity.compare.endings import Holding, PortEnding, ReferenceEnding
from pyport.parity.compare.forms import (
    FROM_ZERO,
    Named,
    as_further_key,
    further_key,
    has_lost_its_order,
    is_laid_out_otherwise,
    may_be_a_count,
    rule_of_form,
    with_form_in_doubt,
)
from pyport.parity.compare.leftovers import Leftovers
from pyport.parity.compare.measure import (
    CLOCK,
    Difference,
    Leeway,
    are_integers,
    is_distinctive,
    measure,
    permuted_forms,
)
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.compare.pairs import IN_PIECES, INSIDE, Pair, Pairs
from pyport.parity.compare.shown import Shown
from pyport.parity.source import builtins
from pyport.parity.source.flow import is_literal
from pyport.parity.source.model import Site, overlaps, root_name
from pyport.parity.values import NEAR, Opaque, is_numeric, numbers_in, plain

COUNTER = "a loop's counter"

_HIDDEN_BY_A_PRINT = 1e-3
"""Prints commonly show four digits."""

_MOST_OTHERS = 12
"""Of the values that may stand in a variable's place, one is named. So many are measured to choose it."""

_MERE_COUNTERS = {"i", "j", "k", "ii", "jj", "kk", "it", "itr", "iter", "iteration", "idx", "step", "epoch"}
_HANDLES = ("graphics handle", "file id")
_REPACKING = {"diag", "double", "full", "squeeze"}


class Variables:
    def __init__(self, reference: ReferenceEnding, port: PortEnding, options: Options, shown: Shown) -> None:
        self.reference, self.port, self.options, self.shown = reference, port, options, shown
        self.flow, self.pairs = reference.flow, Pairs(reference, port, options)
        self.no_results = {
            path: outcome for path, theirs in self.pairs.variables.items() if (outcome := self._as_no_result(theirs))
        }
        self.pairs.pair_by_value([path for path in self.pairs.variables if path not in self.no_results])
        self.paired = {
            path: self._of_pair(self.pairs.variables[path], pair)
            for path, pair in self.pairs.found.items()
            if path not in self.no_results
        }
        self.agreeing = [each for each in (*self.paired.values(), *shown.outcomes) if each.status == "agrees"]
        self.leftovers = Leftovers(self.pairs, self.agreeing)
        self.by_value = PairsByValue(self.leftovers, self.paired, self._is_intermediate, shown)

    def compare(self) -> list[Outcome]:
        return [*map(self._outcome, self.pairs.variables.values()), *self._with_further_keys()]

    def _with_further_keys(self) -> Iterator[Outcome]:
        """A struct's fields are compared one by one, which does not show those that only the port has."""
        for name, whole in self.reference.variables.items():
            site = self.reference.last_writer(name) if isinstance(whole, dict) and whole else None
            if site is None or self.options.ignores(name):
                continue
            partners = (each for path, each in self.paired.items() if root_name(path) == name)
            owners = {root_name(each.port_name) for each in partners if each.status == "agrees"}
            keys = (further_key(whole, held.value) for held in self.port.holdings if held.path in owners)
            if (key := next(filter(None, keys), "")) and self.flow.has_computed_keys(site):
                yield as_further_key(Outcome("variable", name, "same-name", site), key)

    def _outcome(self, theirs: Named) -> Outcome:
        if theirs.path in self.no_results:
            return self._as_place_found_otherwise(theirs) or self.no_results[theirs.path]
        outcome = self.paired.get(theirs.path)
        if outcome is None:
            return self._of_unpaired(theirs)
        if outcome.status == "differs":
            return self._of_differing(theirs, outcome)
        held = self.pairs.found[theirs.path].holdings[0]
        if has_lost_its_order(theirs.value, held.value) and not self._is_intermediate(theirs):
            return replace(
                outcome, rule="crossed-order", reason=f"The port has a set, without the order of `{theirs.path}`."
            )
        if (doubt := with_form_in_doubt(outcome, self.options)) and not self._is_intermediate(theirs):
            return doubt
        return next(self.by_value.doubts_of(theirs, outcome), outcome) if outcome.is_by_value else outcome

    def _as_no_result(self, theirs: Named) -> Outcome | None:
        path, value, site = theirs
        if self.options.ignores(path):
            return Outcome("variable", path, "ignored", site, reason="ignored")
        if (isinstance(value, Opaque) and value == CLOCK) or site in self.reference.unmeasured_clock_readings:
            if site and self.flow.computes_with_the_date(site):
                return Outcome(
                    "variable", path, "cannot-be-compared", site, reason=f"`{path}` depends on today's date."
                )
            return Outcome("variable", path, "clock-reading", site, reason="a clock reading")
        if doubt := self._as_last_pass(theirs):
            return doubt
        if reason := self._as_bookkeeping(theirs):
            return Outcome("variable", path, "bookkeeping", site, reason=reason)
        if not isinstance(value, Opaque):
            return None
        if site and self.flow.readers.get(site):
            return Outcome("variable", path, "bookkeeping", site, reason=f"a {value.kind} that the script uses")
        return Outcome("variable", path, "cannot-be-compared", site, reason=f"`{path}` is a {value.kind}.")

    def _as_last_pass(self, theirs: Named) -> Outcome | None:
        """The counter of a loop that is left early says where that was, and may be the answer."""
        path, value, site = theirs
        if site is None or not is_numeric(value) or not self.flow.may_be_left_early(site):
            return None
        writers = ((each, self.port.last_writer(each)) for each in self.port.holdings if each.size == 1)
        counters = {each: loop for each, loop in writers if loop and self.port.flow.may_be_left_early(loop)}
        if (held := self.pairs.namesakes.get(path)) and (writer := self.port.last_writer(held)) and not counters:
            # The port may find that place without a loop, or lack the `break`.
            counters = {held: writer} if held.size == 1 else {}
        counters = {
            each: loop
            for each, loop in counters.items()
            if is_numeric(each.value) and are_integers(each.value) == are_integers(value)
        }
        # A counter that nothing reads is no position. One that is named for what it counts starts from 1.
        is_a_count = not self.flow.readers.get(site) and held in counters and path not in _MERE_COUNTERS
        leeway = Leeway() if is_a_count else Leeway().also(FROM_ZERO)
        if not counters or any(measure(value, each.value, leeway).agrees for each in counters):
            return None
        reason = f"The loop over `{path}` is left at another value in the port."
        if is_a_count and held and measure(value, held.value, Leeway((FROM_ZERO,))).agrees:
            reason = f"`{path}` ends one less in the port. That is wrong if it is meant to count the passes."
        return Outcome("variable", path, "loop-left-elsewhere", site, next(iter(counters.values())), reason=reason)

    def _as_place_found_otherwise(self, theirs: Named) -> Outcome | None:
        """The port may seek that place with no loop and under another name, and end with another whole number."""
        path, value, site = theirs
        if self.no_results[path].reason != COUNTER or not site or not self.flow.may_be_left_early(site):
            return None
        ends = (each for each in self.leftovers.last_results if each.size == 1 and is_numeric(each.value))
        for held in (each for each in ends if are_integers(each.value)):
            if not measure(value, held.value, Leeway().also(FROM_ZERO)).agrees:
                reason = f"The port has no loop that is left where that over `{path}` is, and ends with `{held.path}`."
                return Outcome(
                    "variable", path, "loop-left-elsewhere", site, self.port.last_writer(held), reason=reason
                )
        return None

    def _as_bookkeeping(self, theirs: Named) -> str:
        path, value, site = theirs
        trace = self.reference.trace
        if isinstance(value, Opaque) and value.kind in _HANDLES:
            return f"a {value.kind}"
        if root_name(path) in trace.inputs_used and site in self.flow.writers(self.reference.scope, path)[:1]:
            return "an input"
        if any(each.kind == "loop" and each.variable == path for each in ([site] if site else trace.sites)):
            return COUNTER
        if site and site.expression.text in builtins.BOOKKEEPING:
            return "the state of the session or of a figure"
        making = self.flow.behind(site) if site and site.expression.text == "fileparts" else ()
        if any(each.calls & builtins.FOLDERS for each in making):
            return "a part of a path on this machine"
        return ""

    def _of_pair(self, theirs: Named, pair: Pair) -> Outcome:
        holding, difference = pair.holdings[0], pair.difference
        if difference.fault == "opaque":
            rule = "bookkeeping"
        elif not difference.agrees:
            rule = "value-differs"
        elif difference.container in (INSIDE, IN_PIECES):
            rule = "rows-or-columns"
        else:
            rule = rule_of_form(difference) or ("same-value" if pair.is_by_value else "same-name")
        writer = self.port.last_writer(holding)
        outcome = Outcome("variable", theirs.path, rule, theirs.site, writer, difference, port_name=holding.path)
        return replace(outcome, is_by_value=pair.is_by_value, reason="it cannot be read" * (rule == "bookkeeping"))

    # What follows from a variable.

    @cached_property
    def _behind_agreeing_results(self) -> set[Site]:
        return self.flow.upstream(each.site for each in self.agreeing if each.site and not is_literal(each.site))

    def _readers(self, theirs: Named) -> list[Site]:
        """The statements that use a variable's values, and do more than update it. `numel(y)` only glances at it."""
        if theirs.site is None:
            return []
        writers = self.flow.writers(self.reference.scope, theirs.path)
        return [
            reader
            for reader, path, is_glance in self.flow.readers.get(theirs.site, ())
            if not is_glance and reader not in writers and self._may_read(path, theirs)
        ]

    def _may_read(self, path: str, theirs: Named) -> bool:
        # What is no field of an object is a method, which may read any.
        return overlaps(path, theirs.path) or not any(overlaps(path, each) for each in self.pairs.variables)

    def _is_intermediate(self, theirs: Named) -> bool:
        return any(reader in self._behind_agreeing_results for reader in self._readers(theirs))

    def _is_only_styling(self, theirs: Named) -> bool:
        """Text and constants that go into titles, legends and axis limits."""
        is_stated = isinstance(theirs.value, (str, list)) or (theirs.site is not None and is_literal(theirs.site))
        readers = self._readers(theirs)
        styles = all(each.kind == "plot" and each.variable not in builtins.DRAWS_DATA for each in readers)
        return is_stated and bool(readers) and styles

    def _is_chosen(self, theirs: Named) -> bool:
        return theirs.site is not None and bool(theirs.site.guards)

    # A variable whose partner differs.

    def _of_differing(self, theirs: Named, outcome: Outcome) -> Outcome:
        held, difference = self.pairs.found[theirs.path].holdings[0], outcome.difference
        assert difference
        if theirs.path in self.options.rename or self._is_spoiled(theirs, held):
            return outcome
        if self._is_only_styling(theirs) and not self.options.strict:
            if self._is_chosen(theirs):
                return replace(outcome, rule="intermediate-differs", reason=f"The label `{theirs.path}` differs.")
            return replace(outcome, rule="styling", reason="it only styles a figure")
        unsorted = replace(outcome, rule="eigenvalue-order", reason="in another order until they are sorted")
        if not self._is_intermediate(theirs):
            is_sorted_later = theirs.site is not None and theirs.site.statement in self.flow.sorted_later
            if is_sorted_later and self._is_in_another_order(theirs, held):
                return unsorted
            return self._as_position_or_count(theirs, held, outcome) or outcome
        if self._is_rounded_away(theirs, difference):
            return outcome
        if self.options.strict:
            if self._is_left_to_the_steps(theirs, held, difference):
                return replace(outcome, rule="step-by-step", reason="its steps are compared instead")
            return outcome
        if is_laid_out_otherwise(theirs.value, held.value):
            return replace(outcome, rule="intermediate-laid-out-otherwise", reason="the same numbers in another shape")
        if self._is_in_another_order(theirs, held):
            return unsorted
        if held in self.pairs.taken and self.port.has_held(held, theirs.value):
            return replace(outcome, rule="name-used-again", reason="the port had it, and uses its name for a later one")
        if outcome.port_site and outcome.port_site.kind == "loop" and not self.port.has_held(held, theirs.value):
            return replace(outcome, rule="name-used-again", reason="the port uses its name for a loop's counter")
        reason = f"`{theirs.path}` differs, though a result that follows from it agrees."
        return replace(outcome, rule="intermediate-differs", reason=reason)

    def _as_position_or_count(self, theirs: Named, held: Holding, outcome: Outcome) -> Outcome | None:
        if not may_be_a_count(theirs) or not self.flow.is_found_position(self.reference.scope, theirs.path):
            return None
        if not measure(theirs.value, held.value, Leeway((FROM_ZERO,))).agrees:
            return None
        reason = f"`{theirs.path}` is one less in the port. That is right for a position, and wrong for a count."
        return replace(outcome, rule="position-or-count", reason=reason)

    def _is_spoiled(self, theirs: Named, held: Holding) -> bool:
        """Whether the port had the value, and lost it by writing to another name for the same array."""
        earlier = self.port.as_assigned(held)
        return earlier is not None and measure(theirs.value, earlier).is_near

    def _is_rounded_away(self, theirs: Named, difference: Difference) -> bool:
        """A print says nothing of the digits that it leaves out."""
        is_close = difference.fault == "value" and difference.error < _HIDDEN_BY_A_PRINT
        return is_close and all(reader.kind == "print" for reader in self._readers(theirs))

    def _is_left_to_the_steps(self, theirs: Named, held: Holding, difference: Difference) -> bool:
        """The step of `c{k} = v` is only `v`, so where that went shows in nothing but the finished variable."""
        if self.port.record.permutations or is_laid_out_otherwise(theirs.value, held.value):
            return True
        return difference.fault != "value" and theirs.site is not None and "part" not in theirs.site.flags

    def _is_in_another_order(self, theirs: Named, held: Holding) -> bool:
        if not theirs.site or not self.flow.is_before_sorting(theirs.site):
            return False
        permuted = Leeway(permuted_forms(self.port.record.permutations), rtol=1e-9, one_scale=True)
        return measure(theirs.value, held.value, permuted).agrees

    # A variable that has no partner.

    def _of_unpaired(self, theirs: Named) -> Outcome:
        path = theirs.path
        lacking = Outcome("variable", path, "result-missing", theirs.site)
        lacking = replace(lacking, reason=f"The port has nothing that equals the reference's `{path}`.")
        if self._is_only_styling(theirs) and not self._is_chosen(theirs):
            return replace(lacking, rule="styling", reason="it only styles a figure")
        rule, reason = self._why_it_may_be_lacking(theirs)
        others = self.leftovers.in_place_of(theirs) or self._of_the_same_name(theirs)
        if rule == "shown-but-not-kept":
            others = [each for each in others if each not in self.port.passing_values]
            others = [each for each in others if not self.leftovers.leads_to_its_showing(each, theirs)]
        if (
            not others
            and rule in ("intermediate-lacking", "shown-but-not-kept")
            and self.shown.has_other_under(path, theirs.value)
        ):
            reason = f"The port lacks the value of `{path}`, and prints or saves another under that name."
            return replace(lacking, rule="another-in-its-place", reason=reason)
        if not others:
            renaming = f"{lacking.reason} If it has another name there, pass --map {path}=NAME."
            return replace(lacking, rule=rule, reason=reason) if rule else replace(lacking, reason=renaming)
        if len(others) > _MOST_OTHERS:
            others = self.pairs.weights.nearest(theirs.value, _MOST_OTHERS, set(others)) or others[:_MOST_OTHERS]
        differences = {each: measure(theirs.value, each.value, Leeway(rtol=self.options.rtol)) for each in others}
        other = min(others, key=lambda each: differences[each].error)
        # Two residuals are far apart as a share of themselves. Whether that is rounding is still to be measured.
        noise = differences[other] if may_be_noise(differences[other]) else None
        lacking = replace(lacking, port_name=other.path, difference=noise)
        is_spoiled = any(self._is_spoiled(theirs, each) for each in others)
        if not rule or is_spoiled or (not noise and self._is_rounded_away(theirs, differences[other])):
            return lacking
        reason = f"The port lacks the value of `{path}`, and the reference lacks that of the port's `{other.path}`."
        return replace(lacking, rule="another-in-its-place", reason=reason)

    def _of_the_same_name(self, theirs: Named) -> list[Holding]:
        """A function's local of that name, or an array in place of the struct."""
        held = self.leftovers.named(theirs.path) or self.leftovers.under_its_last_name(theirs)
        return [held] if held else []

    def _why_it_may_be_lacking(self, theirs: Named) -> tuple[str, str]:
        """A rule and a reason, or nothing."""
        site = theirs.site
        if self._is_shown_by_the_port(theirs):
            return "shown-but-not-kept", "the port shows or saves it, and keeps it under no name"
        if self._is_intermediate(theirs):
            return "intermediate-lacking", "an intermediate that the port does not have"
        if site and (is_literal(site) or "blank" in site.flags) and not self._was_left_alone(theirs):
            return "constant-lacking", "a constant that the port does not have"
        if site and self._is_a_copy(theirs, site):
            return "copy-lacking", "a copy of a variable that the port has"
        return "", ""

    def _was_left_alone(self, theirs: Named) -> bool:
        """A list that stayed empty, or a flag that was never set, is an answer too."""
        sites = (site for site in self.reference.trace.sites if site.scope == self.reference.scope)
        writers = (site for site in sites if site.kind == "assign" and overlaps(site.variable, theirs.path))
        return any(not self.reference.trace.has_run(site) for site in writers)

    def _is_shown_by_the_port(self, theirs: Named) -> bool:
        shown = (each.site for each in self.agreeing if each.kind != "variable" and each.site)
        is_said = any(_shows_as_it_is(site, theirs.path) for site in shown)
        return (is_said or is_distinctive(theirs.value)) and self.shown.has(theirs.value)

    def _is_a_copy(self, theirs: Named, site: Site) -> bool:
        """Also `s = diag(S)`, where the port's `S` is that vector already."""
        is_copied = len(site.reads) == 1 and site.calls <= _REPACKING
        original = self.paired.get(next(iter(site.reads))) if is_copied else None
        # A copy that a branch chose says which of two it was.
        if original is None or original.status != "agrees" or site.guards:
            return False
        held = self.pairs.found[original.name].holdings[0]
        return any(
            measure(theirs.value, each).agrees for each in (self.pairs.variables[original.name].value, held.value)
        )


def _shows_as_it_is(site: Site, name: str) -> bool:
    return any(each.kind == "name" and each.text == name for each in (site.expression, *site.expression.children))


def may_be_noise(difference: Difference) -> bool:
    if difference.fault != "value" or difference.adjusted is None:
        return False
    return all(abs(numbers_in(plain(side)) * 1.0).max() < NEAR for side in (difference.reference, difference.port))
