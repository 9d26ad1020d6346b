"""The same pair on other inputs: another seed, other arguments, other first values, or other literals on both sides."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.compare.measure import is_distinctive
from pyport.parity.errors import CannotRun
from pyport.parity.experiments.links import Link
from pyport.parity.experiments.session import Change, Session
from pyport.parity.experiments.tracks import Track, reference_tracks
from pyport.parity.fixes import perturbations
from pyport.parity.fixes.mistakes import Mistake
from pyport.parity.fixes.perturbations import Perturbation, cut_short, perturbed
from pyport.parity.octave.job import Setting
from pyport.parity.reference import LiveReference
from pyport.parity.source import builtins
from pyport.parity.source.flow import is_literal
from pyport.parity.source.matlab.program import Program, load_program
from pyport.parity.source.model import SCRIPT, Site
from pyport.parity.sources import Sources
from pyport.parity.values import is_numeric
from pyport.parity.verdict.replays import decompositions_of, draws_of
from pyport.parity.worker.job import Slot

Input = int | Link
"""The position of an argument, or a script's variable with the port's partner of it."""

_MOST_CHOICES = 6
_LARGEST_INPUT = 1_000_000
_LONG_RUN = 20_000
"""With more steps than this, a variant is first made short."""

_SEES_SIGNS = {"abs", "sign", "fix", "floor", "ceil", "round", "rem", "mod", "max", "min"}
_SEES_GAPS = {"isnan", "isfinite", "ismissing", "rmmissing", "omitnan", "nanmean", "nansum", "nanstd", "nanmedian"}
_NUMBER = re.compile(r"(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?![\w])")


@dataclass(eq=False)
class Variant:
    """`changes` give the port the variant's first values, and stand in for its other mistakes."""

    session: Session
    changes: list[Change]
    tracks: dict[Slot, Track]


class Variants:
    """Each is made when an edit first needs it, since it costs a run of the reference."""

    def __init__(self, mistake: Mistake, reference: LiveReference) -> None:
        self.mistake, self.reference, self.session = mistake, reference, mistake.run.session
        self._made: dict[object, Variant | None] = {}

    @cached_property
    def choices(self) -> list[tuple[Input, ...]]:
        """Which inputs to change: first all the earliest; then the statement's own operands; then one at a time.

        The later ones are for a reference that fixes a size, or a port that has a number written into it.
        """
        arguments: tuple[Input, ...] = tuple(range(len(self.reference.setting.arguments)))
        inputs: list[Input] = [*arguments, *self._earliest[::-1], *self._latest]
        singles = ((each,) for each in inputs)
        later = filter(None, ((*arguments, *self._latest), *singles))
        return list(dict.fromkeys([(*arguments, *self._earliest), *later]))[:_MOST_CHOICES]

    def of_inputs(self, choice: tuple[Input, ...], parts_sizes: bool) -> Iterator[Variant]:
        layouts: list[Perturbation] = [perturbations.moved, perturbations.raised, perturbations.shortened]
        layouts += [perturbations.negated] * any(site.calls & _SEES_SIGNS for site in self.mistake.theirs)
        layouts += [perturbations.with_a_gap] * self._expects_gaps
        layouts += [perturbations.oblong] * parts_sizes
        is_long = sum(self.session.trace.counts) > _LONG_RUN
        for number, way in enumerate(layouts, 1):
            if (way, choice) not in self._made:
                self._made[way, choice] = self._with_inputs(choice, cut_short(way) if is_long else way, number)
            if variant := self._made[way, choice]:
                yield variant

    @cached_property
    def _expects_gaps(self) -> bool:
        """Whether the reference provides for NaN on its way to the statement."""
        upstream = self.session.ending.flow.upstream(self.mistake.theirs)
        return any(_SEES_GAPS & {*site.calls, *site.strings} for site in upstream)

    def _with_inputs(self, choice: tuple[Input, ...], way: Perturbation, number: int) -> Variant | None:
        setting = self.reference.setting
        before = [each.theirs.value(0) if isinstance(each, Link) else setting.arguments[each] for each in choice]
        twins = (sum(_is_same(each, other) for other in before[:at]) for at, each in enumerate(before))
        after = {each: perturbed(value, way, count) for each, value, count in zip(choice, before, twins, strict=True)}
        if all(map(_is_same, before, after.values())) and not self.session.trace.draws:
            return None
        links = [each for each in choice if isinstance(each, Link)]
        arguments = tuple(after.get(at, each) for at, each in enumerate(setting.arguments))
        inputs = {**setting.inputs, **{each.theirs.name: after[each] for each in links}}
        other = replace(setting, arguments=arguments, inputs=inputs, seed=setting.seed + number)
        return self._variant(self.reference.program, other, links)

    @cached_property
    def _shared(self) -> dict[Site, Link]:
        """The variables that feed the statement, that both sides have, and that both can be given another value for."""
        upstream, partners = self.session.ending.flow.upstream(self.mistake.theirs), self.mistake.run.marks.partners
        links = (link for track, link in partners.items() if track is link.theirs and track.site in upstream)
        return {link.theirs.site: link for link in links if self._can_replace(link)}

    @cached_property
    def _earliest(self) -> list[Link]:
        """What follows from these keeps its form: `A' * A` stays positive definite."""
        flow = self.session.ending.flow
        return [link for site, link in self._shared.items() if flow.upstream([site]) & self._shared.keys() == {site}]

    @cached_property
    def _latest(self) -> list[Link]:
        flow = self.session.ending.flow
        read = set().union(*(flow.sources.get(each, ()) for each in flow.upstream(self.mistake.theirs, self._shared)))
        return [link for site, link in self._shared.items() if site in read]

    def _can_replace(self, link: Link) -> bool:
        """`inputs` replaces a script's variable after its first assignment."""
        theirs, ours, site, mistake = link.theirs, link.ours, link.theirs.site, self.mistake
        is_plain = site.kind == "assign" and not site.flags & {"part", "hidden", "blank"} and "." not in theirs.name
        if not is_plain or self.session.ending.flow.writers(SCRIPT, site.variable)[:1] != [site]:
            return False
        is_paired = link.is_complete and theirs.total == ours.total == 1 and not link.regrouped and not link.form.order
        is_sure = link.are_namesakes or is_literal(ours.site) or is_distinctive(theirs.value(0))
        is_on_trial = site in mistake.theirs or ours.site in mistake.blamed
        is_free_choice = bool(site.calls & (builtins.RANDOM | builtins.DECOMPOSITIONS))
        is_small = is_numeric(theirs.value(0)) and theirs.sizes[0] <= _LARGEST_INPUT
        return is_paired and is_sure and is_small and not is_on_trial and not is_free_choice

    def of_literals(self, theirs: Iterable[Site], numbers: Mapping[float, float]) -> Variant | None:
        key = tuple(sorted(numbers.items()))
        if key not in self._made:
            program = self.reference.program
            sources = Sources(with_numbers(program.texts, theirs, numbers))
            edited = load_program(program.main.path, sources, program.paths, program.facts)
            self._made[key] = self._variant(edited, self.reference.setting, [])
        return self._made[key]

    def _variant(self, program: Program, setting: Setting, inputs: list[Link]) -> Variant | None:
        """None if the reference refuses it before it comes to the statement."""
        reference, old = self.reference.varied(program, setting), self.session
        try:
            trace = reference.trace
        except CannotRun:
            return None
        if len(trace.sites) != len(old.trace.sites) or not trace.has_run(trace.sites[self.mistake.theirs[0].id]):
            return None
        arguments = reference.setting.arguments
        job = replace(old.job, arguments=arguments, draws=draws_of(trace), decompositions=decompositions_of(trace))
        session = Session(reference, trace, old.port, job, old.options, [])
        is_state = (each.aspect == "whole" and each.steps[0].subscripts for each in self.mistake.run.given)
        session.tracks = reference_tracks(trace, session.again, with_states=any(is_state))
        tracks = {each.slot: each for each in session.tracks}
        if any(_leaves_its_domain(each, tracks.get(each.slot), self._expects_gaps) for each in old.tracks):
            return None
        wanted = [
            *(Change((link,)) for link in inputs),
            *(each for each in self.mistake.other_changes if not each.rounding_only),
        ]
        return Variant(session, [_with_tracks(each, tracks) for each in wanted], tracks)


def _with_tracks(change: Change, tracks: Mapping[Slot, Track]) -> Change:
    links = (replace(each, theirs=tracks[each.theirs.slot]) for each in change.links if each.theirs.slot in tracks)
    return replace(change, links=tuple(links))


def _leaves_its_domain(before: Track, after: Track | None, expects_gaps: bool) -> bool:
    """The root of a negative number, a division by zero, or a search that finds nothing: neither author meant those."""

    def is_usual(track: Track) -> bool:
        is_meant = ~np.isinf(track.flat) if expects_gaps else np.isfinite(track.flat)
        return track.flat.size > 0 and track.flat.dtype.kind != "c" and bool(is_meant.all())

    return after is not None and not is_usual(after) and is_usual(before)


def _is_same(one: Any, other: Any) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_is_same(one[name], other[name]) for name in one)
    is_plain = all(isinstance(each, (int, float, complex, np.number)) or is_numeric(each) for each in (one, other))
    return one is other or (is_plain and np.array_equal(one, other, equal_nan=True))


def shared_literals(theirs: Iterable[Site], ours: Iterable[Site], step: int) -> dict[float, float]:
    """Another value for each number that both sides write equally often.

    0, 1 and 2 are as often an axis or an option, and a subscript means another element on each side.
    """
    counts, subscripts = [Counter[float](), Counter[float]()], {0.0, 1.0, 2.0}
    for side, count in zip((theirs, ours), counts, strict=True):
        for site in {(each.file, each.line, each.statement): each for each in side}.values():
            for node in (*site.expression.walk(), *site.target.walk()):
                count.update([float(node.text)] if node.kind == "number" and _NUMBER.fullmatch(node.text) else [])
                inside = node.children[1:] if node.kind == "index" else ()
                subscripts |= {float(each.text) for each in inside if _NUMBER.fullmatch(each.text)}
    shared = (each for each in counts[0] if counts[0][each] == counts[1][each] and each not in subscripts)
    return {each: each + step if each.is_integer() else each * (1 - 0.07 * step) for each in shared}


def with_numbers(texts: Mapping[Path, str], sites: Iterable[Site], numbers: Mapping[float, float]) -> dict[Path, str]:
    def other(found: re.Match[str]) -> str:
        new = numbers.get(float(found[0]))
        return found[0] if new is None else str(int(new)) if found[0].isdigit() else repr(new)

    lines = {path: text.split("\n") for path, text in texts.items()}
    for path, line in {(site.file, site.line + k) for site in sites for k in range(site.text.count("\n") + 1)}:
        lines[path][line - 1] = _NUMBER.sub(other, lines[path][line - 1])
    return {path: "\n".join(each) for path, each in lines.items()}
