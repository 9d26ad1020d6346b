"""The harness's entry points."""

from __future__ import annotations

import os
import platform
import shutil
import sys
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.errors import CannotRun
from pyport.parity.execution import Port
from pyport.parity.fixing.search import add_fixes
from pyport.parity.isolation.named_files import never_unsaid
from pyport.parity.judging import Judgement, judge, judge_runaway, with_notes
from pyport.parity.keeping import REUSED, kept_or
from pyport.parity.locating.experiments import Bench, clearing_benches
from pyport.parity.locating.replays import by_name, decompositions_of, draws_of
from pyport.parity.octave import session
from pyport.parity.octave.job import Setting
from pyport.parity.octave.stream import NARROW_IT
from pyport.parity.reference import LiveReference, Reference
from pyport.parity.result import Result, Side
from pyport.parity.results.endings import ReferenceEnding
from pyport.parity.results.outcome import Terms
from pyport.parity.source.matlab.program import load_program, parameters_of
from pyport.parity.source.model import root_name, spelling
from pyport.parity.source.python import program as python_source
from pyport.parity.sources import Sources, folders
from pyport.parity.telling.sides import port_side, reference_side
from pyport.parity.telling.summary import result_of
from pyport.parity.trace import Trace
from pyport.parity.worker.job import Draws, Job, RunRecord

File = str | os.PathLike[str]
Edits = Mapping[Path, str] | Mapping[str, str]
TIMEOUT = Setting.timeout


@np.errstate(all="ignore")
@clearing_benches()
def check(
    ref: File,
    port: File,
    *args: Any,
    inputs: Mapping[str, Any] | None = None,
    edits: Edits | None = None,
    paths: Sequence[File] = (),
    packages: Sequence[str] = (),
    rename: Mapping[str, str] | None = None,
    ignore: Collection[str] = (),
    rtol: float | None = None,
    seed: int = 0,
    seeds: int = 1,
    timeout: float = TIMEOUT,
    strict: bool = False,
    python: File | None = None,
    engine: str = "octave",
    outputs: int | None = None,
    keywords: Mapping[str, Any] | None = None,
    same: Mapping[str, str] | None = None,
    locate: bool = True,
    fixes: bool = True,
    unreplayed: bool = False,
    reuse: bool = False,
) -> Result:
    """Check a Python port against a MATLAB script or function, and name the line where it goes wrong.

    Both files are run, with your own rights. Bad input gives the verdict "error"; nothing is raised for it.

    Parameters
    ----------
    ref : a .m file, or a trace made by `pyport record`.
    port : "port.py", "port.ipynb", "port.py:function", "package.module:function" or "...:Class.method".
        For a MATLAB function the default is the function of the same name.
    *args : a function's arguments. A 1-D array reaches Octave as a column; see also `Differently`.
    inputs : values that replace a script's variables just after their first assignment, on both sides.
    edits : text to check in place of a file's own, by path.
    paths : more folders with your .m and .py code.
    packages : Octave packages to load.
    rename : the port's name for each MATLAB variable or function that it calls something else.
    ignore : MATLAB variables, outputs, files, or functions that print or plot, to leave out.
    rtol : a relative error to accept everywhere, beyond what rounding explains.
    seed, seeds : the first seed of the random draws, and how many to try.
    timeout : the seconds that each side may take.
    strict : hold working variables too, step by step.
    python : another interpreter to run the port in.
    engine : "octave", or "matlab" to run the reference through `matlab -batch`.
    outputs : how many outputs to ask of the reference; by default all that it names.
    keywords : more arguments for the port alone, by name.
    same : {"labels": "partition"} compares that output up to the numbering of its groups.
    locate : False gives the verdict sooner, with no rows, and perhaps with no line.
    fixes : False does not try edits of a wrong statement.
    unreplayed : also run the port with its own eigenvector signs, so that the rows show what it really holds.
    reuse : use the last check's run of the reference, if its code and inputs are the same, and so is every file in its
        folders and at the paths that it spells out.
    """
    start, sources = time.perf_counter(), Sources(edits)
    terms = Terms(
        dict(rename or {}), [ignore] if isinstance(ignore, str) else list(ignore), rtol, strict, dict(same or {})
    )
    ref_path, (where, entry) = Path(ref).resolve(), python_source.split_port(port)
    port_path, versions = Path(where).resolve(), dict(_versions())
    try:
        if rtol is not None and not 0 <= rtol < 1:
            raise CannotRun(f"rtol must be at least 0 and below 1, not {rtol}.")
        if not timeout > 0:
            raise CannotRun(f"The timeout must be above 0, not {timeout}.")
        if ref_path.suffix.lower() == ".m" and engine == "octave" and ref_path.is_file():
            session.warm_up(ref_path.parent)
        port_inputs = {terms.port_path(name) for name in inputs or ()}
        loaded = _open_port(where, sources, paths, port_inputs, python)
        port_path = loaded.path
        loaded.warm_up()
        for each in range(seed, seed + max(seeds, 1)):
            setting = Setting(args, dict(inputs or {}), tuple(packages), each, timeout, outputs, strict, engine)
            reference = _open_reference(ref_path, sources, paths, setting, port_path)
            opened, reference = reference, kept_or(reference) if reuse else reference
            if seeds > 1 and not isinstance(reference, LiveReference):
                raise CannotRun("A recording has one set of draws. For more seeds, check against the .m file.")
            judgement = _judge(reference, loaded, entry, keywords or {}, terms, locate)
            if judgement.verdict != "match" or not reference.trace.draws:
                break
        result = _tell(judgement, locate, unreplayed)
        if fixes and locate and result.divergences:
            with never_unsaid():
                add_fixes(result, judgement)
        versions = dict([reference.trace.engine.split(" ", 1)]) | versions | judgement.bench.free.record.versions
        result.notes += [REUSED] * (reference is not opened)
        if seeds > 1 and reference.trace.draws:
            result.notes.append(
                f"It matched with each of {seeds} seeds." if result.verdict == "match" else f"This is with seed {each}."
            )
    except (CannotRun, MemoryError, RecursionError) as problem:
        error = (
            problem
            if isinstance(problem, CannotRun)
            else CannotRun(f"The check met a {type(problem).__name__}. {NARROW_IT}")
        )
        sides = Side(ref_path, sources.with_suffix(".m")), Side(port_path, sources.with_suffix(".py", ".ipynb"))
        result = Result("error", error.failure.message, *sides, failure=error.failure)
    options: dict[str, Any] = {
        "map": terms.rename,
        "ignore": terms.ignore,
        "rtol": rtol,
        "seed": seed,
        "seeds": seeds * (seeds > 1),
    }
    options |= {"packages": list(packages), "strict": strict, "python": python and str(python), "same": terms.same}
    result.options = {name: value for name, value in options.items() if value}
    result.versions, result.seconds = versions, time.perf_counter() - start
    return result


def run_reference(
    ref: File,
    *args: Any,
    inputs: Mapping[str, Any] | None = None,
    edits: Edits | None = None,
    paths: Sequence[File] = (),
    packages: Sequence[str] = (),
    seed: int = 0,
    timeout: float = TIMEOUT,
    outputs: int | None = None,
) -> Side:
    """Run a MATLAB script or function alone, and return its variables and figures. Raises CannotRun."""
    sources, setting = Sources(edits), Setting(args, dict(inputs or {}), packages, seed, timeout, outputs)
    reference = _open_reference(Path(ref).resolve(), sources, paths, setting)
    if stopped := reference.trace.stopped:
        raise CannotRun(stopped.message, stopped.location, stopped.side)
    return reference_side(reference.path, ReferenceEnding(reference.trace), sources)


def run_port(
    port: File,
    *args: Any,
    inputs: Mapping[str, Any] | None = None,
    edits: Edits | None = None,
    paths: Sequence[File] = (),
    timeout: float = TIMEOUT,
    python: File | None = None,
    keywords: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> Side:
    """Run a port alone, with nothing replayed. Given arguments, it calls the function named like the file."""
    where, entry = python_source.split_port(port)
    loaded = _open_port(where, Sources(edits), paths, set(inputs or ()), python)
    entry = entry or (loaded.path.stem if args else "")
    job = loaded.job(
        entry=entry,
        arguments=args,
        keywords=keywords or {},
        inputs=inputs or {},
        seed=seed,
        timeout=timeout,
        compiles=True,
    )
    record = loaded.execute(job)
    if failure := loaded.failure(record):
        raise CannotRun(failure.message, failure.location, "port")
    _require_inputs(record, loaded.path)
    return port_side(loaded, record)


def parameters_of_reference(ref: File) -> tuple[str, ...] | None:
    """The names of a function's arguments; None for a script, or a recording, which takes values by name."""
    path = Path(ref).resolve()
    entry = load_program(path, Sources(), ()).entry if path.suffix.lower() == ".m" else None
    return parameters_of(entry) if entry else None


def _open_reference(
    path: Path, sources: Sources, paths: Sequence[File], setting: Setting, port: Path | None = None
) -> Reference:
    if path.suffix.lower() == ".m":
        return LiveReference(load_program(path, sources, folders(paths)), setting)
    from pyport.parity.recording import open_recording

    return open_recording(path, sources, setting, port)


def _open_port(where: str, sources: Sources, paths: Sequence[File], inputs: set[str], python: File | None) -> Port:
    # A virtual environment's python is a link, and resolving it would leave the environment.
    interpreter = None if python is None else Path(shutil.which(python) or python).absolute()
    search = [Path.cwd(), *folders(paths)]
    if python_source.is_module_name(where):
        search += map(Path, sys.path) if interpreter is None else _search_path_of(interpreter)
    program = python_source.load_program(python_source.find_port(where, search), sources, folders(paths))
    return Port(program, sources, frozenset(inputs), interpreter)


def _search_path_of(python: Path) -> list[Path]:
    from pyport.parity.isolation import run_in_child

    run = run_in_child("pyport.parity.worker.main:search_path", None, folder=Path.cwd(), timeout=60, python=python)
    return list(map(Path, run.value or ()))


def _entry_of(port: Port, trace: Trace, terms: Terms) -> str:
    """The port's function for the reference's, or "" to run it as a script."""
    if not trace.entry:
        return ""
    name = terms.port_path(trace.entry)
    functions = [
        site.scope
        for site in port.sites
        if site.kind == "function" and site.file == port.path and "." not in site.scope
    ]
    if alike := [each for each in (*functions, *port.program.imported) if spelling(each) == spelling(name)]:
        return name if name in alike else alike[0]
    # Old code often wraps a script in a function that takes and gives nothing.
    function = next(site for site in trace.sites if site.kind == "function")
    return "" if not function.parameters and not function.returns else functions[0] if len(functions) == 1 else name


def _bench(
    reference: Reference, port: Port, entry: str, keywords: Mapping[str, Any], terms: Terms, log: list[str]
) -> Bench:
    trace, setting = reference.trace, reference.setting
    job: Job = port.job(
        entry=entry or _entry_of(port, trace, terms),
        arguments=setting.arguments,
        keywords=keywords,
        inputs={terms.port_path(name): value for name, value in setting.inputs.items()},
        draws=Draws(draws_of(trace)),
        decompositions=decompositions_of(trace),
        replay=by_name(trace, port.sites),
        in_full=None if terms.strict else frozenset(),
        timeout=setting.timeout,
    )
    return Bench(reference, trace, port, job, terms, log)


def _judge(
    reference: Reference, port: Port, entry: str, keywords: Mapping[str, Any], terms: Terms, locate: bool
) -> Judgement:
    trace = reference.trace
    if (stopped := trace.stopped) and (not trace.is_gap and (not locate or trace.size < 2 or not trace.error)):
        raise CannotRun(stopped.message, stopped.location, "reference")
    # A recording brings its own inputs.
    port = replace(port, inputs=frozenset(map(terms.port_path, reference.setting.inputs)))
    _require_known(reference, port, terms)
    bench = _bench(reference, port, entry, keywords, terms, [])
    if port.compiled.has_jit and not trace.draws and not terms.strict:
        compiled = bench.with_job(compiles=True)
        if compiled.free.is_right or (compiled.free.record.error and bench.free.is_right):
            return judge(compiled, locate=False)
    if (runaway := judge_runaway(bench)) and runaway.verdict == "diverged":
        return runaway
    if not bench.free.record.error and not trace.stopped:
        _require_inputs(bench.free.record, port.path)
    judgement = judge(bench, locate)
    # Replay would hide a sign convention that the port leaves out, wherever the signs happened to be right already.
    has_signs = any("signs" in kinds for kinds in judgement.last.record.replayed.values())
    if judgement.verdict == "match" and has_signs and bench.ending.flow.may_fix_signs:
        second = judge(
            _bench(reference.reversed(), port, entry, keywords, terms, bench.log).with_job(
                replay=judgement.bench.job.replay, is_experiment=True
            ),
            locate,
        )
        if second.verdict != "match":
            return with_notes(
                second, "This shows only with the vectors' signs reversed on both sides: the port lacks a sign rule."
            )
    return judgement


def _tell(judgement: Judgement, locate: bool, unreplayed: bool) -> Result:
    bench = judgement.bench
    bench.shows_own_signs = locate and (unreplayed or judgement.verdict == "diverged")
    sides = (
        reference_side(bench.reference.path, bench.ending, bench.port.sources),
        port_side(bench.port, bench.free.record),
    )
    return result_of(judgement, *sides, with_rows=locate)


def _require_inputs(record: RunRecord, path: Path) -> None:
    if record.inputs_left:
        raise CannotRun(f"{path.name} never assigns `{record.inputs_left[0]}`, so that input has no place to go.")


def _require_known(reference: Reference, port: Port, terms: Terms) -> None:
    """A misspelt option would otherwise do nothing, silently."""
    trace = reference.trace
    files = {name for file in trace.files for name in (file, Path(file).name)}
    for wanted, sites, file in (
        ([*terms.rename, *terms.ignore, *terms.same], trace.sites, reference.path),
        (list(terms.rename.values()), port.sites, port.path),
    ):
        names = (name for site in sites for name in (site.variable, *site.parameters, *site.returns)) if wanted else ()
        known = {*map(root_name, names), *trace.final, *port.program.imported}
        if unknown := [
            name
            for name in wanted
            if root_name(name) not in known and name not in files and not name.startswith("varargout")
        ]:
            raise CannotRun(f"{file.name} has no variable or function `{unknown[0]}`.")


@cache
def _versions() -> dict[str, str]:
    packages = {"NumPy": "numpy", "SciPy": "scipy", "pyport": "matlab-pyport"}
    return {"Python": platform.python_version()} | {name: version(package) for name, package in packages.items()}
