"""The hooks that the instrumented port calls: they record its values, and make the job's substitutions."""

from __future__ import annotations

import copy
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from pyport.parity.array_files import ArrayReader, ArrayWriter, Stored
from pyport.parity.thinning import CHECKPOINT_ELEMENTS, FIRST_ELEMENTS, FIRST_EXECUTIONS
from pyport.parity.values import Differently, Opaque, plain, size_of
from pyport.parity.worker.job import Job, PortCall, RunRecord, Series, Sharing, Slot, Substitution
from pyport.parity.worker.substitute import NO_VALUE, call_key, substituted

_SEARCHES_FOR_SHARING = 3
"""An alias may arise only in a loop's second pass, so a write in place is looked at this many times."""

_PASSES_BETWEEN_CLOCK_READINGS = 1024


class Halt(BaseException):
    """Ends the port's run. It is no Exception, so that the port's own handlers let it pass."""


def snapshot(value: Any, may_change: bool = True) -> Any:
    kind = type(value)
    if kind is float or kind is bool or kind is np.float64:
        return value
    try:
        return plain(value, copy=may_change)
    except Exception:
        return Opaque(kind.__name__)


def for_python(value: Any) -> Any:
    return copy.deepcopy(value.python if isinstance(value, Differently) else value)


class _Frame:
    """One call of a port's function. `cursors` has, for each substitution by call, the values that are left."""

    __slots__ = ("arguments", "caller", "cursors", "serial")

    def __init__(self, serial: int, caller: int, arguments: Sequence[Any]) -> None:
        self.serial, self.caller, self.arguments = serial, caller, arguments
        self.cursors: dict[Substitution, Iterator[Any]] = {}


class _Written:
    """Stands for an array in `array[key] = value`, to learn the key."""

    __slots__ = ("container", "recorder", "site")

    def __init__(self, recorder: Recorder, site: int, container: Any) -> None:
        self.recorder, self.site, self.container = recorder, site, container

    def __getitem__(self, key: Any) -> Any:
        return self.container[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.container[key] = value
        self.recorder.wrote(self.site, self.container, key)


class Recorder:
    """A site is `open` while it is recorded or substituted; after that it costs a count, but for its checkpoints."""

    def __init__(self, job: Job) -> None:
        self.job, self.record = job, RunRecord(inputs_left=list(job.inputs))
        self.counts, self.last_times = [0] * job.site_count, [0] * job.site_count
        self.is_open = [True] * job.site_count
        self.wholes = [Slot(site, "whole") for site in range(job.site_count)]
        self.parts = [Slot(site, "part") for site in range(job.site_count)]
        self.wanted = [_wanted(site, job) for site in range(job.site_count)]
        self.elements: dict[Slot, int] = defaultdict(int)
        self.substitutions: dict[tuple[int, str], list[Substitution]] = defaultdict(list)
        for each in job.substitutions:
            self.substitutions[each.slot.site, each.slot.aspect].append(each)
        self.stay_open = {each.slot.site for each in job.substitutions} | job.unshared | job.stretches.keys()
        self.calls_by_key: dict[Substitution, dict[str, list[int]]] = {}
        self.frames = [_Frame(0, 0, ())]
        self.workspaces: dict[int, dict[str, Any]] = {}
        self.passes, self.lately = [0] * job.site_count, [0] * job.site_count
        self.time = self.running = self.all_passes = self.calls = 0
        self.replacement: Any = None
        self.reader, self.writer = ArrayReader(), ArrayWriter(job.array_file)
        self.stored_at_the_end: dict[int, Stored] = {}
        self.deadline = time.monotonic() + job.timeout

    def hooks(self) -> dict[str, Any]:
        names = ("step", "take", "at", "input", "result", "test", "loop", "new_pass", "enter", "leave")
        hooks = {name: getattr(self, name) for name in names}
        return hooks | {"unshared": self.job.unshared, "own_copy": copy.deepcopy, "compiles": self.job.compiles}

    def _is_due(self, site: int) -> int:
        """Count an execution. The count if there is anything more to do for it, else 0."""
        count = self.counts[site] = self.counts[site] + 1
        self.time = self.last_times[site] = self.time + 1
        return count if self.is_open[site] or not count & (count - 1) else 0

    def _snapshot(self, value: Any) -> Any:
        return self.writer.stored(value) if self.writer.takes(value) else snapshot(value)

    def _keep(self, slot: Slot, count: int, value: Any) -> bool:
        """Record a value unless the slot is spent; say whether it has room for more."""
        # The whole array after each write to a part of it would grow with the square of the passes.
        is_whole_after_part = slot.aspect == "whole" and self.parts[slot.site] in self.elements
        has_room = self._has_room(slot, count, is_whole_after_part)
        if has_room or not (count & (count - 1) or is_whole_after_part or self.elements[slot] >= CHECKPOINT_ELEMENTS):
            series = self.record.series.get(slot) or self.record.series.setdefault(slot, Series())
            # A list of Python's own floats is pickled twenty times as fast.
            kept = float(value) if type(value) is np.float64 else self._snapshot(value)
            self.elements[slot] += 1 if type(kept) is float else size_of(kept)
            series.counts.append(count)
            series.times.append(self.time)
            series.values.append(kept)
            series.calls.append(self.frames[-1].serial)
        return has_room

    def _substitute(self, site: int, aspect: str, count: int, value: Any, position: int = 0) -> Any:
        """The value to go on with."""
        for each in self.substitutions.get((site, aspect), ()):
            given = next(self._cursor(each), NO_VALUE) if each.by_call else each.values.get(count, NO_VALUE)
            if given is not NO_VALUE and each.slot.position == position:
                given = self.reader.loaded(given)
                in_place = each.rounding_only or site in self.job.writes_in_place
                try:
                    value, is_changed = substituted(value, each.slot.field, given, each.rounding_only, in_place)
                except (TypeError, ValueError, OverflowError):
                    # The guess paired two values of kinds that have nothing in common.
                    continue
                if is_changed:
                    self.record.substituted.add(each.slot)
        return value

    def _cursor(self, substitution: Substitution) -> Iterator[Any]:
        """The values of the reference's call that shares the most arguments with this one."""
        frame = self.frames[-1]
        if substitution not in frame.cursors:
            if substitution not in self.calls_by_key:
                index = self.calls_by_key[substitution] = defaultdict(list)
                for number, (keys, _) in enumerate(substitution.by_call):
                    for key in keys:
                        index[key].append(number)
            own = call_key(frame.arguments)
            rarest = min(filter(None, map(self.calls_by_key[substitution].get, own)), key=len, default=[])
            calls = [substitution.by_call[number] for number in rarest]
            frame.cursors[substitution] = iter(max(calls, key=lambda call: len(call[0] & own))[1] if calls else ())
        return frame.cursors[substitution]

    def step(self, site: int, value: Any) -> bool:
        """Called after each assignment. True asks the port to bind the name to what `take` gives."""
        count = self.counts[site] = self.counts[site] + 1
        self.time = self.last_times[site] = self.time + 1
        if not self.is_open[site] and count & (count - 1):
            return False
        has_room, part = False, self.parts[site]
        if site in self.job.writes_in_place:
            if count <= _SEARCHES_FOR_SHARING:
                self._note_sharing(site, value)
            if site in self.job.appends and type(value) is list and value:
                self.wrote(site, value, -1, count)
            has_room = part in self.elements and self._has_room(part, count)
        if type(value) in (list, tuple):
            self.record.listed.add(site)
        has_room |= self._keep(self.wholes[site], count, value)
        self.is_open[site] = has_room or site in self.stay_open
        is_given = (site, "whole") in self.substitutions
        self.replacement = self._substitute(site, "whole", count, value) if is_given else value
        if site in self.job.unshared and site not in self.job.writes_in_place:
            self.replacement = copy.deepcopy(value)
        return self.replacement is not value

    def _has_room(self, slot: Slot, count: int, is_always_thinned: bool = False) -> bool:
        if not is_always_thinned and count in self.wanted[slot.site]:
            return True
        return count <= FIRST_EXECUTIONS and self.elements[slot] < FIRST_ELEMENTS

    def take(self) -> Any:
        return self.replacement

    def at(self, site: int, container: Any) -> Any:
        if site in self.job.targets:
            frame = sys._getframe(1)
            container = (frame.f_globals | dict(frame.f_locals)).get(self.job.targets[site], container)
        count = self.counts[site] + 1
        is_due = self.is_open[site] or not count & (count - 1)
        return (
            _Written(self, site, container) if is_due and isinstance(container, (np.ndarray, list, dict)) else container
        )

    def wrote(self, site: int, container: Any, key: Any, count: int = 0) -> None:
        count = count or self.counts[site] + 1
        part = container[key]
        self._keep(self.parts[site], count, part)
        if (site, "part") in self.substitutions and (given := self._substitute(site, "part", count, part)) is not part:
            container[key] = given

    def _note_sharing(self, site: int, value: Any) -> None:
        """Find the other names, in every running function of the port, that this write has changed too."""
        if not isinstance(value, (np.ndarray, list, dict)):
            return
        files = {file for file, _ in self.job.modules.values()}
        frame: Any = sys._getframe(2)
        names: list[Sharing] = []
        while frame:
            if frame.f_code.co_filename in files:
                function = frame.f_code.co_name.removesuffix("<module>")
                for name, other in list(frame.f_locals.items()):
                    if _shares(other, value):
                        names.append(Sharing(site, name, function, False))
                    elif isinstance(other, (list, tuple, dict)) and not name.startswith("__"):
                        items = islice(other.values() if isinstance(other, dict) else reversed(other), 16)
                        names += [Sharing(site, name, function, True) for item in items if _shares(item, value)][:1]
            frame = frame.f_back
        if len(names) > 1:
            self.record.sharing += [each for each in names if each not in self.record.sharing]

    def input(self, name: str, value: Any) -> Any:
        if name not in self.record.inputs_left:
            return value
        self.record.inputs_left.remove(name)
        return for_python(self.job.inputs[name])

    def result(self, site: int, value: Any, *arguments: Any) -> Any:
        """Called with each returned value; for a lambda, with its arguments too."""
        if not (count := self._is_due(site)):
            return value
        if arguments:
            self._push(site, arguments)
        self.is_open[site] = self._keep(self.wholes[site], count, value) or site in self.stay_open
        value = self._substitute(site, "whole", count, value)
        if arguments:
            self.frames.pop()
        return value

    def test(self, site: int, value: Any) -> bool:
        outcome = bool(value)
        if not (count := self._is_due(site)):
            return outcome
        self.is_open[site] = self._keep(Slot(site, "outcome"), count, outcome) or site in self.stay_open
        return bool(self._substitute(site, "outcome", count, outcome))

    def loop(self, site: int, items: Any) -> Any:
        """Called when a loop starts, with what a for loop goes through."""
        self.lately[site] = 0
        if items is None or not (count := self._is_due(site)):
            return items
        is_counting = isinstance(items, range) or (isinstance(items, np.ndarray) and items.ndim == 1)
        passes = items if is_counting else range(len(items)) if isinstance(items, (list, tuple, np.ndarray)) else None
        if passes is not None:
            self.is_open[site] = self._keep(Slot(site, "range"), count, passes) or site in self.stay_open
        for each in self.substitutions.get((site, "range"), ()):
            if count in each.values:
                self.record.substituted.add(each.slot)
                given = each.values[count]
                given = given.astype(int).tolist() if isinstance(items, range) else given
                return given if is_counting else islice(items, len(given))
        return items

    def new_pass(self, loop: int) -> None:
        self.lately[loop] += 1
        self.passes[loop] += 1
        self.all_passes += 1
        if not self.all_passes % _PASSES_BETWEEN_CLOCK_READINGS:
            if time.monotonic() > self.deadline:
                raise Halt(f"The port did not finish in {self.job.timeout:g} s. Is a loop endless? See --timeout.")
            if 0 < self.job.most_passes < self.all_passes:
                raise Halt("It made far more passes than the reference, and was halted.")

    def _push(self, site: int, arguments: Sequence[Any]) -> None:
        self.calls += 1
        self.frames.append(_Frame(self.calls, self.running, arguments))
        count = self.counts[site]
        is_recorded = count <= FIRST_EXECUTIONS or count in self.wanted[site] or not count & (count - 1)
        if is_recorded and self.elements[Slot(site, "range")] < FIRST_ELEMENTS:
            kept = tuple(map(self._snapshot, arguments))
            self.elements[Slot(site, "range")] += size_of(list(kept))
            self.record.calls[self.calls] = PortCall(site, self.running, kept)

    def enter(self, site: int, *arguments: Any) -> Sequence[Any]:
        """Called at the start of each call of one of the port's functions; returns the arguments to go on with."""
        if not (count := self._is_due(site)):
            self.calls += 1
            self.frames.append(_Frame(self.calls, self.running, arguments))
            return arguments
        self._push(site, arguments)
        rooms = [self._keep(Slot(site, "argument", (), k), count, each) for k, each in enumerate(arguments)]
        self.is_open[site] = any(rooms) or site in self.stay_open
        if site in self.stay_open:
            arguments = tuple(self._substitute(site, "argument", count, each, k) for k, each in enumerate(arguments))
            self.frames[-1].arguments = arguments
        return arguments

    def leave(self, site: int) -> None:
        if len(self.frames) > 1:
            self.running = self.frames.pop().caller
        if self.counts[site] == 1:
            self.workspaces[site] = dict(sys._getframe(1).f_locals)

    def finish(self, namespace: dict[str, Any]) -> RunRecord:
        record = self.record
        record.counts, record.last_times = self.counts, self.last_times
        record.passes = {site: (total, self.lately[site]) for site, total in enumerate(self.passes) if total}
        record.variables = self._values_of(namespace)
        if record.returned is None:
            record.workspaces = {
                site: self._values_of(each) for site, each in self.workspaces.items() if self.counts[site] == 1
            }
        return record

    def _values_of(self, namespace: dict[str, Any]) -> dict[str, Any]:
        """Without what was imported from a library, such as the hundreds of names of `from pylab import *`."""
        numpy = vars(np)
        return {
            name: self._final(value)
            for name, value in namespace.items()
            if not name.startswith("__") and numpy.get(name, NO_VALUE) is not value
        }

    def _final(self, value: Any) -> Any:
        """Nothing changes any more, so an array with several names is stored once."""
        if not self.writer.takes(value):
            return snapshot(value, may_change=False)
        if id(value) not in self.stored_at_the_end:
            self.stored_at_the_end[id(value)] = self.writer.stored(value)
        return self.stored_at_the_end[id(value)]


def _wanted(site: int, job: Job) -> range:
    """The executions to record however long the run is. Each end of an inner loop would hold a whole array again."""
    is_in_full = site not in job.loop_ends if job.in_full is None else site in job.in_full
    return range(sys.maxsize) if is_in_full else job.stretches.get(site, range(0))


def _shares(one: Any, other: Any) -> bool:
    if one is other:
        return True
    if type(one) is not np.ndarray or type(other) is not np.ndarray or not np.may_share_memory(one, other):
        return False
    # Two columns of one matrix lie in the same stretch of memory. The exact test can be slow past two axes.
    return max(one.ndim, other.ndim) > 2 or bool(np.shares_memory(one, other))
