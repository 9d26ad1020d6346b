"""Compare the files that the two sides write, and notice those that only the port changes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatch
from functools import cached_property
from itertools import chain
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from pyport.parity.compare.contents import (
    PICTURES,
    SAVED_IN_FULL,
    Text,
    content_of,
    measure_contents,
    steady_content,
)
from pyport.parity.compare.endings import PortEnding, ReferenceEnding, members
from pyport.parity.compare.labels import points_to_another
from pyport.parity.compare.measure import AS_IT_IS, Difference, Leeway, field_named, measure
from pyport.parity.compare.numerals import (
    has_in_order,
    letter_runs,
    numerals_in,
    tokens_in,
    unpadded,
    without_format_codes,
    words_in,
)
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.compare.saved_figures import unsaved_figures
from pyport.parity.source import builtins
from pyport.parity.source.model import Site, spelling
from pyport.parity.trace import Step
from pyport.parity.values import Opaque

_DIGITS = re.compile(r"[0-9]+")
_FAR_FEWER_DIGITS = 500
"""Three digits fewer than a format of the reference's asks for."""


class Files:
    """`spare` are the port's files that have none of the reference's names, and answer for nothing so far."""

    def __init__(self, reference: ReferenceEnding, port: PortEnding, options: Options) -> None:
        self.reference, self.port, self.options = reference, port, options
        self.leeway = Leeway((AS_IT_IS,), max(SAVED_IN_FULL, options.rtol or 0))
        self.spare = [name for name in port.record.files if name not in reference.trace.files]
        self._contents: dict[str, Any] = {}

    def _content(self, name: str) -> Any:
        if name not in self._contents:
            self._contents[name] = content_of(name, self.port.record.files[name])
        return self._contents[name]

    def shows(self, value: Any) -> bool:
        """Whether the port saved a value under some name."""
        contents = (self._content(name) for name in self.port.record.files if not name.lower().endswith(PICTURES))
        saved = (item for each in contents for _, item in members("", each.table if isinstance(each, Text) else each))
        return any(not isinstance(each, bytes) and measure(value, each, self.leeway).agrees for each in saved)

    def compare(self) -> Iterator[Outcome]:
        trace = self.reference.trace
        for name in (each for each in trace.too_large if not self._is_ignored(each)):
            yield Outcome("file", name, "cannot-be-compared", trace.sites[0], reason=f"{name} is too large to keep.")
        yield from map(self._outcome, trace.files)
        yield from self._harmed()
        yield from unsaved_figures(self.reference, self.port, self.options)

    def _is_ignored(self, name: str) -> bool:
        return name in self.options.ignore or PurePosixPath(name).name in self.options.ignore

    def _outcome(self, name: str) -> Outcome:
        trace = self.reference.trace
        again = self.reference.again.trace.files if self.reference.again else trace.files
        step = self._writer(name)
        site = step.site if step else trace.sites[0]
        outcome = Outcome("file", name, "file-missing", site, reason=f"The port does not write {name}.", step=step)
        if self._is_ignored(name) or self.options.ignores(name, site.variable):
            return replace(outcome, rule="ignored", reason="ignored")
        if name not in again or not (trace.files[name] or self.port.record.files.get(name, b"").strip()):
            return replace(outcome, rule="bookkeeping", reason="it is empty, or its name is a temporary one")
        content = content_of(name, trace.files[name])
        if again is not trace.files:
            content = steady_content(content, content_of(name, again[name]))
        if isinstance(content, dict):
            content = {key: value for key, value in content.items() if not isinstance(value, Opaque)}
            content = {key: value for key, value in content.items() if not self.options.ignores(key)}
        partner = self._partner(name, content)
        return self._against(outcome, content, partner) if partner else outcome

    def _partner(self, name: str, content: Any) -> str | None:
        """The port's file of that name; else one of the same stem, or else one that has the content."""
        if name in self.port.record.files:
            return name
        differences = {each: measure_contents(content, self._content(each), self.leeway) for each in self.spare}
        stem = spelling(PurePosixPath(name).stem)
        alike = [each for each in self.spare if spelling(PurePosixPath(each).stem) == stem]
        readable = [each for each in alike if differences[each].fault != "opaque"]
        partner = next((each for each in readable or self.spare if differences[each].agrees), None)
        partner = partner or next(iter(readable or alike), None)
        self.spare = [each for each in self.spare if each != partner]
        return partner

    def _against(self, outcome: Outcome, content: Any, name: str) -> Outcome:
        ours = self._content(name)
        difference = measure_contents(content, ours, self.leeway)
        outcome = replace(outcome, difference=difference, port_name=name, port_site=self._port_writer(name), reason="")
        if difference.fault == "opaque":
            return replace(outcome, rule="cannot-be-compared", reason=f"{name} is of a kind that cannot be read.")
        if not difference.agrees:
            return replace(outcome, rule="file-differs")
        if difference.caveat:
            return replace(outcome, rule="file-in-another-form", reason=f"In the port's {name}, {difference.caveat}.")
        if isinstance(content, Text) and isinstance(ours, Text) and (worded := self._in_words(outcome, content, ours)):
            return worded
        if reason := self._unfit_for_its_readers(outcome.name, content, name, ours):
            return replace(outcome, rule="file-in-another-form", reason=reason)
        return replace(outcome, rule="same-file", is_by_value=name != outcome.name)

    def _unfit_for_its_readers(self, name: str, content: Any, our_name: str, ours: Any) -> str:
        """Why a program that reads the reference's file might misread the port's, which has the same numbers."""
        their_path, our_path = PurePosixPath(name), PurePosixPath(our_name)
        computed = [each for each in _DIGITS.findall(their_path.stem) if each not in self._stated_digits]
        if not set(map(int, computed)) <= set(map(int, _DIGITS.findall(our_path.stem))):
            return f"The port writes the content of {name} under another number, as {our_name}."
        if their_path.stem != our_path.stem and not self._chosen_for_the_name(their_path) <= set(words_in(our_name)):
            return f"The port writes the content of {name} under another name, as {our_name}."
        stems = [PurePosixPath(other).stem for other in self.reference.trace.files]
        if points_to_another(their_path.stem, our_path.stem, stems):
            return f"The port writes the content of {name} under another file's name, as {our_name}."
        if their_path.suffix != our_path.suffix:
            return ""
        if isinstance(content, dict) and isinstance(ours, dict):
            lacking = next((key for key in content if not field_named(ours, self.options.port_path(key))), None)
            return f"The port's {our_name} has `{lacking}` under another name." if lacking else ""
        return _other_layout(name, content, ours) if isinstance(content, Text) and isinstance(ours, Text) else ""

    def _chosen_for_the_name(self, file: PurePosixPath) -> set[str]:
        """The words that the run put into a file's name. Those of the text that has its suffix are only wording."""
        texts = {text for site in self.reference.trace.sites for text in _texts_in(site)}
        if any(PurePosixPath(text).stem == file.stem for text in texts):
            return set()
        templates = (without_format_codes(text) for text in texts if text.endswith(file.suffix))
        return set(words_in(file.stem)).difference(*map(words_in, templates))

    @cached_property
    def _stated_digits(self) -> set[str]:
        texts = (without_format_codes(text) for site in self.reference.trace.sites for text in _texts_in(site))
        return {digits for text in texts for digits in _DIGITS.findall(text)}

    def _in_words(self, outcome: Outcome, theirs: Text, ours: Text) -> Outcome | None:
        """Labels and headings may be reworded, but not exchanged. The words that the run chose must be the same."""
        their_choices = [word for word in theirs.words if word not in self._fixed_words]
        our_choices = [word for word in ours.words if word in their_choices or word in self._words_to_choose_from]
        pairs = [(tokens_in(theirs.heading), tokens_in(ours.heading)), (theirs.words, ours.words)]
        pairs = [(one, other) for one, other in pairs if sorted(one) == sorted(other)]
        if len(their_choices) == len(our_choices):
            pairs.append((their_choices, our_choices))
        for their_words, our_words in pairs:
            for one, other in zip(their_words, our_words, strict=True):
                if one != other:
                    return replace(outcome, rule="file-differs", difference=Difference("value", np.inf, one, other))
        if not self._has_the_headings_numbers(theirs.heading, ours.heading):
            reason = f"The heading of {outcome.name} has other numbers in the port."
            return replace(outcome, rule="file-in-other-words", reason=reason)
        their_names, our_names = (set(tokens_in(each.heading)) & self._words_to_choose_from for each in (theirs, ours))
        if their_names - our_names and our_names - their_names:
            reason = f"The heading of {outcome.name} has another name in the port."
            return replace(outcome, rule="file-in-other-words", reason=reason)
        unstated = theirs.spellings - ours.spellings - self._fixed_spellings
        has_other_case = not {each.lower() for each in unstated}.isdisjoint(ours.words)
        lists_more = bool(their_choices) and ours.worded_lines > theirs.worded_lines
        is_only_words = not theirs.rows and theirs.words != ours.words
        if their_choices != our_choices or has_other_case or lists_more or is_only_words:
            return replace(outcome, rule="file-in-other-words", reason=f"{outcome.name} has other words in the port.")
        return None

    def _has_the_headings_numbers(self, theirs: str, ours: str) -> bool:
        """Those that the reference computes, to the digits that both show."""
        writing = (site for site in self.reference.flow.running if site.kind == "write")
        sites = {each for site in writing for each in (site, *self.reference.flow.feeding(site))} if theirs else ()
        texts = (without_format_codes(text) for site in sites for text in _texts_in(site))
        stated = {each.text for text in texts for each in numerals_in(text)} if theirs else set()
        computed = (each for each in numerals_in(theirs) if each.text not in stated)
        return has_in_order(computed, numerals_in(ours))

    @cached_property
    def _fixed_words(self) -> set[str]:
        """Those that the reference writes whatever happens, unless a list or a branch chooses them elsewhere."""
        lists = (site for site in self.reference.trace.sites if site.kind == "assign" and site.expression.text == "{}")
        branches = (site for site in self.reference.trace.sites if site.kind == "write" and site.guards)
        listed = {word for site in (*lists, *branches) for word in _stated_words(site)}
        return {word for site in self._always_writing for word in _stated_words(site)} - listed

    @cached_property
    def _fixed_spellings(self) -> set[str]:
        texts = (without_format_codes(text) for site in self._always_writing for text in _texts_in(site))
        return {word for text in texts for word in letter_runs(text)}

    @property
    def _always_writing(self) -> list[Site]:
        return [site for site in self.reference.trace.sites if site.kind == "write" and not site.guards]

    @cached_property
    def _words_to_choose_from(self) -> set[str]:
        sites = (site for site in self.reference.trace.sites if site.kind in ("assign", "write") and not site.reads)
        guarded = (site for site in self.reference.trace.sites if site.kind == "write" and site.guards)
        lists = (site for site in sites if site.expression.kind in ("text", "list"))
        return {word for site in (*lists, *guarded) for word in _stated_words(site)} - self._fixed_words

    def _harmed(self) -> Iterator[Outcome]:
        """The user's files that the port saves over or deletes, and the reference leaves alone."""
        trace, record = self.reference.trace, self.port.record
        changes = {name: "saves over" for name in record.replaced if name not in (*trace.files, *trace.too_large)}
        removing = [site for site in self.reference.flow.running if site.calls & builtins.REMOVING]
        for name in record.removed:
            if not removing:
                changes[name] = "deletes"
            elif not self._is_ignored(name) and not any(self._may_name(site, name) for site in removing):
                reason = f"The port deletes {name}, and nothing shows that the reference deletes that file too."
                yield Outcome("file", name, "cannot-be-compared", removing[0], self._port_writer(name), reason=reason)
        for name, change in changes.items():
            ours = self._port_writer(name)
            naming = (site for site in trace.sites if any(PurePosixPath(name).name in each for each in _texts_in(site)))
            theirs = next(naming, None)
            # What an earlier run of the port saved is the port's own to replace.
            is_own_output = name in record.files and (name not in self.spare or (ours and "savefig" in ours.calls))
            if not self._is_ignored(name) and (theirs or not is_own_output):
                reason = f"The port {change} {name}, and the reference does not."
                yield Outcome("file", name, "file-harmed", theirs or trace.sites[0], ours, reason=reason)

    def _may_name(self, site: Site, name: str) -> bool:
        """Whether a statement is given a file's name, a pattern for it, or one of its folders."""
        texts = (text for each in self.reference.flow.made_from(site) for text in _texts_in(each))
        patterns = {without_format_codes(PurePosixPath(text).name).replace(" ", "*") for text in texts} - {"*"}
        return any(fnmatch(part, pattern) for part in PurePosixPath(name).parts for pattern in patterns)

    def _writer(self, name: str) -> Step | None:
        trace, stem = self.reference.trace, PurePosixPath(name).stem
        steps = [step for site in trace.sites if site.kind == "write" for step in trace.steps.get(site.id, ())]
        naming = (each for each in steps if stem in each.text)
        return max(naming, key=lambda each: each.time, default=steps[-1] if steps else None)

    def _port_writer(self, name: str) -> Site | None:
        file = PurePosixPath(name)
        if place := self.port.record.writers.get(file.name):
            return self.port.site_at(place)
        naming = (site for site in reversed(self.port.sites) if any(file.stem in each for each in site.strings))
        return next(naming, None)


def _other_layout(name: str, theirs: Text, ours: Text) -> str:
    if len(theirs.rows) != len(ours.rows):
        return f"The port's {name} has the numbers in {len(ours.rows)} lines, not {len(theirs.rows)}."
    # In a sentence, a comma is only wording.
    is_table = name.lower().endswith(".csv") or not theirs.words
    if is_table and theirs.separators and ours.separators and theirs.separators != ours.separators:
        return f"{name} has {theirs.separators} between its numbers, and the port's has {ours.separators}."
    if theirs.separators == ours.separators == "commas" and theirs.empty_fields != ours.empty_fields:
        return f"The port's {name} leaves other fields empty."
    if lacking := unpadded(chain(*theirs.rows), chain(*ours.rows)):
        return f"The port's {name} lacks the leading zeros of {lacking}."
    if name.lower().endswith(".csv") and theirs.heading and ours.heading and theirs.has_comments != ours.has_comments:
        return f"Only one side marks the heading of {name} as a comment."
    if ((theirs.slack > 0) & (ours.slack > _FAR_FEWER_DIGITS * theirs.slack)).any() or _blurs_a_column(theirs, ours):
        return f"The port's {name} keeps far fewer digits."
    if theirs.heading and not ours.heading and not ours.words:
        return f"{name} has a heading, and the port's has none."
    their_names, our_names = (side.heading.rpartition("\n")[2].count(",") for side in (theirs, ours))
    if theirs.separators == "commas" and their_names and their_names != our_names:
        return f"The heading of {name} names {their_names + 1} columns, and the port's {our_names + 1}."
    return ""


def _blurs_a_column(theirs: Text, ours: Text) -> bool:
    """Five digits of a time stamp say nothing of how it changes down the column."""
    if theirs.table.ndim != 2 or not theirs.values.size or not np.isfinite([theirs.values, theirs.slack]).all():
        return False
    spread = np.ptp(theirs.table, axis=0)
    their_slack, our_slack = (side.slack.reshape(theirs.table.shape).max(axis=0) for side in (theirs, ours))
    is_varied = spread > np.maximum(100 * their_slack, 1e-9 * np.abs(theirs.table).max(axis=0))
    return bool((is_varied & (our_slack > spread / 10)).any())


def _texts_in(site: Site) -> list[str]:
    return [*site.strings, *(node.text for node in site.expression.walk() if node.kind == "text")]


def _stated_words(site: Site) -> list[str]:
    return [word for text in _texts_in(site) for word in tokens_in(without_format_codes(text))]
