"""The only way to the port: one run, in a child process and a scratch view, gives one record."""

from __future__ import annotations

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from pyport.parity import progress
from pyport.parity.array_files import MappedFile, Stored
from pyport.parity.errors import CannotRun
from pyport.parity.isolation import run_in_child, warm_up
from pyport.parity.isolation.scratch import scratch_folder
from pyport.parity.result import Failure, Iteration
from pyport.parity.source.model import Site, root_name
from pyport.parity.source.python.program import PythonProgram
from pyport.parity.sources import Sources
from pyport.parity.worker.instrument import compile_port
from pyport.parity.worker.job import Compiled, Job, RunRecord

_WORKER = "pyport.parity.worker"
_PLOTTING = ("matplotlib", "pylab", "seaborn", "mpl_toolkits")
_COMPILE_SECONDS = 120

_GRACE_SECONDS = 0.5
"""A port that is stopped between two passes of a loop still gives its record, so it gets the first chance."""


@dataclass(frozen=True)
class Port:
    """`python` is another interpreter to run it in."""

    program: PythonProgram
    sources: Sources
    inputs: frozenset[str] = frozenset()
    python: Path | None = None

    @property
    def path(self) -> Path:
        return self.program.main.path

    @cached_property
    def compiled(self) -> Compiled:
        return _compiled(self.program, self.inputs, self.python)

    @property
    def sites(self) -> list[Site]:
        return self.compiled.sites

    @property
    def plots(self) -> bool:
        libraries = set(map(root_name, self.program.libraries))
        draws_tables = "pandas" in libraries and any(
            ".plot" in each.text or ".hist" in each.text for each in self.program.modules
        )
        return draws_tables or not libraries.isdisjoint(_PLOTTING)

    @property
    def preload(self) -> tuple[str, ...]:
        return (f"{_WORKER}.main", *[f"{_WORKER}.plots"] * self.plots, *self.program.libraries)

    def warm_up(self) -> None:
        warm_up(self.python, self.preload)

    def job(self, **fields: Any) -> Job:
        sites = self.sites
        in_place = frozenset(site.id for site in sites if "in place" in site.flags)
        appends = frozenset(
            each
            for each in in_place
            if sites[each].expression[:2] == ("call", "append") and "part" in sites[each].flags
        )
        ends = frozenset(site.id for site in sites if "loop end" in site.flags)
        folders = list(map(str, self.program.folders))
        return Job(self.compiled.modules, folders, len(sites), in_place, appends, ends, plots=self.plots, **fields)

    def execute(self, job: Job) -> RunRecord:
        """A run that died has a record with only its error."""
        progress.note("Trying the port with the reference's values" if job.is_experiment else "Running the port")
        array_file = scratch_folder() / f"{uuid.uuid4().hex}.arrays"
        run = run_in_child(
            f"{_WORKER}.main:perform",
            replace(job, array_file=str(array_file)),
            folder=self.path.parent,
            timeout=job.timeout + _GRACE_SECONDS,
            python=self.python,
            preload=self.preload,
            also=self.program.folders,
            code={each.path: each.text for each in self.program.modules},
        )
        record: RunRecord = run.value or RunRecord(counts=[0] * job.site_count, last_times=[0] * job.site_count)
        _bring_in_arrays(record, array_file)
        if run.timed_out:
            record.error = (
                f"The port did not finish in {job.timeout:g} s. Is a loop endless? See --timeout.",
                self._own(run.stack),
            )
        elif run.value is None:
            record.error = "The port" + run.death.removeprefix("It"), self._own(run.stack)
        record.files, record.too_large = run.files, run.too_large
        folder = self.path.parent
        record.replaced = [name for name, content in run.files.items() if _has_other_content(folder / name, content)]
        record.removed = [name for name in record.removed if (folder / name).exists()]
        return record

    def _own(self, stack: Sequence[tuple[str, int]]) -> list[tuple[str, int]]:
        files = {str(each.path) for each in self.program.modules if not each.is_library}
        return [place for place in stack if place[0] in files]

    def failure(self, record: RunRecord) -> Failure | None:
        if record.error is None:
            return None
        message, places = record.error
        if not places:
            return Failure(message, side="port")
        location = self.sources.location(Path(places[-1][0]), places[-1][1])
        site = next((each for each in self.sites[1:] if (each.file, each.line) == (location.file, location.line)), None)
        return Failure(message, location, "port", self._iteration(site, record) if site else ())

    def _iteration(self, site: Site, record: RunRecord) -> Iteration:
        return tuple(
            (self.sites[loop].variable, record.passes[loop][1]) for loop in site.loops if loop in record.passes
        )


def _has_other_content(file: Path, content: bytes) -> bool:
    try:
        return file.is_file() and (file.stat().st_size != len(content) or file.read_bytes() != content)
    except OSError:
        return True


def _bring_in_arrays(record: RunRecord, file: Path) -> None:
    if not file.exists() or not file.stat().st_size:
        file.unlink(missing_ok=True)
        return
    mapped = MappedFile.taking_over(str(file))

    def loaded(values: Sequence[Any]) -> list[Any]:
        return [mapped.array(value) if type(value) is Stored else value for value in values]

    for series in record.series.values():
        series.values = loaded(series.values)
    for number, call in record.calls.items():
        record.calls[number] = call._replace(arguments=tuple(loaded(call.arguments)))
    for variables in (record.variables, *record.workspaces.values()):
        variables.update(zip(variables, loaded(list(variables.values())), strict=True))


def require_inputs(record: RunRecord, path: Path) -> None:
    if record.inputs_left:
        raise CannotRun(f"{path.name} never assigns `{record.inputs_left[0]}`, so that input has no place to go.")


@lru_cache(maxsize=64)
def _compiled(program: PythonProgram, inputs: frozenset[str], python: Path | None) -> Compiled:
    request = [(each.name, str(each.path), each.text, each.is_library) for each in program.modules], inputs
    if python is None:
        return compile_port(request)
    # Syntax and byte code belong to one version of Python.
    task, folder = f"{_WORKER}.instrument:compile_port", program.main.path.parent
    run = run_in_child(task, request, folder=folder, timeout=_COMPILE_SECONDS, python=python)
    if run.value is None:
        raise CannotRun(f"{python} could not read the port. {run.death}")
    return run.value
