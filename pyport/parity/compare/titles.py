"""Compare the numbers that the two sides compute for the titles of their plots."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.measure import Difference
from pyport.parity.compare.numerals import Numeral, are_within, numerals_in, words_in
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.values import plain


def compare_titles(reference: ReferenceEnding, port: PortEnding, options: Options) -> Iterator[Outcome]:
    """An outcome for each title whose numbers the port lacks, while it has a title with others."""
    ours = [(place, call[1]) for place, call in port.record.plotted if call[0] == "title" and numerals_in(call[1])]
    steps = reference.trace.plotted
    again = reference.again.trace.plotted if reference.again else steps
    titles = [pair for pair in zip(steps, again, strict=False) if pair[0].site.variable == "title"]
    texts = {
        step: next((each for each in map(plain, step.value) if isinstance(each, str)), "")
        for pair in titles
        for step in pair
    }
    spare = [(place, text) for place, text in ours if not any(_has_numbers_of(each, text) for each in texts.values())]
    for site, (step, other) in {pair[0].site: pair for pair in titles}.items():
        text = texts[step]
        if text != texts[other] or not site.reads or not numerals_in(text) or options.ignores_statement(site):
            continue
        if any(_has_numbers_of(text, each) for _, each in ours):
            continue
        alike = [each for each in ours if words_in(each[1]) == words_in(text)]
        if alike or spare:
            place, own = (alike or spare)[-1]
            rule = "plot-differs" if alike else "plot-missing"
            reason = "" if alike else f'No title of the port has the numbers of "{text}".'
            difference = Difference("value", np.inf, text, own)
            yield Outcome("plot", "title", rule, site, port.site_at(place), difference, reason, step=step)


def _has_numbers_of(theirs: str, ours: str) -> bool:
    """In the same order. The port may have more."""
    wanted, remaining = numerals_in(theirs), iter(numerals_in(ours))
    return bool(wanted) and all(any(_agree(one, other) for other in remaining) for one in wanted)


def _agree(one: Numeral, other: Numeral) -> bool:
    """If the one with more digits rounds to the other."""
    slack = max(one.unit, other.unit) / 2 if one.unit != other.unit else 0
    return bool(are_within(np.array(one.value), np.array(other.value), slack, 1e-10))
