"""Inputs for a whole toolbox. Callers go first, so that each helper gets the calls that they were seen to make."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pyport import parity
from pyport.audit.changes import Changes
from pyport.audit.inputs.finding import MOST_ELEMENTS, PATIENCE, Found, calls_seen, find_inputs
from pyport.audit.result import Example
from pyport.audit.storing import Store
from pyport.audit.toolboxes.pairing import Pair
from pyport.audit.toolboxes.reference import Function, Toolbox
from pyport.audit.values import digest, weight
from pyport.audit.working import Progress, Work, answers
from pyport.parity.errors import CannotRun
from pyport.parity.places import leaves

STAGE = "Finding inputs"
MOST_SEEN = 5
"""Calls taken from the callers: after a few, more of them are mostly alike."""


class Gatherer:
    """`seen` has the calls of each function, by who made them."""

    def __init__(
        self, toolbox: Toolbox, pairs: list[Pair], changes: Changes, store: Store, home: Path, progress: Progress
    ) -> None:
        self.toolbox, self.changes, self.store, self.home, self.progress = toolbox, changes, store, home, progress
        self.pairs = [pair for pair in pairs if not pair.settings.skip]
        self.found: dict[str, Found] = {}
        self.seen: dict[str, dict[str, list[Example]]] = {}
        self.notes: list[str] = []

    def gather(self, wanted: list[Pair]) -> dict[str, Found]:
        names = {pair.function.name for pair in wanted}
        needed = [pair for pair in self.pairs if pair.function.name in names or self._reaches(pair.function, names)]
        demos = [demo for demo in self.toolbox.demos if self._reaches(demo, names)]
        self._run_demos(demos, wanted[0], len(demos) + len(needed))
        self._find(needed, len(demos))
        if lacking := [
            pair for pair in wanted if not self.found[pair.name].examples and not self.found[pair.name].error
        ]:
            parameters = {name for pair in lacking for name in pair.function.parameters}
            makers = [
                pair
                for pair in self.pairs
                if pair.name not in self.found and parameters & {*pair.function.parameters, *pair.function.outputs}
            ]
            self._find(makers, 0)
            namesakes = {name: found.values for name, found in sorted(self.found.items())}
            self._collect("namesakes", [self._work(pair, namesakes) for pair in lacking], 0, len(lacking))
        return self.found

    def _reaches(self, caller: Function, names: Collection[str]) -> bool:
        return any(each.name in names and each is not caller for each in self.changes.reached(caller))

    def _run_demos(self, demos: list[Function], pair: Pair, total: int) -> None:
        packages, timeout = list(pair.settings.packages), pair.settings.timeout * PATIENCE * 2
        works = [
            Work(
                demo.file.relative_to(self.toolbox.folder).as_posix(),
                digest(self.changes.of_reference(demo), pair.paths, packages, timeout),
                partial(_calls_by_demo, demo.file, pair.paths, packages, timeout),
                lambda fault: ({}, fault),
            )
            for demo in demos
        ]
        for done, (work, (calls, fault), _) in enumerate(answers("demos", works, self.store), 1):
            self._note_calls(work.name, calls)
            self.notes += [f"{work.name} gave no inputs: {fault}"] if fault else []
            self.progress(STAGE, done, total)
        self.notes.sort()

    def _find(self, pairs: list[Pair], done: int) -> None:
        total = done + len(pairs)
        for wave in self._waves(pairs):
            self._collect("inputs", [self._work(pair, {}) for pair in wave], done, total)
            done += len(wave)

    def _waves(self, pairs: list[Pair]) -> Iterator[list[Pair]]:
        """Each holds the functions that none of the rest calls. Those that call each other go together."""
        below = {pair.name: {each.name for each in self.changes.reached(pair.function)} for pair in pairs}
        while pairs:
            wave = [
                pair
                for pair in pairs
                if not any(
                    pair.function.name in below[other.name] and other.function.name not in below[pair.name]
                    for other in pairs
                )
            ]
            yield wave
            pairs = [pair for pair in pairs if not any(pair is each for each in wave)]

    def _work(self, pair: Pair, namesakes: Mapping[str, Mapping[str, Any]]) -> Work:
        by_caller = self.seen.get(pair.function.name, {})
        calls = [each for caller in sorted(by_caller) for each in by_caller[caller]]
        seen = _varied(sorted(calls, key=lambda each: (not each.vouched, weight(each.arguments) > MOST_ELEMENTS)))
        namesakes = {
            name: values for name, values in namesakes.items() if values.keys() & set(pair.function.parameters)
        }
        port = pair.port and replace(pair.port, lines=range(0))
        key = digest(self.changes.of_reference(pair.function, pair.settings), pair.paths, port, seen, namesakes)
        return Work(
            pair.name, key, partial(find_inputs, pair, seen, namesakes, self.home), lambda fault: Found(error=fault)
        )

    def _collect(self, kind: str, works: list[Work], done: int, total: int) -> None:
        for count, (work, found, _) in enumerate(answers(kind, works, self.store), done + 1):
            self.found[work.name] = found
            self._note_calls(work.name, found.calls)
            self.progress(STAGE, count, total)

    def _note_calls(self, caller: str, calls: Mapping[str, list[Example]]) -> None:
        for name, examples in calls.items():
            self.seen.setdefault(name, {})[caller] = list({digest(each.arguments): each for each in examples}.values())


def _varied(calls: list[Example]) -> list[Example]:
    """First one call of each kind, by its fields, texts and flags; then one from each caller."""

    def kind(call: Example) -> str:
        return digest(
            [
                (place, leaf if isinstance(leaf, str) or (leaf.size == 1 and leaf.item() in (0, 1)) else None)
                for place, leaf in leaves(call.arguments)
            ]
        )

    kinds: dict[str, Example] = {}
    callers: dict[str, Example] = {}
    for call in calls:
        kinds.setdefault(kind(call), call)
        callers.setdefault(call.source, call)
    firsts = (*kinds.values(), *callers.values())
    return [*{digest(each.arguments): each for each in (*firsts, *calls)}.values()][:MOST_SEEN]


def _calls_by_demo(
    file: Path, paths: tuple[Path, ...], packages: list[str], timeout: float
) -> tuple[dict[str, list[Example]], str]:
    try:
        side = parity.run_reference(file, paths=paths, packages=packages, timeout=timeout)
    except CannotRun as error:
        return {}, error.failure.message.partition("\n")[0]
    return calls_seen(side, f"a call by {file.name}", vouched=True), ""
