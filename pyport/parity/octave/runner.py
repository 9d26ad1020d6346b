"""Run the reference, in Octave or in MATLAB, and bring back its trace."""

from __future__ import annotations

import os
import shutil
import time
import uuid
from dataclasses import replace
from pathlib import Path

import numpy as np

from pyport.parity.array_files import MappedFile
from pyport.parity.errors import CannotRun
from pyport.parity.isolation import run_in_child
from pyport.parity.isolation.scratch import new_folder, remove, scratch_folder
from pyport.parity.octave.failures import note_failure
from pyport.parity.octave.instrument import instrument
from pyport.parity.octave.job import Job, Setting, write_job
from pyport.parity.octave.session import RECORDER, Outcome, Session, as_octave_text, one_at_a_time, shared_session
from pyport.parity.octave.stream import MAX_STEPS, NARROW_IT, read_trace
from pyport.parity.octave.writer import Copy
from pyport.parity.source.matlab.program import Program
from pyport.parity.trace import Trace

MAX_TRACE_BYTES = 2 * 1024**3
_COPIES_KEPT = 32
_MAPPED_BYTES = 4 * 1024**2
"""A larger trace stays in its file, where the port's process can read the values that it is given."""
_STEPS_OF_A_STOPPED_RUN = 200_000
"""Where an interrupted run was is worth a moment, but not the reading of a huge trace."""


def run_job(program: Program, setting: Setting, job: Job) -> tuple[Trace, np.ndarray]:
    """The trace of a run, as far as it came, and the stream that it was read from."""
    copy = instrument(program, job.purpose)
    outcome, stream = (_in_matlab if setting.engine == "matlab" else _in_octave)(program, copy, setting, job)
    trace = read_trace(stream, copy.sites, program.texts, _STEPS_OF_A_STOPPED_RUN if outcome.stopped else MAX_STEPS + 1)
    outcome.add_to(trace)
    note_failure(trace, program.texts, outcome.stopped)
    return trace, stream


@one_at_a_time
def _in_octave(program: Program, copy: Copy, setting: Setting, job: Job) -> tuple[Outcome, np.ndarray]:
    session = shared_session(program.main.path.parent)
    # A name used once, so that no reply can be taken for another run's.
    job_file = session.folder / f"{uuid.uuid4().hex}.mat"
    trace_file = job_file.with_suffix(".trace")
    try:
        write_job(job_file, job, program, copy, setting, is_new=_install(copy, session))
        command, folders = f"pyport_run({as_octave_text(job_file)});", [program.main.path.parent, *program.paths]
        outcome = session.run(command, folders, setting.timeout, lambda: _objection(trace_file), program.texts)
        return _with_stream(outcome, trace_file)
    finally:
        for file in (job_file, trace_file):
            file.unlink(missing_ok=True)


def _in_matlab(program: Program, copy: Copy, setting: Setting, job: Job) -> tuple[Outcome, np.ndarray]:
    """Each run starts MATLAB anew, in a scratch view as for Octave."""
    if not (matlab := shutil.which("matlab")):
        raise CannotRun("--engine matlab needs the program `matlab` on the PATH.")
    folder = new_folder()
    try:
        write_recorder(folder / "code")
        write_copy(copy, folder / "code")
        write_job(folder / "job.mat", job, program, copy, setting)
        code, shadows, job_file = (as_octave_text(folder / name) for name in ("code", "code/shadows", "job.mat"))
        command = f"warning('off', 'all'); addpath({code}, {shadows}); warning('on', 'all'); pyport_run({job_file});"
        home, task = program.main.path.parent, "pyport.parity.octave.batch:complaint_of"
        run = run_in_child(task, [matlab, "-batch", command], folder=home, timeout=setting.timeout, also=program.paths)
        why = run.death or run.value
        outcome = Outcome(why and f"MATLAB did not end well. {why}", str, run.files, run.too_large)
        return _with_stream(outcome, folder / "job.trace")
    finally:
        remove(folder)


def _objection(trace_file: Path) -> str:
    is_over = trace_file.exists() and trace_file.stat().st_size > MAX_TRACE_BYTES
    return f"The trace passed the limit of {MAX_TRACE_BYTES / 1024**2:,.0f} MB. {NARROW_IT}" if is_over else ""


def _with_stream(outcome: Outcome, trace_file: Path) -> tuple[Outcome, np.ndarray]:
    outcome = replace(outcome, stopped=outcome.stopped or _objection(trace_file))
    if not outcome.stopped and trace_file.exists() and trace_file.stat().st_size > _MAPPED_BYTES:
        kept = trace_file.replace(scratch_folder() / f"{uuid.uuid4().hex}.trace")
        return outcome, MappedFile.taking_over(str(kept)).doubles()
    # The steps that are read of an interrupted run lie well within this.
    count = 50 * _STEPS_OF_A_STOPPED_RUN if outcome.stopped else -1
    return outcome, np.fromfile(trace_file, "<f8", count) if trace_file.exists() else np.zeros(0)


def _install(copy: Copy, session: Session) -> bool:
    """Put a copy on Octave's path; say whether it was new there."""
    is_new = copy.suffix not in session.copies
    files = session.copies.pop(copy.suffix, None) or write_copy(copy, session.folder / "code")
    session.copies[copy.suffix] = files
    if len(session.copies) > _COPIES_KEPT:
        for file in session.copies.pop(next(iter(session.copies))):
            file.unlink()
    return is_new


def write_recorder(folder: Path) -> None:
    shutil.copytree(RECORDER, folder, copy_function=shutil.copyfile)
    for file in folder.rglob("*.m"):
        _backdate(file)


def write_copy(copy: Copy, folder: Path) -> list[Path]:
    for name, text in copy.files.items():
        (folder / f"{name}.m").write_text(text, encoding="utf-8")
        _backdate(folder / f"{name}.m")
    return [folder / f"{name}.m" for name in copy.files]


def _backdate(file: Path) -> None:
    """Octave reads a function again, and forgets its persistent variables, while its file is very new."""
    os.utime(file, (time.time() - 60,) * 2)
