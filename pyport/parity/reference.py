"""The reference as a check sees it: a trace, and ways to ask for more about it."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from pyport.parity.errors import CannotRun
from pyport.parity.noise import Due, Prober, Probes
from pyport.parity.octave.job import Job, Setting
from pyport.parity.octave.program import Program, outputs_of, parameters_of
from pyport.parity.octave.runner import run_job
from pyport.parity.octave.vocabulary import FILE_WRITERS
from pyport.parity.octave.writer import Purpose
from pyport.parity.trace import Trace


class Reference(Prober, Protocol):
    """A running Octave, or a recording."""

    path: Path
    setting: Setting

    def reversed(self) -> Reference:
        """The same reference, run with the opposite sign on every eigenvector and singular vector."""


class LiveReference:
    def __init__(self, program: Program, setting: Setting, is_reversed: bool = False) -> None:
        self.program, self.setting, self.path, self.is_reversed = program, setting, program.main.path, is_reversed
        writes = any(file.names & (FILE_WRITERS | {"fopen"}) for file in program.files)
        self.trace_job = Job(Purpose(frozenset(setting.inputs), is_rerun=is_reversed and writes), is_reversed)
        self._check_call()

    def _check_call(self) -> None:
        entry, given = self.program.entry, len(self.setting.arguments)
        name = self.path.name
        if entry is None:
            if given:
                raise CannotRun(f"{name} is a script, so it takes no arguments. Replace its variables with inputs=.")
        elif self.setting.inputs:
            raise CannotRun(f"{name} is a function, so pass its arguments, not inputs=.")
        elif given > len(parameters := parameters_of(entry)) and "varargin" not in parameters:
            raise CannotRun(f"{name} takes {len(parameters)} arguments, but {given} were given.")
        elif "varargout" in outputs_of(entry)[:1]:
            raise CannotRun(
                f"{name} returns only varargout. Check a script that calls it for the outputs that you want."
            )

    def run(self, job: Job) -> tuple[Trace, np.ndarray]:
        return run_job(self.program, self.setting, job)

    @cached_property
    def trace(self) -> Trace:
        trace = self.run(self.trace_job)[0]
        require_inputs(trace, self.setting, self.path)
        return trace

    def probe_job(self, due: Due, shaken: frozenset[int] = frozenset(), trial: int = 0) -> Job:
        purpose = Purpose(frozenset(self.setting.inputs), False, True, frozenset(due), shaken)
        return Job(purpose, self.is_reversed, due, trial)

    def reversed(self) -> LiveReference:
        return LiveReference(self.program, self.setting, is_reversed=True)

    def probe(self, due: Due) -> Probes:
        return self._probes(self.probe_job(due)) if due else {}

    def shake(self, due: Due, statements: frozenset[int], trial: int) -> Probes | None:
        return self._probes(self.probe_job(due, statements, trial))

    def _probes(self, job: Job) -> Probes:
        try:
            return self.run(job)[0].probes
        except CannotRun:
            # A nudge may break what only exact values allow; such a run measures nothing.
            return {}


def require_inputs(trace: Trace, setting: Setting, path: Path) -> None:
    if unused := sorted(setting.inputs.keys() - trace.inputs_used.keys()):
        raise CannotRun(f"{path.name} never assigns `{unused[0]}`, so that input has no place to go.")
