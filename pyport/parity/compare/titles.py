"""Compare the numbers that the two sides compute for the titles, labels and legends of their plots."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.measure import Difference, are_integers
from pyport.parity.compare.numerals import (
    has_in_order,
    has_other_signs,
    numerals_in,
    steady_text,
    tokens_in,
    without_format_codes,
    words_in,
)
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.compare.printed import stated_numerals
from pyport.parity.source import builtins
from pyport.parity.source.flow import Flow
from pyport.parity.source.model import Site
from pyport.parity.trace import Step
from pyport.parity.values import is_numeric, numbers_in, plain
from pyport.parity.worker.job import Place

_LABELLING = ("title", "xlabel", "ylabel", "zlabel", "legend", "sgtitle", "text")
_NAMING = ("set", "pie", "xticklabels", "yticklabels")
_FORMATTING = {"sprintf", "num2str", "mat2str", "int2str"}


def compare_titles(reference: ReferenceEnding, port: PortEnding, options: Options) -> Iterator[Outcome]:
    """An outcome for each statement that computes numbers for a label, if no label of the port's has them."""
    calls = ((place, call) for place, call in port.record.plotted if call[0] in _LABELLING)
    ours = [(place, text, call[0]) for place, call in calls for text in call[1:] if isinstance(text, str)]
    our_texts = {(_role_of(name), text) for _, text, name in ours}
    our_words = {(role, word) for role, text in our_texts for word in tokens_in(text)}
    labels = _last_labels(reference)
    steady = _last_labels(reference.again) if reference.again else labels
    found: dict[Site, Outcome] = {}
    for (step, text), (_, again) in zip(labels, steady, strict=False):
        site, role = step.site, _role_of(step.site.variable)
        if (role, text) in our_texts or site in found or options.ignores_statement(site):
            continue
        makers, text = _makers_of(site, reference.flow), steady_text(text, again)
        if word := next((each for each in _chosen_words(text, makers) if (role, each) not in our_words), ""):
            reason = f'No {role} of the port has the "{word}" of "{text}".'
            found[site] = Outcome("plot", site.variable, "plot-missing", site, reason=reason, step=step)
        if not _has_computed_numbers(text, makers):
            continue
        alike = [each for each in ours if words_in(each[1]) == words_in(text) and numerals_in(each[1])]
        # The number may be in a legend too. That does not put right a title in the same words.
        namesakes = [each for each in alike if each[2] == site.variable and words_in(text)]
        if any(_has_numbers_of(text, each) for _, each, _ in namesakes or ours):
            continue
        reason = f'No title or label of the port has the numbers of "{text}".'
        found[site] = Outcome("plot", site.variable, "plot-missing", site, reason=reason, step=step)
        if alike:
            place, own, _ = alike[-1]
            difference = Difference("value", np.inf, text, own)
            found[site] = Outcome(
                "plot", site.variable, "plot-differs", site, port.site_at(place), difference, step=step
            )
    yield from found.values()
    yield from _reordered_names(reference, port, options)
    yield from _unrecorded(reference, options)


def _role_of(function: str) -> str:
    """A legend names every curve, so it cannot answer for the one name that a title picks."""
    return "legend" if function == "legend" else "title or label"


def _reordered_names(reference: ReferenceEnding, port: PortEnding, options: Options) -> Iterator[Outcome]:
    """The names of bars, rows or slices, where the port has them in other places, or has picked others."""
    ours = [_Names(place, *call[1:]) for place, call in port.record.plotted if call[0] == "names"]
    stray = {name for _, call in port.record.plotted if call[0] == "stray names" for name in call[1]}
    for step, ticks in _with_their_ticks(reference.trace.plotted if ours else ()):
        if step.site.variable not in _NAMING or options.ignores_statement(step.site):
            continue
        if place := _with_other_tick_numbers(step, ours):
            reason = f"The port labels the ticks of {step.site.location} with other numbers."
            yield Outcome("plot", "names", "other-scale", step.site, port.site_at(place), reason=reason, step=step)
        is_picked = any(map(_picks, _makers_of(step.site, reference.flow)))
        for axis, names in _names_given_by(step):
            same = [own for own in ours if sorted(own.among(names)) == sorted(names)]
            in_place = [own for own in same if own.among(names) == names and axis in ("", own.axis)]
            in_place = [own for own in in_place if _are_the_same_ticks(ticks.get(axis), own.ticks)]
            if (same and not (in_place and stray.isdisjoint(names))) or (is_picked and not same):
                reason = f"The port has the names of {step.site.location} in other places, or has other names."
                site = port.site_at((same or ours)[0].place)
                yield Outcome("plot", "names", "legend-in-crossed-order", step.site, site, reason=reason, step=step)


class _Names(NamedTuple):
    """The port's tick labels along one axis and their places, or its notes."""

    place: Place
    texts: list[str]
    axis: str
    ticks: np.ndarray

    def among(self, names: list[str]) -> list[str]:
        return [text for text in self.texts if text in names]


def _with_their_ticks(steps: Sequence[Step]) -> Iterator[tuple[Step, dict[str, np.ndarray]]]:
    """Each call, with the ticks that have been set since the last drawing, by axis."""
    ticks: dict[str, np.ndarray] = {}
    for step in steps:
        if step.site.variable in builtins.DRAWS_DATA:
            ticks = {}
        arguments: list[Any] = [step.site.variable, *map(plain, step.value)]
        for option, places in pairwise(arguments):
            if isinstance(option, str) and option.lower().rstrip("s") in ("xtick", "ytick") and is_numeric(places):
                ticks[option[0].lower()] = places.real.ravel() * 1.0
        yield step, ticks


def _are_the_same_ticks(theirs: np.ndarray | None, ours: np.ndarray) -> bool:
    """Whole numbers may count from 0, and stand between grouped bars."""
    if theirs is None or theirs.size != ours.size or theirs.size < 2:
        return True
    moves, unseen = ours - theirs, np.ptp(theirs) / 100
    return bool(np.ptp(moves) <= unseen and abs(moves[0]) <= unseen + are_integers(theirs))


def _names_given_by(step: Step) -> Iterator[tuple[str, list[str]]]:
    """Each list of texts, with its axis if it has one."""
    arguments: list[Any] = [step.site.variable, *map(plain, step.value)]
    for option, names in pairwise(arguments):
        if isinstance(names, list) and names and all(isinstance(name, str) for name in names):
            is_for_ticks = isinstance(option, str) and option.lower().startswith(("xtick", "ytick"))
            yield option[0].lower() if is_for_ticks else "", names


def _with_other_tick_numbers(step: Step, ours: list[_Names]) -> Place | None:
    """Where the port has as many numbers for tick labels as this call gives, if it nowhere has the same."""
    arguments: list[Any] = [step.site.variable, *map(plain, step.value)]
    for name, numbers in pairwise(arguments):
        if isinstance(name, str) and "ticklabel" in name.lower() and is_numeric(numbers):
            wanted = numerals_in(" ".join(f"{each:g}" for each in numbers.real.ravel()))
            shown = [(place, numerals_in(" ".join(names).replace("\N{MINUS SIGN}", "-"))) for place, names, *_ in ours]
            alike = [(place, own) for place, own in shown if len(own) == len(wanted)]
            if alike and not any(has_in_order(wanted, own) for _, own in alike):
                return alike[0][0]
    return None


def _unrecorded(reference: ReferenceEnding, options: Options) -> Iterator[Outcome]:
    """Annotations are not on record, nor are the notes of an older recording. That matters where they are computed."""
    for site in (each for each in reference.flow.running if each.kind == "other"):
        is_note = site.calls & {"text", "annotation", "sgtitle"} and site.calls & _FORMATTING
        is_picked = site.calls & {"xticklabels", "yticklabels"} and site.subscripts
        if (is_note or is_picked) and site.reads and not options.ignores_statement(site):
            reason = f"The text that {site.location} puts in a figure cannot be compared."
            yield Outcome("plot", "text", "cannot-be-compared", site, reason=reason)


def _last_labels(reference: ReferenceEnding) -> list[tuple[Step, str]]:
    """An animation writes over its title, so only the last of each panel counts."""
    last: dict[object, Step] = {}
    panel: dict[str, object] = {}
    for step in reference.trace.plotted:
        name = step.site.variable
        if name in ("figure", "subplot", "nexttile"):
            panel[name] = tuple(numbers_in([plain(each) for each in step.value]).tolist()) or step
        elif name in _LABELLING and step.site not in reference.unmeasured_clock_readings:
            last[step if name == "text" else name, *panel.values()] = step
    values = ((step, each) for step in last.values() for each in _shown_by(step))
    texts = ((step, text) for step, value in values for text in (value if isinstance(value, list) else [value]))
    return [(step, text) for step, text in texts if isinstance(text, str)]


def _shown_by(step: Step) -> list[Any]:
    """A legend has a text for each curve. After the text of any other label come its options."""
    texts = [each for each in map(plain, step.value) if isinstance(each, (str, list))]
    return texts if step.site.variable == "legend" else texts[:1]


def _makers_of(site: Site, flow: Flow) -> list[Site]:
    """A call, and the statements that picked or formatted what it is given."""
    picked = (each for each in flow.feeding(site) if each.kind == "assign" and "part" not in each.flags)
    formatted = (each for each in flow.feeding(site) if each.calls & _FORMATTING)
    return [site, *formatted, *(each for each in picked if each.expression.kind == "index")]


def _picks(site: Site) -> bool:
    return any(node.kind == "index" for node in site.expression.walk())


def _chosen_words(text: str, makers: list[Site]) -> list[str]:
    """Those that the run picked from a list or put into a template, such as a name, or the Q3 of "Q%d"."""
    if not any(_picks(site) or (site.reads and site.calls & _FORMATTING) for site in makers):
        return []
    stated = (node.text for site in makers for node in site.expression.walk() if node.kind == "text")
    fixed = {word for each in stated for word in tokens_in(without_format_codes(each))}
    return [word for word in tokens_in(text) if word not in fixed and word[0].isalpha()]


def _has_computed_numbers(text: str, makers: list[Site]) -> bool:
    """Not so a label that was only stated, here or in a variable."""
    is_formatted = any(site.reads and (site.calls & _FORMATTING or site.variable == "title") for site in makers)
    stated = {numeral for site in makers for numeral in stated_numerals(site)}
    return is_formatted and not {each.text.lstrip("+-") for each in numerals_in(text)} <= stated


def _has_numbers_of(theirs: str, ours: str) -> bool:
    """In the same order. The port may have more."""
    wanted = numerals_in(theirs)
    return bool(wanted) and has_in_order(wanted, numerals_in(ours)) and not has_other_signs(theirs, ours)
