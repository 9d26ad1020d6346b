"""Read the recorder's output: one sequence of little-endian doubles. docs/recording.md describes the format."""

from __future__ import annotations

import dataclasses
import gc
from math import prod
from typing import Any

import numpy as np

from pyport.parity.errors import CannotRun
from pyport.parity.trace import SCRIPT, Call, Decomposition, Draw, Site, Step, Trace
from pyport.parity.values import Opaque, leaves

MAX_STEPS = 10_000_000
NARROW_IT = "Check it on a smaller input or with fewer iterations, or check its functions one by one."

_CLASSES: tuple[Any, ...] = (None, "f8", "f4", "?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8")
_CHAR, _CELL, _STRUCT, _SPARSE, _COMPLEX, _MAP, _OPAQUE = range(20, 27)


def read_trace(stream: np.ndarray, sites: list[Site], enough: int = MAX_STEPS + 1) -> Trace:
    """The trace so far, or its first `enough` steps. It is `complete` only if the recorder's last event is there."""
    _free_old_traces(stream.nbytes)
    reader = _Reader(stream, sites)
    try:
        reader.read(enough)
    except _CutShort:
        reader.trace.complete = False
    return reader.trace


_COLLECT_AFTER_BYTES = 32 << 20
_uncollected_bytes = 0


def _free_old_traces(new_bytes: int) -> None:
    """A finished check leaves its trace in reference cycles, and Python's collector goes by objects, not by bytes."""
    global _uncollected_bytes
    if _uncollected_bytes > _COLLECT_AFTER_BYTES:
        gc.collect()
        _uncollected_bytes = 0
    _uncollected_bytes += new_bytes


class _CutShort(Exception):  # noqa: N818
    pass


class _Reader:
    def __init__(self, stream: np.ndarray, sites: list[Site]) -> None:
        stream.flags.writeable = False
        self.stream, self.numbers, self.at = stream, stream.data, 0
        self.trace = Trace(list(sites), Call(SCRIPT, 0))
        self.call = self.trace.root
        self.passes: dict[int, tuple[int, ...]] = {}
        self.outer_passes: list[dict[int, tuple[int, ...]]] = []
        self.counts = self.trace.counts = [0] * len(sites)
        self.unowned_draws: list[Draw] = []
        self.hidden: dict[tuple[int, str], Site] = {}
        self.indexed = {(site.scope, site.variable) for site in sites if "part" in site.flags}
        self.is_octave = True

    def read(self, enough: int) -> None:
        numbers, sites, size = self.numbers, self.trace.sites, len(self.numbers)
        while self.at < size and self.trace.size < enough:
            at = self.at
            tag = numbers[at]
            site = sites[int(abs(tag))]
            if tag <= 0:
                self.at += 1
                values = [self._value() for _ in range(self._integers(1)[0])]
                self._long_record(site, values) if tag else self._event(*values)
            elif site.kind != "assign":
                self.at += 1
                self._new_pass(site.id, site.loops) if site.kind == "loop" else self._leave(site)
            else:
                is_part = tag != site.id
                self.at += 4 if is_part else 2
                if self.at > size:
                    raise _CutShort
                subscripts = None
                if is_part:
                    row, column = int(numbers[at + 2]), int(numbers[at + 3])
                    subscripts = (row, column) if column else (row,)
                self._assign(site, numbers[at + 1], subscripts)

    def _new_pass(self, loop: int, outer_loops: tuple[int, ...]) -> None:
        outer = self.passes.get(outer_loops[-1], ()) if outer_loops else ()
        last = self.passes.get(loop)
        self.passes[loop] = (*outer, last[-1] + 1 if last and last[:-1] == outer else 1)
        self.trace.last_site = self.trace.sites[loop]
        self.counts[loop] += 1

    def _step(self, site: Site, value: Any, subscripts: tuple[Any, ...] | None = None) -> Step:
        trace = self.trace
        if site.scope != self.call.scope:
            self._unwind_to(site.scope)
        if "opens loop" in site.flags:
            self._new_pass(site.loops[-1], site.loops[:-1])
        trace.size += 1
        if trace.size > MAX_STEPS:
            raise CannotRun(f"The trace has more than {MAX_STEPS:,} steps. {NARROW_IT}", site.location)
        trace.last_site = site
        count = self.counts[site.id] = self.counts[site.id] + 1
        step = Step(site, trace.size, count, self.passes[site.loops[-1]] if site.loops else (), value, subscripts)
        if self.unowned_draws:
            for draw in self.unowned_draws:
                draw.step = step
            self.unowned_draws = []
        return step

    def _assign(self, site: Site, value: Any, subscripts: tuple[Any, ...] | None) -> None:
        step = self._step(site, value, subscripts)
        steps = self.call.steps
        if type(value) is dict and subscripts is None and (site.scope, site.variable) not in self.indexed:
            for path, field in leaves(site.variable, value):
                self.trace.size += 1
                steps.setdefault(path, []).append(dataclasses.replace(step, time=self.trace.size, value=field))
        elif site.variable in steps:
            steps[site.variable].append(step)
        else:
            steps[site.variable] = [step]

    def _long_record(self, site: Site, values: list[Any]) -> None:
        if site.kind == "function":
            self.outer_passes.append(self.passes)
            self.passes = {}
            self.call = Call(
                site.scope, self.trace.size, dict(zip(site.parameters, values, strict=False)), {}, self.call
            )
            self.trace.calls.setdefault(site.scope, []).append(self.call)
        elif site.kind in ("print", "plot"):
            (self.trace.printed if site.kind == "print" else self.trace.plotted).append(self._step(site, values))
        elif "hidden" in site.flags:
            self._assign(self._named_site(site, values[0]), values[1], None)
        elif site.kind == "assign":
            self._assign(site, values[0], tuple(values[1:]) or None)

    def _named_site(self, site: Site, name: str) -> Site:
        if (site.id, name) not in self.hidden:
            self.hidden[site.id, name] = dataclasses.replace(site, id=len(self.trace.sites), variable=name)
            self.trace.sites.append(self.hidden[site.id, name])
            self.counts.append(0)
        return self.hidden[site.id, name]

    def _leave(self, function: Site) -> None:
        self._unwind_to(function.scope)
        if self.call.caller:
            self.call, self.passes = self.call.caller, self.outer_passes.pop()

    def _unwind_to(self, scope: str) -> None:
        """Leave the calls that an error, caught further out, ended without a mark."""
        call: Call | None = self.call
        depth = 0
        while call and call.scope != scope:
            call, depth = call.caller, depth + 1
        # A script that a function runs works in that function's variables.
        if call and depth and (scope != SCRIPT or not self._runs_scripts(self.call.scope)):
            self.call, self.passes = call, self.outer_passes[-depth]
            del self.outer_passes[-depth:]

    def _runs_scripts(self, scope: str) -> bool:
        scripts = {site.file.stem for site in self.trace.sites if site.scope == SCRIPT}
        return any(site.scope == scope and site.calls & scripts for site in self.trace.sites)

    def _event(self, name: str, *values: Any) -> None:
        trace = self.trace
        if name == "start":
            self.is_octave = bool(values[0])
            trace.engine = f"{'Octave' if self.is_octave else 'MATLAB'} {values[1]}"
        elif name == "draw":
            low, high = np.ravel(values[2]) if len(values) > 2 else (0, 0)
            trace.draws.append(Draw(values[0], np.atleast_2d(values[1]), (int(low), int(high))))
            self.unowned_draws.append(trace.draws[-1])
        elif name == "decomposition":
            site, function, inputs, outputs = values
            trace.decompositions.append(
                Decomposition(function, trace.sites[int(site)], [*inputs.flat], [*outputs.flat])
            )
        elif name == "probe":
            trace.probes[int(values[0]), int(values[1])] = list(values[2:])
        elif name == "input":
            trace.inputs_used[values[0]] = values[1]
        elif name == "outputs":
            trace.outputs = list(values)
        elif name == "error":
            trace.error = values[0], list(zip(values[1].flat, map(int, np.ravel(values[2])), strict=True))
        elif name == "end":
            trace.complete = True

    def _take(self, count: int) -> np.ndarray:
        self.at += count
        if self.at > len(self.numbers):
            raise _CutShort
        return self.stream[self.at - count : self.at]

    def _integers(self, count: int) -> list[int]:
        self.at += count
        if self.at > len(self.numbers):
            raise _CutShort
        return [int(number) for number in self.numbers[self.at - count : self.at]]

    def _value(self) -> Any:
        code, dimensions = self._integers(2)
        shape = self._integers(dimensions)
        if code < _CHAR:
            data = self._take(prod(shape))
            if code == 1:
                return float(data[0]) if data.size == 1 else data.reshape(shape, order="F")
            typed = data.view(_CLASSES[code]) if code >= 10 else data.astype(_CLASSES[code])
            return typed[0] if data.size == 1 else typed.reshape(shape, order="F")
        if code == _CHAR:
            codes = self._take(prod(shape))
            if codes.size == 0 or shape[0] == 1:
                return self._text(codes)
            return _cell([self._text(row) for row in codes.reshape(shape[0], -1, order="F")], [shape[0], 1])
        if code == _CELL:
            return _cell([self._value() for _ in range(prod(shape))], shape)
        first = self._value()
        if code == _OPAQUE:
            return Opaque(first.replace("_", " "))
        second = self._value()
        if code == _STRUCT:
            names, fields = list(first.flat), second.ravel(order="F")
            structs = [dict(zip(names, fields[k * len(names) :], strict=False)) for k in range(prod(shape))]
            return structs[0] if len(structs) == 1 else _cell(structs, shape)
        if code == _SPARSE:
            from scipy.sparse import csc_array

            rows, columns = (np.ravel(each).astype(int) - 1 for each in (first, second))
            return csc_array((np.ravel(self._value()), (rows, columns)), shape=shape)
        if code == _MAP:
            keys = (key if isinstance(key, str) else f"{key:g}" for key in first.flat)
            return dict(zip(keys, second.flat, strict=True))
        # Multiplying by 1j would turn an infinite imaginary part into NaN.
        number = np.asarray(first).astype(np.result_type(first, np.complex64) if np.ndim(first) else complex)
        number.imag = second
        return number if number.ndim else complex(number)

    def _text(self, codes: np.ndarray) -> str:
        if self.is_octave:
            return codes.astype("u1").tobytes().decode(errors="replace")
        return codes.astype("<u2").tobytes().decode("utf-16-le", errors="replace")


def _cell(items: list[Any], shape: list[int]) -> np.ndarray:
    return np.fromiter(items, object, len(items)).reshape(shape, order="F")
