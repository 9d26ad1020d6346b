"""Store the reference's runs, so that a port can be checked where there is no Octave.

A recording is a zip file, or a folder, with recording.json and one stream for each run. docs/recording.md has
the format.
"""

from __future__ import annotations

import dataclasses
import json
import os
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pyport.files import replacing
from pyport.parity.emitting import emit_jobs
from pyport.parity.errors import CannotRun
from pyport.parity.octave.failures import note_failure
from pyport.parity.octave.format_1 import read_format_1, upgraded_sites
from pyport.parity.octave.instrument import instrument
from pyport.parity.octave.job import Job, Setting
from pyport.parity.octave.runner import MAX_TRACE_BYTES
from pyport.parity.octave.stream import MAX_STEPS, read_trace
from pyport.parity.reference import Due, LiveReference, Probes
from pyport.parity.source.builtins import CLOCKS, DECOMPOSITIONS, SOLVERS
from pyport.parity.source.depth import room_for_deep_trees
from pyport.parity.source.matlab.program import load_program
from pyport.parity.source.model import Expression, Site
from pyport.parity.sources import Sources, folders
from pyport.parity.trace import Trace
from pyport.parity.values import AsUsual, Differently, as_port_takes, is_numeric, is_sparse, plain, stacked

FORMAT, VERSION = "pyport recording", 3
PROBED_EXECUTIONS = 32
EVERY_STEP_BYTES, EVERY_STEP_COUNT = 256 * 1024**2, 1_000_000
"""A recording cannot go back for a step, so it holds every one unless that would pass either of these."""
_INDEX = "recording.json"


@room_for_deep_trees()
def record(
    ref: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *args: Any,
    inputs: Mapping[str, Any] | None = None,
    paths: Sequence[str | os.PathLike[str]] = (),
    packages: Sequence[str] = (),
    seed: int = 0,
    timeout: float = Setting.timeout,
    engine: str = Setting.engine,
    outputs: int | None = None,
    emit: bool = False,
) -> None:
    """Run a MATLAB script or function in Octave and store what `check` needs of it. Raises CannotRun.

    `outputs` is how many to ask a function for; by default, all that it names.
    With `emit`, nothing is run: `output` becomes a folder with the instrumented copy, for MATLAB to run.
    """
    target = Path(output).resolve()
    program = load_program(Path(ref).resolve(), Sources(), folders(paths))
    setting = Setting(args, dict(inputs or {}), packages, seed, timeout, outputs, engine="matlab" if emit else engine)
    reference = LiveReference(program, setting)
    _refuse_to_overwrite(target, emit)
    try:
        with replacing(target) as draft:
            (_emit if emit else _store)(reference, draft, target if emit else target.parent)
    except OSError as error:
        raise CannotRun(f"Cannot write {target}: {error.strerror}.") from error


def _refuse_to_overwrite(target: Path, emit: bool) -> None:
    if not target.exists():
        return
    if emit and (not target.is_dir() or any(target.iterdir())):
        raise CannotRun(f"{target} is in use. Name a new or empty folder.")
    is_empty_file = target.is_file() and not target.stat().st_size
    if not emit and not is_empty_file and not _is_only_a_recording(target):
        raise CannotRun(f"{target} exists and is not a recording, so it is left alone. Name another file.")


def _is_only_a_recording(file: Path) -> bool:
    """Another program's archive may have a recording.json too, and a user may have added to ours."""
    if not file.is_file():
        return False
    try:
        _read_index(file)
    except CannotRun:
        return False
    with zipfile.ZipFile(file) as archive:
        return all(name == _INDEX or name.endswith((".trace", ".file")) for name in archive.namelist())


def _jobs(reference: LiveReference) -> dict[str, Job]:
    """The runs that a check may ask for, by the names of their streams."""
    sites = instrument(reference.program, reference.trace_job.purpose).sites
    kinds, unprobed = ("assign", "print", "plot", "write"), {"hidden", "loop end", "lambda"}
    computing = (site for site in sites if site.kind in kinds and (site.reads or site.calls))
    due = {site.statement: range(1, PROBED_EXECUTIONS + 1) for site in computing if not site.flags & unprobed}
    calls = {name for site in sites for name in site.calls}
    jobs: dict[str, Job] = {}
    for prefix, each in {
        "": reference,
        **({"reversed-": reference.reversed()} if calls & DECOMPOSITIONS else {}),
    }.items():
        jobs |= {f"{prefix}steps": each.trace_job, f"{prefix}probes": each.probe_job(due)}
        for variant, functions in ("again", CLOCKS), ("refined", SOLVERS):
            if calls & functions:
                jobs[prefix + variant] = each.job_with(variant=variant)
    return jobs


def _index(reference: LiveReference, home: Path, written: Mapping[str, Any]) -> str:
    names = {file.path: Path(os.path.relpath(file.path, home)).as_posix() for file in reference.program.files}
    sites = instrument(reference.program, reference.trace_job.purpose).sites
    index = {
        "format": FORMAT,
        "version": VERSION,
        "sources": {names[file.path]: file.text for file in reference.program.files},
        "sites": [vars(site) | {"file": names[site.file]} for site in sites],
        "written": written,
    }
    return json.dumps(index, default=sorted)


def _store(reference: LiveReference, draft: Path, home: Path) -> None:
    first = reference.trace
    if first.stopped and not first.is_gap:
        raise CannotRun(first.stopped.message, first.stopped.location)
    thinning = max((first.counts[site] / len(first.steps[site]) for site in first.is_thinned), default=0)
    if 0 < thinning * reference.first_run[1].nbytes <= EVERY_STEP_BYTES and sum(first.counts) <= EVERY_STEP_COUNT:
        reference = LiveReference(reference.program, dataclasses.replace(reference.setting, every_step=True))
    written = {}
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, job in _jobs(reference).items():
            trace, stream = reference.first_run if name == "steps" else reference.run(job)
            archive.writestr(f"{name}.trace", stream.tobytes())
            written[name] = {"files": list(trace.files), "too_large": trace.too_large} if job.purpose.records else {}
            for number, content in enumerate(trace.files.values() if job.purpose.records else ()):
                archive.writestr(f"{name}-{number}.file", content)
        archive.writestr(_INDEX, _index(reference, home, written))


def _emit(reference: LiveReference, draft: Path, home: Path) -> None:
    emit_jobs(reference, _jobs(reference), draft, home)
    (draft / _INDEX).write_text(_index(reference, home, {}), encoding="utf-8")


@dataclasses.dataclass
class Recording:
    """A reference that has already run. `prefix` picks the streams with reversed signs."""

    file: Path
    index: dict[str, Any]
    sites: list[Site]
    texts: dict[Path, str]
    setting: Setting
    prefix: str = ""

    def __post_init__(self) -> None:
        self.path = self.sites[0].file
        self._traces: dict[str, Trace | None] = {}

    def _read(self, name: str) -> Trace | None:
        if name not in self._traces:
            self._traces[name] = self._decode(self.prefix + name)
        return self._traces[name]

    def _decode(self, name: str) -> Trace | None:
        if (data := _member(self.file, f"{name}.trace")) is None:
            return None
        read = read_format_1 if self.index["version"] == 1 else read_trace
        try:
            trace = read(np.frombuffer(data, "<f8", len(data) // 8), self.sites, self.texts, MAX_STEPS + 1)
            written = self.index.get("written", {}).get(name, {})
            for number, path in enumerate(written.get("files", ())):
                trace.files[path] = bytes(_member(self.file, f"{name}-{number}.file"))  # type: ignore[arg-type]
            trace.too_large = tuple(written.get("too_large", ()))
            note_failure(trace, self.texts)
        except (LookupError, ValueError, TypeError, AttributeError, OverflowError) as error:
            raise CannotRun(f"The recording {self.file} is damaged. Record it again.") from error
        return trace

    @property
    def trace(self) -> Trace:
        trace = self._read("steps")
        if trace is None:
            raise CannotRun(f"{self.file} has no trace yet. Run pyport_record there, in MATLAB or Octave.")
        if not trace.error and not trace.complete:
            raise CannotRun(f"The recording {self.file} is cut short. Record it again.")
        return trace

    def reversed(self) -> Recording:
        return dataclasses.replace(self, prefix="reversed-")

    def again(self) -> Trace | None:
        return self._read("again")

    def refined(self) -> Trace | None:
        return self._read("refined")

    def with_stretches(self, stretches: Mapping[int, range]) -> Trace:
        return self.trace

    def in_full(self, sites: frozenset[int]) -> Trace:
        return self.trace

    def probe(self, due: Due) -> Probes:
        trace = self._read("probes")
        return trace.probes if trace else {}

    def shake(self, due: Due, statements: frozenset[int], trial: int) -> Probes | None:
        return None


def open_recording(file: Path, sources: Sources, setting: Setting, port: Path | None = None) -> Recording:
    index = _read_index(file)
    try:
        recording = _recording(file, index, sources, setting, port)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise CannotRun(f"The recording {file} is damaged. Record it again.") from error
    recording.setting = _recorded_setting(recording, setting)
    return recording


def _recording(file: Path, index: dict[str, Any], sources: Sources, setting: Setting, port: Path | None) -> Recording:
    home = file if file.is_dir() else file.parent
    paths = {}
    for name, text in index["sources"].items():
        # The files may have moved together, or the recording alone.
        places = [home / name, *(folder / Path(name).name for folder in (home, *([port.parent] if port else [])))]
        paths[name] = next((each for each in places if each.is_file()), places[0]).resolve()
        if paths[name].is_file() and sources.text(paths[name]) != text:
            raise CannotRun(
                f"The recording {file.name} is older than {paths[name]}, which has changed. Record it again."
            )
        sources.read[paths[name]] = text
    texts = {paths[name]: text for name, text in index["sources"].items()}
    sites = [_site(fields, paths) for fields in index["sites"]]
    return Recording(file, index, upgraded_sites(sites, texts) if index["version"] == 1 else sites, texts, setting)


def _member(file: Path, name: str) -> bytes | None:
    try:
        if file.is_dir():
            return (file / name).read_bytes() if (file / name).exists() else None
        with zipfile.ZipFile(file) as archive:
            if name in archive.namelist() and archive.getinfo(name).file_size > MAX_TRACE_BYTES:
                raise CannotRun(f"The recording {file} is past the limit of {MAX_TRACE_BYTES / 1024**2:,.0f} MB.")
            return archive.read(name) if name in archive.namelist() else None
    except OSError as error:
        raise CannotRun(f"Cannot read {file}: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise CannotRun(f"{file} is not a .m file or a whole recording. The MATLAB side comes first.") from error


def _read_index(file: Path) -> dict[str, Any]:
    try:
        index = json.loads(_member(file, _INDEX) or "")
        is_recording = index["format"] == FORMAT and isinstance(index["version"], int)
    except (ValueError, LookupError, TypeError):
        is_recording = False
    if not is_recording:
        raise CannotRun(f"{file} is not a .m file or a whole recording. The MATLAB side comes first.")
    if index["version"] > VERSION:
        raise CannotRun(
            f"{file.name} has recording format {index['version']}; this pyport reads up to {VERSION}. Upgrade pyport."
        )
    return dict(index)


def _site(fields: dict[str, Any], paths: dict[str, Path]) -> Site:
    """JSON has only lists, so each takes the type of the field's default."""
    defaults: dict[str, Any] = {field.name: field.default for field in dataclasses.fields(Site)}
    values: dict[str, Any] = {
        name: _expression(value) if isinstance(defaults[name], Expression) else type(defaults[name])(value)
        for name, value in fields.items()
        if isinstance(value, list)
    }
    values["file"] = paths[fields["file"]]
    return Site(**fields | values)


def _expression(node: list[Any]) -> Expression:
    return Expression(node[0], node[1], tuple(map(_expression, node[2])))


def _is_same(recorded: Any, given: Any) -> bool:
    """Whether two values are equal, but for a vector's orientation."""
    one, other = (stacked(plain(each.toarray() if is_sparse(each) else each)) for each in (recorded, given))
    if is_numeric(one) and is_numeric(other):
        return np.array_equal(np.squeeze(one), np.squeeze(other), equal_nan=True) or not (one.size or other.size)
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_is_same(one[name], other[name]) for name in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_is_same, one, other))
    return type(one) is type(other) and bool(one == other)


def _recorded_setting(recording: Recording, asked: Setting) -> Setting:
    """The port gets the arguments and inputs of the recorded run. Any that the caller gives must be the same."""
    trace = recording.trace
    recorded = dict(trace.entry_call.arguments) if trace.entry else trace.inputs_used
    given = dict(zip(recorded, asked.arguments, strict=False)) | dict(asked.inputs)
    if len(asked.arguments) > len(trace.entry_call.arguments):
        raise CannotRun(f"{recording.file.name} was recorded with {len(trace.entry_call.arguments)} arguments.")
    for name, value in given.items():
        value = value.matlab if isinstance(value, Differently) else value
        if name not in recorded or not _is_same(recorded[name], value):
            raise CannotRun(f"{recording.file.name} was recorded with another `{name}`. Record it again with this one.")
    values = {name: AsUsual(value, as_port_takes(value)) for name, value in recorded.items()} | given
    if trace.entry:
        return dataclasses.replace(asked, arguments=tuple(values.values()), inputs={})
    return dataclasses.replace(asked, inputs=values)
