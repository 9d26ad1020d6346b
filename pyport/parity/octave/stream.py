"""Build a Trace from the recorder's output. docs/recording.md describes the format."""

from __future__ import annotations

import dataclasses
import gc
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.errors import CannotRun
from pyport.parity.octave.compatibility import supplied_functions
from pyport.parity.octave.decoding import CALL_ENDS, GRAPHICS_HANDLE, SINGLE_DRAWS, CutShort, Decoder, is_handle
from pyport.parity.octave.failures import place_of
from pyport.parity.octave.layout import excuse_layout
from pyport.parity.octave.number_formats import as_python
from pyport.parity.places import fields_by_path
from pyport.parity.result import Remark
from pyport.parity.source.model import SCRIPT, Expression, Site
from pyport.parity.trace import Call, Decomposition, Draw, Step, Trace
from pyport.parity.values import Opaque

MAX_STEPS = 10_000_000
NARROW_IT = "Check it on a smaller input or with fewer iterations, or check its functions one by one."

FILE_ID = Opaque("file id")
_LONGEST_RANGE = 10_000_000
"""A range of fractions is built as an array, up to this length."""


def read_trace(stream: np.ndarray, sites: list[Site], texts: Mapping[Path, str], enough: int = MAX_STEPS + 1) -> Trace:
    """The trace so far, or its first `enough` steps. It is `complete` only if the recorder's last event is there.

    `texts` are the program's files, in their order.
    """
    return Reader(stream, sites, texts).read(enough)


class Reader(Decoder):
    """`open_calls` are those that have not returned, by their numbers, innermost last.

    `skipping` has the executions that each site leaves out before its next record. `unplaced` are the calls whose
    statement shows only at their caller's next step.
    """

    def __init__(self, stream: np.ndarray, sites: list[Site], texts: Mapping[Path, str]) -> None:
        super().__init__(stream)
        self.texts = texts
        self.trace = Trace(list(sites), Call(SCRIPT, 0), counts=[0] * len(sites))
        self.open_calls = {0: self.trace.root}
        self.remarks = {"supplied": self.trace.supplied, "differs": self.trace.differences, "reading": []}
        self.skipping: dict[int, int] = {}
        self.unplaced: list[Call] = []
        self.unowned_draws: list[Draw] = []
        self.open_singles: dict[str, Draw] = {}
        self.drawn_for_arguments: dict[Call, list[Draw]] = {}
        self.hidden: dict[tuple[int, str], Site] = {}
        self.indexed = {(site.scope, site.variable) for site in sites if "part" in site.flags}
        self.file_ids = {site.id for site in sites if site.expression[:2] == ("call", "fopen") and not site.output}
        self.callers: dict[tuple[str, str], list[Site]] = {}
        for site in sites:
            for name in site.calls if not site.output and "loop end" not in site.flags else ():
                self.callers.setdefault((site.scope, name), []).append(site)
        scripts = {site.file.stem for site in sites if site.scope == SCRIPT}
        self.script_runners = {scope for scope, name in self.callers if name in scripts}

    def read(self, enough: int) -> Trace:
        trace = self.trace
        # The collector would go through the steps so far again and again, and none of them is garbage.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            while self.at < len(self.numbers) and trace.size < enough:
                self.read_record()
        except CutShort:
            trace.complete = False
        finally:
            if was_collecting:
                gc.enable()
        self._tidy_final()
        excuse_layout(trace, self.remarks["reading"])
        return trace

    def _tidy_final(self) -> None:
        """A file id is no number, and the empty counter of a loop that made no pass is no value."""
        final, sites = self.trace.final, [site for site in self.trace.sites if site.scope == SCRIPT]
        assigned = {site.variable for site in sites if site.kind == "assign"}
        for site in sites:
            value = final.get(site.variable)
            if site.id in self.file_ids and isinstance(value, float):
                final[site.variable] = FILE_ID
            elif site.kind == "loop" and site.variable not in assigned and getattr(value, "size", 1) == 0:
                del final[site.variable]

    def read_record(self) -> None:
        numbers, at = self.numbers, self.at
        tag = numbers[at]
        if 0 <= tag < 1:
            self.at += 1
            self.event(*self.values()) if not tag else self._siteless(tag)
            return
        site = self.trace.sites[int(abs(tag))]
        _, number, *passes = self.integers(2 + len(site.loops))
        if tag < 0:
            self.long_record(site, number, tuple(passes), self.values())
            return
        length = 1 if tag == site.id else self.integers(1)[0]
        at, self.at = self.at, self.at + length
        if self.at > len(numbers):
            raise CutShort
        if site.kind == "function" or "lambda" in site.flags:
            values = [GRAPHICS_HANDLE if is_handle(each) else each for each in numbers[at : self.at]]
            self.long_record(site, number, (), values)
            return
        value, call = numbers[at], self.call_of(site, number)
        if site.kind == "print":
            template, shown = site.expression.children[0].text, tuple(numbers[at : self.at])
            self.trace.printed.append(step := self.step(site, call, tuple(passes), [template, *shown]))
            step.text = as_python(template) % shown
        elif site.kind == "condition":
            self.trace.outcomes.setdefault(site.id, set()).add(bool(value))
            self.step(site, call, tuple(passes), bool(value))
        else:
            held = GRAPHICS_HANDLE if is_handle(value) else FILE_ID if site.id in self.file_ids else value
            subscripts = tuple(map(int, numbers[at + 1 : self.at])) if length > 1 else None
            self.assign(site, call, tuple(passes), held, subscripts)

    def _siteless(self, tag: float) -> None:
        if self.at >= len(self.numbers):
            raise CutShort
        number, self.at = self.numbers[self.at], self.at + 1
        if tag == CALL_ENDS:
            self.leave(int(number))
        elif self.skipping or self.trace.is_thinned:
            self._read_singles(tag, number)
        else:
            self._add_draw(Draw(SINGLE_DRAWS[tag], np.array([[number]])))  # type: ignore[arg-type]

    def _read_singles(self, tag: float, first: float) -> None:
        """Once steps are left out, no statement can be told from the next, and single draws are kept together."""
        kind: Any = SINGLE_DRAWS[tag]
        if kind not in self.open_singles:
            self.open_singles[kind] = Draw(kind, [], are_singles=True)
            self.trace.draws.append(self.open_singles[kind])
        numbers, end = self.numbers, self.at
        last = len(numbers) - 1
        while end < last and numbers[end] == tag:
            end += 2
        self.open_singles[kind].values += [first, *numbers[self.at + 1 : end : 2]]
        self.at = end

    def _add_draw(self, draw: Draw) -> None:
        self.open_singles.pop(draw.kind, None)
        self.trace.draws.append(draw)
        self.unowned_draws.append(draw)

    @property
    def innermost(self) -> Call:
        return self.open_calls[next(reversed(self.open_calls))]

    def call_of(self, site: Site, number: int) -> Call:
        """The call that a step belongs to. Those within it have ended, if only by an error that it caught."""
        if not number and not site.scope and len(self.open_calls) == 1:
            return self.trace.root
        if site.scope == SCRIPT:
            # A script that a function runs works in that function's variables.
            runners = (each for each, call in reversed(self.open_calls.items()) if call.scope in self.script_runners)
            number = next(runners, 0) if self.script_runners else 0
        elif not number or number not in self.open_calls:
            return Call(site.scope, self.trace.size)
        while next(reversed(self.open_calls)) != number:
            self.open_calls.popitem()
        return self.open_calls[number]

    def leave(self, number: int) -> None:
        while number in self.open_calls:
            self.open_calls.popitem()

    def step(self, site: Site, call: Call, passes: tuple[int, ...], value: Any) -> Step:
        trace = self.trace
        trace.size += 1
        if trace.size > MAX_STEPS:
            raise CannotRun(f"The trace has more than {MAX_STEPS:,} steps. {NARROW_IT}", site.location)
        trace.last_site = site
        count = trace.counts[site.id] = trace.counts[site.id] + 1 + self.skipping.pop(site.id, 0)
        step = Step(site, trace.size, count, passes, value, call=call)
        steps = trace.steps.setdefault(site.id, [])
        steps.append(step)
        if count > len(steps):
            trace.is_thinned.add(site.id)
        if self.unowned_draws and site.kind == "function" and call.caller:
            # In f(rand), the statement that calls has drawn, and not the first of `f`.
            self.drawn_for_arguments.setdefault(call.caller, []).extend(self.unowned_draws)
            self.unowned_draws = []
        if self.drawn_for_arguments:
            self.unowned_draws += self.drawn_for_arguments.pop(call, ())
        if self.unowned_draws and site.kind != "function":
            for draw in self.unowned_draws:
                # The statement that drew may be one that is no longer recorded.
                draw.step = None if self.skipping or trace.is_thinned else step
            self.unowned_draws = []
        while self.unplaced and self.unplaced[-1].caller is call:
            if (called := self.unplaced.pop()).scope in site.calls:
                called.site = trace.sites[site.statement]
        return step

    def assign(self, site: Site, call: Call, passes: tuple[int, ...], value: Any, subscripts: Any = None) -> None:
        step = self.step(site, call, passes, value)
        step.subscripts = subscripts
        if type(value) is dict and subscripts is None and (site.scope, site.variable) not in self.indexed:
            for path, field in fields_by_path(site.variable, value):
                call.steps.setdefault(path, []).append(dataclasses.replace(step, value=field))
        else:
            call.steps.setdefault(site.variable, []).append(step)

    def long_record(self, site: Site, number: int, passes: tuple[int, ...], values: list[Any]) -> None:
        if site.kind == "function":
            self.enter(site, number, values)
            return
        if "lambda" in site.flags:
            given = {name: value for name, value in zip(site.parameters, values[1:], strict=False) if name != "~"}
            self.step(site, Call(site.scope, self.trace.size, given, caller=self.innermost), (), values[0])
            return
        call = self.call_of(site, number)
        if site.kind == "plot":
            self.trace.plotted.append(self.step(site, call, passes, values))
        elif site.kind in ("print", "write"):
            step = self.step(site, call, passes, values[1:])
            step.text = values[0] if isinstance(values[0], str) else ""
            if site.kind == "print":
                self.trace.printed.append(step)
        elif site.kind == "loop":
            self.step(site, call, passes, _loop_values(values))
        elif "loop end" in site.flags:
            self.step(site, call, passes, values[0].flat[0] if values[0].size == 1 else values[0])
        elif "hidden" in site.flags:
            self.assign(self._named_site(site, values[0]), call, passes, values[1])
        else:
            self.assign(site, call, passes, values[0], tuple(values[1:]) or None)

    def enter(self, site: Site, number: int, values: list[Any]) -> None:
        caller, last = self.innermost, self.trace.last_site
        call = Call(site.scope, self.trace.size, dict(zip(site.parameters, values, strict=False)), {}, caller)
        if candidates := self.callers.get((caller.scope, site.scope)):
            call.site = next((each for each in candidates if last and each.id > last.id), candidates[0])
            if len(candidates) > 1:
                self.unplaced.append(call)
        self.open_calls[number] = call
        self.trace.calls.setdefault(site.scope, []).append(call)
        self.step(site, call, (), [*values[:-1], *values[-1].flat] if "varargin" in call.arguments else values)

    def _named_site(self, site: Site, name: str) -> Site:
        if (site.id, name) not in self.hidden:
            named = dataclasses.replace(site, id=len(self.trace.sites), variable=name, target=Expression("name", name))
            self.hidden[site.id, name] = named
            self.trace.sites.append(named)
            self.trace.counts.append(0)
        return self.hidden[site.id, name]

    def event(self, name: str, *values: Any) -> None:
        trace = self.trace
        if name == "start":
            self.is_octave = bool(values[0])
            trace.engine = f"{'Octave' if self.is_octave else 'MATLAB'} {values[1]}"
        elif name == "draw":
            low, high = np.ravel(values[2]) if len(values) > 2 else (0, 0)
            self._add_draw(Draw(values[0], np.atleast_2d(values[1]), (int(low), int(high))))
        elif name == "decomposition":
            site, function, inputs, outputs = values
            trace.decompositions.append(
                Decomposition(function, trace.sites[int(site)], [*inputs.flat], [*outputs.flat])
            )
        elif name == "skip":
            self.skipping[int(values[0])] = int(values[1])
        elif name == "counts":
            self._settle_counts(*(np.ravel(each).astype(int).tolist() for each in values))
        elif name in self.remarks:
            function, sentence, file, line = values
            known = supplied_functions().get(function)
            remark = Remark(
                function, sentence or (known.sentence if known else ""), place_of([(file, int(line))], self.texts)
            )
            self.remarks[name].append(remark)
        elif name == "file":
            trace.files[values[0]] = np.asarray(values[1]).tobytes()
        elif name == "finding":
            trace.findings.add((values[0], values[1]))
        elif name == "probe":
            trace.probes[int(values[0]), int(values[1])] = list(values[2:])
        elif name in ("input", "final"):
            (trace.inputs_used if name == "input" else trace.final)[values[0]] = values[1]
        elif name == "outputs":
            trace.outputs = list(values)
        elif name == "error":
            trace.error = values[0], list(zip(values[1].flat, map(int, np.ravel(values[2])), strict=True))
            trace.lacks_output = bool(trace.calls.get(trace.entry)) and len(self.open_calls) == 1
        elif name == "end":
            trace.complete = True

    def _settle_counts(self, thinned: list[int], tallied: list[int], counters: list[int], lambdas: list[int]) -> None:
        """Add what ran after each site's last record, from the copy's own counters."""
        trace = self.trace
        left = dict(enumerate(lambdas, 1)) | dict(zip(thinned, counters, strict=False))
        for site, skipped in self.skipping.items():
            if unrecorded := skipped + 1 - left.get(site, 1):
                trace.counts[site] += unrecorded
                trace.is_thinned.add(site)
        for site, tally in zip(tallied, counters[len(thinned) :], strict=False):
            if trace.sites[site].kind != "condition":
                trace.counts[site] = tally
            elif trace.counts[site]:
                trace.outcomes[site] = {True} if tally == trace.counts[site] else {False, bool(tally)}


def _loop_values(values: list[Any]) -> Any:
    """What a loop runs over, from its matrix or its range's bounds; None for a while loop."""
    if len(values) < 2:
        return values[0] if values else None
    bounds = [ord(each[0]) if isinstance(each, str) and each else each for each in values]
    if not all(np.size(each) and np.asarray(each).dtype.kind in "biuf" for each in bounds):
        return range(0)
    start, *step, stop = (float(np.ravel(each)[0]) for each in bounds)
    return _range(start, step[0] if step else 1.0, stop)


@lru_cache(maxsize=16)
def _range(start: float, step: float, stop: float) -> Any:
    """An endless range stops where doubles no longer count."""
    span = (stop - start) / step if step else -1.0
    # As in MATLAB, a last element that passes the stop by rounding alone belongs to the range.
    count = int(min(span * (1 + 3 * np.finfo(float).eps), 2.0**53)) + 1 if span >= 0 else 0
    if start.is_integer() and step.is_integer():
        return range(int(start), int(start) + count * int(step), int(step) or 1)
    return start + step * np.arange(count) if count <= _LONGEST_RANGE else Opaque("range of great length")
