"""The instructions that pyport_run.m reads, as a .mat file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.errors import CannotRun
from pyport.parity.octave.compatibility import COMPAT, supplied_functions
from pyport.parity.octave.mat_writer import write_mat
from pyport.parity.octave.writer import Copy, Purpose
from pyport.parity.source.builtins import DRAWS_WITHOUT_OUTPUTS, GRAPHICS
from pyport.parity.source.matlab.program import Program, outputs_of
from pyport.parity.thinning import CHECKPOINT_ELEMENTS, FIRST_ELEMENTS, FIRST_EXECUTIONS
from pyport.parity.values import AsUsual, Differently, fields_of, is_numeric, is_sparse

NUDGES = (16, 16, 16, 16, 2**22)
"""The size of each trial's nudge, in ulps. The last is coarse: only rounding noise grows in step with it."""


@dataclass(frozen=True)
class Setting:
    """What stays the same in every run of the reference within one check.

    `outputs` is how many to ask a function for; by default, all that it names. `every_step` turns thinning off.
    `engine` is "octave" or "matlab".
    """

    arguments: Sequence[Any] = ()
    inputs: Mapping[str, Any] = field(default_factory=dict)
    packages: Sequence[str] = ()
    seed: int = 0
    timeout: float = 600
    outputs: int | None = None
    every_step: bool = False
    engine: str = "octave"


@dataclass(frozen=True)
class FromFile(AsUsual):
    """A variable of a MAT-file. The reference loads it from there, and so gets exactly what the file holds."""

    file: Path
    name: str


@dataclass(frozen=True)
class Job:
    """One run. `due` lists the executions to probe, by statement; `trial` is the nudge of a shaken run.

    `stretches` has, by site, executions to record though the site is thinned.
    """

    purpose: Purpose
    is_reversed: bool = False
    due: Mapping[int, Sequence[int]] = field(default_factory=dict)
    trial: int = 0
    stretches: Mapping[int, range] = field(default_factory=dict)


def outputs_asked(program: Program, setting: Setting) -> int:
    if program.entry is None or setting.outputs is not None:
        return setting.outputs or 0
    names = outputs_of(program.entry)
    return len([name for name in names if name != "varargout"]) or len(names)


def write_job(
    path: Path, job: Job, program: Program, copy: Copy, setting: Setting, home: Path | None = None, **overrides: Any
) -> None:
    """With `home`, the job's own folder, other folders are named from there."""

    def named(place: Path) -> Any:
        return _for_matlab(Path(os.path.relpath(place, home)).as_posix() if home else place)

    entry, thinned, tallied = program.entry, sorted(copy.thinned), sorted(copy.tallied)
    inputs = {name: _for_matlab(value) for name, value in setting.inputs.items()}
    is_compatible = not (job.purpose.is_portable or program.main.reading.is_octave)
    own = {name for file in program.files for name in (file.name, *file.functions, *file.methods)}
    wanted = program.names - own - GRAPHICS | program.names & DRAWS_WITHOUT_OUTPUTS | program.known_as("missing")
    stretches = [(site, each.start, each.step, each[-1]) for site, each in job.stretches.items()]
    fields = {
        "entry": copy.entry,
        "is_script": entry is None,
        "outputs": float(outputs_asked(program, setting)),
        "arguments": _cell([_for_matlab(value) for value in setting.arguments]),
        "inputs": inputs or {"pyport_none": 0},
        "flat": _cell([name for name, value in inputs.items() if is_numeric(value) and value.ndim == 1]),
        "folder": named(program.main.path.parent),
        "sources": _cell([named(file.path.with_suffix("")) for file in program.files]),
        "is_movable": home is not None,
        "keeps_files": False,
        "is_for_octave": program.main.reading.is_octave,
        "paths": _cell([named(folder) for folder in program.paths]),
        "packages": _cell([_for_matlab(name) for name in setting.packages]),
        "stateful": _cell([name for name, text in copy.files.items() if "persistent" in text]),
        "seed": float(setting.seed),
        "recording": job.purpose.records,
        "reversed": job.is_reversed,
        # An even number of reversed vectors would leave a rule of handedness untried.
        "turns_determinant": any("det" in site.calls for site in copy.sites),
        "probed": np.array(list(job.due), float),
        "due": _cell([np.array(counts, float) for counts in job.due.values()]),
        "remaining": float(sum(map(len, job.due.values()))),
        "trial": float(job.trial),
        "ulps": np.array(NUDGES, float),
        "is_new": True,
        "sites": float(len(copy.sites)),
        "thinned": np.array(thinned, float),
        "tallied": np.array(tallied, float),
        "counters": _words([*(f"pp__left{site}" for site in thinned), *(f"pp__tally{site}" for site in tallied)]),
        "lambdas": _cell([f"{site.id} {' '.join(site.parameters)}" for site in copy.sites if "lambda" in site.flags]),
        "first_executions": float(FIRST_EXECUTIONS),
        "first_elements": float(FIRST_ELEMENTS),
        "checkpoint_elements": float(CHECKPOINT_ELEMENTS),
        "stretches": np.array(stretches, float).reshape(-1, 4),
        "reads_ans": "ans" in program.names,
        "supplied": _words(supplied_functions() if is_compatible else ()),
        "stand_ins": _words(sorted(program.names & {*supplied_functions(), *GRAPHICS} - own)),
        "wanted": _words(sorted(name for name in wanted if name.isidentifier() and name.isascii())),
        "compat": _for_matlab("" if job.purpose.is_portable else COMPAT),
    }
    write_mat(path, "job", fields | overrides)


def _for_matlab(value: Any) -> Any:
    """Python's own integers become doubles, as a MATLAB literal would; sized ones such as uint8 keep their class."""
    if isinstance(value, FromFile):
        return {"pyport_file": _for_matlab(value.file), "pyport_variable": value.name}
    if isinstance(value, Differently):
        return _for_matlab(value.matlab)
    if isinstance(value, (str, Path)):
        text = str(value)
        return text if text.isascii() else {"pyport_utf8": np.frombuffer(text.encode(), np.uint8)}
    if value is None:
        return np.zeros((0, 0))
    if is_sparse(value):
        return value
    if (fields := fields_of(value)) is not None:
        return {name: _for_matlab(item) for name, item in fields.items()}
    if isinstance(value, (list, tuple)) and not all(np.isscalar(item) and not isinstance(item, str) for item in value):
        rows = all(isinstance(item, (list, tuple)) and len(item) == len(value[0]) for item in value)
        if not rows or np.asarray(value).dtype.kind not in "biufc":
            return _cell([_for_matlab(item) for item in value])
    array = np.asarray(value)
    if array.dtype.kind in "biufc":
        return array.astype(float) if array.dtype == np.int64 else array
    if array.ndim:
        return _cell([_for_matlab(item) for item in array.flat]).reshape(array.shape)
    raise CannotRun(f"A {type(value).__name__} cannot be handed to Octave. Pass numbers, arrays, text, dicts or lists.")


def _cell(items: list[Any]) -> np.ndarray:
    return np.fromiter(items, object, len(items)).reshape(1, -1)


def _words(names: Iterable[str]) -> dict[str, str]:
    """A cell of names as one text, which is written ten times faster."""
    return {"pyport_words": " ".join(names)}
