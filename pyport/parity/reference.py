"""The reference as a check sees it: a trace, and ways to ask for more about it."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from pyport.parity import progress
from pyport.parity.errors import CannotRun
from pyport.parity.octave.arguments import has_options
from pyport.parity.octave.facts import facts_of
from pyport.parity.octave.instrument import instrument
from pyport.parity.octave.job import Job, Setting, outputs_asked
from pyport.parity.octave.runner import run_job
from pyport.parity.octave.stream import read_trace
from pyport.parity.octave.writer import Purpose
from pyport.parity.source.builtins import CLOCKS, SOLVERS
from pyport.parity.source.matlab.program import Fact, File, Program, parameters_of
from pyport.parity.trace import Trace

Probes = Mapping[tuple[int, int], Sequence[Any]]
"""What a statement gave under each nudge, by the statement and the count of its execution."""
Due = Mapping[int, Sequence[int]]
"""The executions to probe, by statement."""

PATIENCE = 4
"""A nudged run may take this many times the passes of the plain one's longest loop, and of its time."""
SPARE_PASSES, SPARE_SECONDS = 1000, 10.0
"""What a nudged run gets besides, so that a short one is not cut off by chance."""
_SPARE_SECONDS_OF_A_VARIANT = 5.0
_MOST_VARIED, _VARIED_BYTES = 64, 1024**3
"""Of the variants that are kept for later checks."""
_BYTES_OF_A_STEP = 300
SECONDS_PER_NUDGE = 0.005
"""A generous price for one evaluation of a nudged statement, which is a hundred times slower than a plain one."""


class Reference(Protocol):
    """A running Octave, or a recording."""

    path: Path
    setting: Setting

    @property
    def trace(self) -> Trace:
        """The run, as far as it came: see `Trace.stopped`."""

    def probe(self, due: Due) -> Probes:
        """Evaluate statements again under each nudge, while the run goes on with exact values."""

    def shake(self, due: Due, statements: frozenset[int], trial: int) -> Probes | None:
        """What the due statements give in a run where `statements` stay nudged. None if that cannot be run."""

    def reversed(self) -> Reference:
        """The same reference, run with the opposite sign on every eigenvector and singular vector."""

    def again(self) -> Trace | None:
        """A run in which the calendar, clocks and temporary names all read differently. None if it reads none."""

    def refined(self) -> Trace | None:
        """A run in which each iterative solver is asked for about ten digits. None if it calls none."""

    def in_full(self, sites: frozenset[int]) -> Trace:
        """A run that records every execution of these sites. A recording gives what it has."""

    def with_stretches(self, stretches: Mapping[int, range]) -> Trace:
        """A run that also records these executions of each site. A recording gives what it has."""


def has_called(trace: Trace, functions: Set[str]) -> bool:
    return any(site.calls & functions and trace.has_run(site) for site in trace.sites)


@lru_cache(maxsize=256)
def _remembered(files: tuple[File, ...]) -> set[Fact]:
    """Facts that spare a later check of the same files its second run. One that no longer holds costs only time."""
    return set()


class LiveReference:
    """The first run settles what the source cannot: how many outputs there are, and each kind of Fact."""

    def __init__(self, program: Program, setting: Setting, is_reversed: bool = False) -> None:
        self.program, self.setting, self.path, self.is_reversed = program, setting, program.main.path, is_reversed
        if setting.engine not in ("octave", "matlab"):
            raise CannotRun(f"The engine must be octave or matlab, not {setting.engine}.")
        purpose = Purpose(
            frozenset(setting.inputs), every_step=setting.every_step, is_portable=setting.engine == "matlab"
        )
        self.trace_job = Job(purpose, is_reversed)
        self.seconds = 0.0
        self.program = replace(program, facts=program.facts | _remembered(program.files))
        self._reruns: dict[Purpose, Trace] = {}
        self._probed: dict[tuple[int, int], Sequence[Any]] = {}
        self._varied: dict[object, LiveReference] = {}
        self._check_call()

    def _check_call(self) -> None:
        entry, given = self.program.entry, len(self.setting.arguments)
        name = self.path.name
        if entry is None:
            if given:
                raise CannotRun(f"{name} is a script, so it takes no arguments. Replace its variables with inputs=.")
        elif self.setting.inputs:
            raise CannotRun(f"{name} is a function, so pass its arguments, not inputs=.")
        elif (
            given > len(parameters := parameters_of(entry)) and "varargin" not in parameters and not has_options(entry)
        ):
            raise CannotRun(f"{name} takes {len(parameters)} arguments, but {given} were given.")

    def run(self, job: Job) -> tuple[Trace, np.ndarray]:
        progress.note("Running the reference" + " again" * ("first_run" in vars(self)))
        return run_job(self.program, self.setting, job)

    @cached_property
    def first_run(self) -> tuple[Trace, np.ndarray]:
        while True:
            start = time.monotonic()
            trace, stream = self.run(self.trace_job)
            self.seconds = time.monotonic() - start
            if trace.lacks_output and (asked := outputs_asked(self.program, self.setting)):
                self.setting = replace(self.setting, outputs=asked - 1)
            elif settled := self._knowing_more(trace, stream):
                return settled, stream

    def _knowing_more(self, trace: Trace, stream: np.ndarray) -> Trace | None:
        """The trace in the light of what it showed, or None if that changes the copy and the run must be made again."""
        before = instrument(self.program, self.trace_job.purpose)
        if not (new := facts_of(trace, before, self.program) - self.program.facts):
            return trace
        self.program = self.program.knowing(new)
        _remembered(self.program.files).update(fact for fact in new if fact.kind in ("array", "complex", "missing"))
        copy = instrument(self.program, self.trace_job.purpose)
        if not copy.runs_as(before) or any(fact.kind == "missing" for fact in new):
            return None
        known = read_trace(stream, copy.sites, self.program.texts) if not trace.stopped or trace.error else trace
        known.files, known.too_large = trace.files, trace.too_large
        known.stopped, known.is_gap, known.findings = trace.stopped, trace.is_gap, trace.findings
        return self._knowing_more(known, stream)

    @cached_property
    def trace(self) -> Trace:
        trace = self.first_run[0]
        if not trace.stopped:
            require_inputs(trace, self.setting, self.path)
        return trace

    @property
    def has_finished(self) -> bool:
        return "trace" in vars(self) and not self.trace.stopped

    def reversed(self) -> LiveReference:
        return self._reversed

    @cached_property
    def _reversed(self) -> LiveReference:
        return LiveReference(self.program, self.setting, is_reversed=True)

    def varied(self, program: Program, setting: Setting) -> LiveReference:
        """On other inputs or with other literals, for a bounded time. The latest are kept, with their runs."""
        import cloudpickle  # An argument may be a function.

        key = program.files, cloudpickle.dumps(setting)
        if key not in self._varied:
            timeout = min(self.setting.timeout, PATIENCE * self.seconds + _SPARE_SECONDS_OF_A_VARIANT)
            other = self._varied[key] = LiveReference(program, replace(setting, timeout=timeout), self.is_reversed)
            other.trace_job = other.job_with(pass_limit=self._pass_limit)
        self._varied[key] = reference = self._varied.pop(key)
        size = self.first_run[1].nbytes + _BYTES_OF_A_STEP * self.trace.size
        if len(self._varied) > min(_MOST_VARIED, _VARIED_BYTES // size):
            del self._varied[next(iter(self._varied))]
        return reference

    @property
    def _pass_limit(self) -> int:
        passes = (self.trace.counts[site.id] for site in self.trace.sites if site.kind == "loop")
        return PATIENCE * max(passes, default=0) + SPARE_PASSES

    def job_with(self, **changes: Any) -> Job:
        return replace(self.trace_job, purpose=replace(self.trace_job.purpose, **changes))

    def again(self) -> Trace | None:
        return self._rerun(variant="again") if has_called(self.trace, CLOCKS) else None

    def refined(self) -> Trace | None:
        return self._rerun(variant="refined") if has_called(self.trace, SOLVERS) else None

    def in_full(self, sites: frozenset[int]) -> Trace:
        return self._rerun(in_full=sites) if sites & self.trace.is_thinned else self.trace

    def with_stretches(self, stretches: Mapping[int, range]) -> Trace:
        whole = frozenset(site for site, each in stretches.items() if len(each) == self.trace.counts[site])
        return self.run(replace(self.job_with(in_full=whole), stretches=stretches))[0]

    def _rerun(self, **changes: Any) -> Trace:
        job = self.job_with(**changes)
        if job.purpose not in self._reruns:
            self._reruns[job.purpose] = self.run(job)[0]
        return self._reruns[job.purpose]

    def probe_job(self, due: Due, shaken: frozenset[int] = frozenset(), trial: int = 0, pass_limit: int = 0) -> Job:
        purpose = self.job_with(records=False, every_step=False, probed=frozenset(due), shaken=shaken).purpose
        purpose = replace(purpose, pass_limit=pass_limit)
        return Job(purpose, self.is_reversed, due, trial)

    def probe(self, due: Due) -> Probes:
        """Each execution is probed once, since a kept reference meets the same doubts in check after check."""
        wanted = [(statement, count) for statement, counts in due.items() for count in counts]
        new: dict[int, list[int]] = defaultdict(list)
        for statement, count in wanted:
            if (statement, count) not in self._probed:
                new[statement].append(count)
        if new:
            self._probed.update(self._probes(new, frozenset(), 0))
        return {execution: self._probed[execution] for execution in wanted if execution in self._probed}

    def shake(self, due: Due, statements: frozenset[int], trial: int) -> Probes | None:
        return self._probes(due, statements, trial)

    def _probes(self, due: Due, shaken: frozenset[int], trial: int) -> Probes:
        """A nudge may break what only exact values allow, or keep `while x ~= 1` going. Such a run measures nothing."""
        progress.note("Measuring the reference's rounding noise")
        counts = self.trace.counts
        job = self.probe_job(due, shaken, trial, self._pass_limit if shaken else 0)
        nudged = sum(counts[site] for site in shaken | set(due)) + 10 * sum(map(len, due.values()))
        # A probe evaluates its statement once for each nudge, and that statement may be most of the run.
        seconds = PATIENCE * self.seconds * (1 if shaken else 7) + SECONDS_PER_NUDGE * nudged + SPARE_SECONDS
        trace = run_job(self.program, replace(self.setting, timeout=min(seconds, self.setting.timeout)), job)[0]
        return {} if trace.stopped else trace.probes


def require_inputs(trace: Trace, setting: Setting, path: Path) -> None:
    if unused := sorted(setting.inputs.keys() - trace.inputs_used.keys()):
        raise CannotRun(f"{path.name} never assigns `{unused[0]}`, so that input has no place to go.")
