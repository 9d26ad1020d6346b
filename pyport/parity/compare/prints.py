"""Compare the numbers that the two sides print.

Each of the reference's must be among the port's, to the digits shown. A label that both print makes a pair sure, so
other numbers under it are a mistake. Without one, they are a doubt.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.labels import points_to_another
from pyport.parity.compare.measure import Difference, is_distinctive
from pyport.parity.compare.messages import compare_messages
from pyport.parity.compare.numerals import has_other_signs, numerals_in, show_the_same, unpadded
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.compare.port_numbers import BEYOND_DIGITS, PortNumbers
from pyport.parity.compare.printed import (
    Line,
    Numbers,
    lines_of,
    numbers_of,
    stated_numerals,
    wording_of,
)
from pyport.parity.source.model import Site

_UNFILLED = re.compile(r"\{[\w.\[\]]*(:[^{}\s]*)?\}|%[\d.]*[dfeg]\b|\[\]")
"""A template that was printed as it stands, or an empty list."""

_MOST_MISSES = 8
"""A statement that has missed this often is looked for no further."""


@dataclass
class _Statement:
    """What became of the numbers that one statement of the reference printed: the places of those that were found."""

    found: list[tuple[Line, Numbers, np.ndarray]] = field(default_factory=list)
    missed: list[tuple[Line, Numbers]] = field(default_factory=list)

    @property
    def is_given_up(self) -> bool:
        return len(self.missed) >= _MOST_MISSES


class Prints:
    def __init__(self, reference: ReferenceEnding, port: PortEnding, options: Options) -> None:
        self.reference, self.port, self.options = reference, port, options
        self._read(is_a_glance=True)
        # A long loop that has gone wrong need not be read to its end.
        if not all(self.statements.get(site, _Statement()).is_given_up for site in self._unread):
            self._read(is_a_glance=False)

    def _read(self, is_a_glance: bool) -> None:
        self.theirs, self.ours = lines_of(self.reference, self.port, is_a_glance)
        printed = Counter(step.site for step in self.reference.trace.printed)
        self._unread = printed - Counter(line.site for line in self.theirs)
        self.pool = PortNumbers(self.ours, max(BEYOND_DIGITS, self.options.rtol or 0))
        self.labels = {numbers.label for line in self.theirs for numbers in line.numbers} - {""}
        self.statements = self._look_for_each_number()
        self.spare = self.pool.spare()

    def _look_for_each_number(self) -> dict[Site, _Statement]:
        statements: dict[Site, _Statement] = defaultdict(_Statement)
        for line in self.theirs:
            for numbers in (each for each in line.numbers if not np.isinf(each.units).all()):
                statement = statements[line.site]
                if statement.is_given_up:
                    break
                places = self.pool.take(numbers, self.labels)
                if places is None:
                    statement.missed.append((line, numbers))
                else:
                    statement.found.append((line, numbers, places))
        return statements

    def shows(self, value: Any) -> bool:
        """Whether the port printed a value, with enough digits to rule out chance."""
        if isinstance(value, str):
            return len(value) > 3 and any(value in line.text for line in self.ours)
        groups = list(numbers_of(value, self.port.sites[0]))
        return bool(groups) and all(map(self.pool.has, groups))

    @property
    def spare_sites(self) -> list[Site]:
        """The port's statements that print numbers which answer for nothing."""
        return [site for site in self.spare if not self._only_times(site) and not self.options.ignores_line(site)]

    def _only_times(self, site: Site) -> bool:
        timing = self.port.clock_readings
        is_mixed = len(self.spare[site]) > 1 and not timing.issuperset(self.port.flow.feeding(site))
        return site in timing and not is_mixed

    @property
    def has_spare_words(self) -> bool:
        """Whether the port prints a text from a variable that the reference prints nowhere, or an empty answer."""
        if any(_UNFILLED.search(line.text) for line in self.ours if line.is_own and not line.numbers):
            return True
        said = {word for line in self.theirs for word in line.words}
        own = (line for line in self.ours if line.is_own and line.site.reads and not line.numbers)
        own = (line for line in own if not self.options.ignores_line(line.site))
        return any(not said.union(wording_of(line.site)).issuperset(line.words) for line in own)

    def has_the_words_of(self, site: Site) -> bool:
        """Whether the port prints the label of a statement whose numbers it lacks, or else the heading above them."""
        line = self.statements[site].missed[0][0]
        words = wording_of(site) or (heading.words if (heading := self._headings.get(line)) else ())
        return bool(words) and any(each.words[: len(words)] == words for each in self.ours if each.is_own)

    @cached_property
    def _headings(self) -> dict[Line, Line]:
        """For each line of either side, the words that stand alone above it."""
        neighbours = (*pairwise(self.theirs), *pairwise(self.ours))
        return {line: above for above, line in neighbours if above.words and not above.numbers}

    def _title_of(self, line: Line) -> str:
        """Its own words, or else its heading's."""
        return " ".join(line.words or self._headings.get(line, line).words)

    @cached_property
    def _titles(self) -> set[str]:
        return {self._title_of(each.found[-1][0]) for each in self.statements.values() if each.found}

    def compare(self) -> list[Outcome]:
        outcomes = {}
        for site, statement in self.statements.items():
            if not self.options.ignores_statement(site):
                outcomes[site] = self._of_missed(statement) if statement.missed else self._of_found(statement)
            elif not statement.missed and self.options.still_counts(found := self._of_found(statement)):
                outcomes[site] = found
            else:
                outcomes[site] = Outcome("print", site.variable, "ignored", site, reason="ignored")
        for site, other in self._crossed():
            if outcomes[site].status == "agrees":
                reason = f"The port prints this and {other.location} under other labels, and in the other order."
                if other is site:
                    reason = "The port prints these numbers under other labels, and in another order."
                outcomes[site] = replace(outcomes[site], rule="printed-in-crossed-order", reason=reason)
        extra, answering = [], [each.port_site for each in outcomes.values()]
        for message in compare_messages(self.theirs, self.ours, self.reference, self.port, self.options, answering):
            if message.site is None:
                extra.append(message)
            elif message.site not in outcomes or (outcomes[message.site].status == "agrees" and not message.is_settled):
                outcomes[message.site] = message
        return [*outcomes.values(), *extra]

    # Every number of a statement was found.

    def _of_found(self, statement: _Statement) -> Outcome:
        line, numbers, places = statement.found[-1]
        ours = self.pool.line_at(places[0])
        shown = self.pool.values[places] if numbers.values.size == 1 else numbers.values
        outcome = Outcome(
            "print",
            line.site.variable,
            "same-numbers-printed",
            line.site,
            ours.site,
            Difference("", 0.0, numbers.values, shown),
            step=line.step,
            executions=len({each for each, _, _ in statement.found}) + self._unread[line.site],
            row_lengths=(line.row_length(numbers),) * 2,
        )
        if reason := self._other_output(statement, ours):
            is_sure = self._is_sure(line, numbers, ours, self.pool.labels[places[0]])
            return replace(outcome, rule="print-differs" if is_sure else "print-has-more", reason=reason)
        if reason := self._another_in_its_place(line, numbers, int(places[0])):
            return replace(outcome, rule="print-has-more", reason=f"The port prints this number, but {reason}.")
        if points_to_another(self._title_of(line), self._title_of(ours), self._titles):
            reason = "The port prints this under words that belong to another of the reference's prints."
            return replace(outcome, rule="printed-in-crossed-order", reason=reason)
        if crossed := self._in_the_other_branchs_words(statement):
            reason = f'The reference prints "{crossed[0].text.strip()}", and the port "{crossed[1].text.strip()}".'
            return replace(outcome, rule="printed-in-crossed-order", reason=reason)
        if other := self._other_number_in_the_wording(line, ours):
            reason = f"The reference's wording has {other[0]}, and the port's has {other[1]}."
            return replace(outcome, rule="other-number-in-wording", reason=reason)
        if pair := self._written_otherwise(statement):
            reason = f'The reference prints "{pair[0].text.strip()}", and the port "{pair[1].text.strip()}".'
            return replace(outcome, rule="other-number-in-wording", reason=reason)
        return outcome

    def _written_otherwise(self, statement: _Statement) -> tuple[Line, Line] | None:
        """With another sign between the terms of a formula, or without the zeros of 2:05:07."""
        for line, ours in {line: self.pool.line_at(places[0]) for line, _, places in statement.found}.items():
            if line.text == ours.text or any(np.isinf(each.units).any() for each in line.numbers):
                continue
            if has_other_signs(line.text, ours.text):
                return line, ours
            if line.words == ours.words and unpadded(numerals_in(line.text), numerals_in(ours.text)):
                return line, ours
        return None

    def _in_the_other_branchs_words(self, statement: _Statement) -> tuple[Line, Line] | None:
        """In any pass: "3 low" has the number of "3 high", and no label to tell them apart."""
        site = statement.found[0][0].site
        if not site.guards:
            return None
        others = {wording_of(each) for each in self.reference.trace.sites if each.kind == "print" and each.guards}
        others -= {wording_of(site), ()}
        pairs = ((line, self.pool.line_at(places[0])) for line, _, places in statement.found)
        return next(((line, ours) for line, ours in pairs if ours.words != line.words and ours.words in others), None)

    def _another_in_its_place(self, line: Line, numbers: Numbers, place: int) -> str:
        """Why a number that answers for nothing may be the port's real answer, and the one found be there by chance."""
        ours, words = self.pool.line_at(place), set(numbers.label.split())
        if self._spare_under_the_label(line, numbers) and self.pool.labels[place] != numbers.label:
            return "under the reference's label it prints another"
        if line.words != ours.words and self._spare_of_the_same_statement(line, None):
            return "in the reference's words it prints another"
        if self._is_a_longer_list(ours):
            return "in a list that has further ones"
        if not words or not words.isdisjoint(self._title_of(ours).split()):
            return ""
        spare_lines = (self.pool.line_at(places[0]) for places in self.spare.values())
        if any(words <= set(other.words) for other in spare_lines):
            return "in the reference's words it prints another"
        is_in_a_listing = not self.pool.labels[place] and ours.site in self.spare
        if is_in_a_listing and any(self.pool.labels[self.spare[site][0]] for site in self.spare_sites):
            return "only in a listing, and under a label it prints another"
        beside = [at for at in self.spare.get(ours.site, ()) if self.pool.line_at(at) is ours]
        if not is_distinctive(numbers.values) and (self.pool.units[beside] == 1).any():
            return "in other words, and beside another count"
        return ""

    def _is_a_longer_list(self, ours: Line) -> bool:
        """One row, or one column. A table may have row numbers and further columns."""
        if len(ours.numbers) != 1 or not any(self.pool.line_at(at) is ours for at in self.spare.get(ours.site, ())):
            return False
        lengths = [len(numerals) for numerals in map(numerals_in, ours.text.splitlines()) if numerals]
        return (len(lengths) == 1 or max(lengths) == 1) and not self._only_times(ours.site)

    def _other_number_in_the_wording(self, line: Line, ours: Line) -> tuple[str, str] | None:
        """As in "95% interval" and "5% interval": what the reference states, and what the port has instead."""
        stated = [each for each in numerals_in(line.text) if each.text.lstrip("+-") in stated_numerals(line.site)]
        own = numerals_in(ours.text) if stated else []
        lacking = [each for each in stated if not any(show_the_same(each, other) for other in own)]
        if not lacking:
            return None
        spare = self.pool.values[self.spare.get(ours.site, [])]
        unused = (each for each in own if each.value in spare or each.text.lstrip("+-") in stated_numerals(ours.site))
        other = next((each for each in unused if not any(show_the_same(one, each) for one in stated)), None)
        return (lacking[0].text, other.text) if other else None

    def _is_sure(self, line: Line, numbers: Numbers, ours: Line, our_label: str) -> bool:
        has_same_label = bool(numbers.label) and numbers.label == our_label
        has_same_words = bool(line.words) and line.words == ours.words
        return self.options.strict or has_same_label or has_same_words

    def _other_output(self, statement: _Statement, ours: Line) -> str:
        """How the port's output differs, though it has every number."""
        (line, numbers, places), pool = statement.found[-1], self.pool
        spare = self.spare.get(ours.site, [])
        is_repeated = bool(ours.site.loops and (line.site.loops or numbers.values.size > 1))
        if is_repeated or (wording_of(line.site) and wording_of(line.site) == wording_of(ours.site)):
            lines = list(dict.fromkeys(pool.line_of[spare].tolist()))[:_MOST_MISSES]
            if any(pool.is_free[pool.line_of == each].all() for each in lines):
                return "The port prints this more often than the reference."
        firsts = [int(at[0]) for each, group, at in statement.found if group is each.numbers[0]]
        if firsts != sorted(firsts) and all(pool.line_at(at).site is ours.site for at in firsts):
            return "The port prints this in another order."
        own = ours.numbers[0]
        if numbers.width and own.width not in (0, numbers.width) and own.values.size == numbers.values.size:
            return "The port prints these numbers in rows of another length."
        after = int(places[-1]) + 1
        is_one_array = numbers.values.size > 1 and len(ours.numbers) == 1 and len(ours.site.reads) == 1
        if is_one_array and after in spare and pool.line_at(after) is ours:
            return "The port prints more elements than the reference."
        lists_a_loop = bool(line.site.loops) and not ours.site.loops and "\n" not in ours.text.strip()
        is_a_list = "[" in ours.text or lists_a_loop
        if len(ours.numbers) == 1 and is_a_list and any(pool.line_at(at) is ours for at in spare):
            return "The port prints this only as a part of a longer array."
        return ""

    def _crossed(self) -> Iterator[tuple[Site, Site]]:
        """Statements with numbers that only their values pair, and that the port prints the other way round."""
        last: dict[int, tuple[Line, Numbers, int]] = {}
        for line, numbers, place in self._unsure_numbers():
            size = numbers.values.size
            if size in last and place < last[size][2] and not np.allclose(numbers.values, last[size][1].values):
                yield line.site, last[size][0].site
                yield last[size][0].site, line.site
            last[size] = line, numbers, place

    def _unsure_numbers(self) -> Iterator[tuple[Line, Numbers, int]]:
        """Of each statement's first execution. Numbers that neither side labels claim nothing by their order."""
        for site, statement in self.statements.items():
            for line, numbers, places in statement.found:
                if line is not statement.found[0][0] or self.options.ignores_statement(site):
                    break
                ours = self.pool.labels[places[0]]
                is_labelled = numbers.label or ours or len(line.numbers) > 1
                if is_labelled and not self._has_its_words(numbers.label, ours):
                    yield line, numbers, int(places[0])

    def _has_its_words(self, theirs: str, ours: str) -> bool:
        """All of them, or the last, which stands next to the number, if no other label of the reference's has that."""
        words, own = theirs.split(), ours.split()
        if not words or not own:
            return False
        is_unique = not any(words[-1] in each.split() for each in self.labels - {theirs})
        return set(words) <= set(own) or (is_unique and len(words[-1]) > 2 and words[-1] == own[-1])

    # A number was not found.

    def _of_missed(self, statement: _Statement) -> Outcome:
        line, numbers = statement.missed[0]
        site = line.site
        partner = self.pool.line_at(statement.found[-1][2][0]) if statement.found else None
        lacking = Difference("shape", np.inf, numbers.values, np.zeros(0))
        outcome = Outcome(
            "print", site.variable, "print-missing", site, partner.site if partner else None, lacking, step=line.step
        )
        outcome = replace(
            outcome,
            reason=f"The port does not print the numbers that the reference does at {site.location}.",
            row_lengths=(line.row_length(numbers), 0),
        )
        if (coarse := self.pool.take(numbers, self.labels, may_be_coarse=True)) is not None:
            self.spare = self.pool.spare()
            reason = f"What is printed at {site.location} has too few digits to tell, on one side."
            return self._against(replace(outcome, rule="too-few-digits", reason=reason), numbers, coarse.tolist())
        if self._is_only_stated(numbers) and not self.options.strict:
            reason = f"The port's wording has the numbers that the reference computes at {site.location}."
            return replace(outcome, reason=reason)
        if places := self._spare_under_the_label(line, numbers) or self._under_the_same_heading(line):
            return self._against(replace(outcome, rule="print-differs", reason=""), numbers, places)
        if places := self._spare_of_the_same_statement(line, partner):
            return self._against(replace(outcome, rule="print-differs", reason=""), numbers, places)
        is_repeated = partner is not None and bool(site.loops) and line is not statement.found[0][0]
        if partner and is_repeated and (self.options.strict or wording_of(site) == wording_of(partner.site)):
            return replace(outcome, rule="print-differs", reason="The port prints this less often than the reference.")
        if places := self._spare_most_alike(line):
            return self._against(
                replace(outcome, rule="print-differs") if self.options.strict else outcome, numbers, places
            )
        return outcome

    def _is_only_stated(self, numbers: Numbers) -> bool:
        """Whether some stand in the text of a print, as the 2 of "df 2 and 15", and the port prints the others."""
        stated = {float(text) for line in self.ours for text in stated_numerals(line.site) if text[-1].isdigit()}
        is_stated = np.isin(np.abs(numbers.values), list(stated))
        if not is_stated.any():
            return False
        others = np.flatnonzero(~is_stated)
        return all(self.pool.has(Numbers("", numbers.values[[at]], numbers.units[[at]])) for at in others)

    def _against(self, outcome: Outcome, numbers: Numbers, places: list[int]) -> Outcome:
        ours = self.pool.line_at(places[0]).site
        same_line = [at for at in places if self.pool.line_at(at).site is ours]
        difference = _difference(numbers, self.pool.values[same_line], self.pool.units[same_line])
        reason = "" if outcome.status == "differs" else outcome.reason
        first = self.pool.line_at(places[0])
        row_lengths = outcome.row_lengths[0], first.row_length(first.numbers[0])
        return replace(outcome, port_site=ours, difference=difference, reason=reason, row_lengths=row_lengths)

    def _spare_under_the_label(self, line: Line, numbers: Numbers) -> list[int]:
        """Of several such statements, the one in the same words."""
        labelled = [
            [at for at in places if self.pool.labels[at] == numbers.label]
            for places in (self.spare.values() if numbers.label else ())
        ]
        return max(filter(None, labelled), key=lambda each: self.pool.line_at(each[0]).words == line.words, default=[])

    def _under_the_same_heading(self, line: Line) -> list[int]:
        """The port's numbers below the words that stand above the reference's, if it prints those words once."""
        heading = self._headings.get(line) if self.spare else None
        if heading is None:
            return []
        own = (each for each in self.ours if each.is_own)
        below = [each for above, each in pairwise(own) if not above.numbers and above.words == heading.words]
        # Numbers with a label of their own may be another print, unless the port is to be line-faithful.
        if len(below) != 1 or not below[0].numbers or (below[0].numbers[0].label and not self.options.strict):
            return []
        return np.flatnonzero(self.pool.line_of == self.ours.index(below[0])).tolist()

    def _spare_of_the_same_statement(self, line: Line, partner: Line | None) -> list[int]:
        """One in the same words, or one that agreed in the earlier passes of a loop."""
        if partner and partner.site in self.spare and (self.options.strict or line.site.loops):
            return self.spare[partner.site]
        same_words = (places for places in self.spare.values() if self.pool.line_at(places[0]).words == line.words)
        return next(same_words, []) if line.words else []

    def _spare_most_alike(self, line: Line) -> list[int]:
        """A guess, from the words, the variables and the count of numbers."""
        count = sum(each.values.size for each in line.numbers)
        subjects = {self.options.port_path(each) for each in line.site.reads}
        served = {self.pool.line_at(at[0]).site for each in self.statements.values() for _, _, at in each.found}

        def likeness(site: Site) -> int:
            ours = self.pool.line_at(self.spare[site][0])
            has_as_many = sum(each.values.size for each in ours.numbers) == count
            return has_as_many + bool(subjects & site.reads) + bool(set(line.words) & set(ours.words))

        best = max((site for site in self.spare if site not in served), key=likeness, default=None)
        return self.spare[best] if best and line.site.reads and likeness(best) else []


def _difference(numbers: Numbers, printed: np.ndarray, units: np.ndarray) -> Difference:
    size = numbers.values.size
    if printed.size < size:
        return Difference("shape", np.inf, numbers.values, printed)
    printed, slack = printed[:size], (units[:size] * (units[:size] < 1) + numbers.units) / 2
    expected = np.where(np.isinf(slack), printed, numbers.values)
    with np.errstate(all="ignore"):
        scale = np.abs(expected).max() or 1.0
        error = float(np.nan_to_num(np.abs(expected - printed).max() / scale, nan=np.inf, posinf=np.inf))
    # The least, so that the error of a mistake is always above its tolerance.
    is_wrong = np.abs(expected - printed) > slack
    tolerance = float(slack[is_wrong].min() / scale) if is_wrong.any() else 0.0
    return Difference("value", error, expected, printed, tolerance)
