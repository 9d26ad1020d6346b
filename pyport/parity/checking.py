"""The harness's entry points."""

from __future__ import annotations

import os
import platform
import shutil
import sys
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.cache import REUSED, kept_or
from pyport.parity.compare.endings import ReferenceEnding
from pyport.parity.compare.outcome import Options
from pyport.parity.diagnosis.divergences import divergences_of
from pyport.parity.diagnosis.sides import port_side, reference_side
from pyport.parity.diagnosis.summary import result_of
from pyport.parity.errors import CannotRun
from pyport.parity.execution import Port, require_inputs
from pyport.parity.experiments.session import clearing_sessions
from pyport.parity.fixes.search import with_fixes
from pyport.parity.isolation.named_files import never_unsaid
from pyport.parity.locate.proving import lacks_lines, with_lines
from pyport.parity.octave.job import Setting
from pyport.parity.octave.session import warm_up
from pyport.parity.octave.stream import NARROW_IT
from pyport.parity.reference import LiveReference, Reference
from pyport.parity.result import PARTS, Divergence, Result, Side
from pyport.parity.source.depth import room_for_deep_trees
from pyport.parity.source.matlab.program import load_program, parameters_of
from pyport.parity.source.python import program as python_source
from pyport.parity.sources import Sources, folders
from pyport.parity.trace import Trace
from pyport.parity.verdict.judge import Judge
from pyport.parity.verdict.judgement import Judgement

File = str | os.PathLike[str]
Edits = Mapping[Path, str] | Mapping[str, str]
TIMEOUT = Setting.timeout


@np.errstate(all="ignore")
@clearing_sessions()
@room_for_deep_trees()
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
    compare: Collection[str] = PARTS,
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
    keep_2d: Collection[str] = (),
    locate: bool = True,
    fixes: bool = True,
    before_an_error: bool = True,
    unreplayed: bool = False,
    pictures: bool = False,
    reuse: bool = False,
    meanwhile: Callable[[Result, str], None] | None = None,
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
    ignore : what to leave out: a MATLAB variable or output, a file, or a line that prints or plots, as "model.m:12".
    compare : the parts to compare, of "values", "files", "prints" and "plots".
    rtol : a relative error to accept everywhere, beyond what rounding explains.
    seed, seeds : the first seed of the random draws, and how many to try.
    timeout : the seconds that each side may take.
    strict : hold intermediates too, step by step.
    python : another interpreter to run the port in.
    engine : "octave", or "matlab" to run the reference through `matlab -batch`.
    outputs : how many outputs to ask of the reference; by default all that it names.
    keywords : more arguments for the port alone, by name.
    same : {"labels": "partition"} compares that output up to the numbering of its groups.
    keep_2d : the arguments that the port takes as the reference's row or column, and not as a 1-D array.
    locate : False gives the verdict sooner, with no rows and perhaps no line, and proves no doubt to be a mistake.
    fixes : False does not try edits of a wrong statement.
    before_an_error : False says "error" at once where a side stops, without comparing what it did before.
    pictures : keep Matplotlib's own drawing of each of the port's figures.
    unreplayed : also run the port with its own eigenvector signs, so that the rows show what it really holds.
    reuse : use a recent check's run of the reference, if its code and inputs are the same, and so is every file in its
        folders and at the paths that it spells out.
    meanwhile : called before each search, with the result so far and what is sought: "the line", then "a fix".
    """
    start, sources = time.perf_counter(), Sources(edits)
    parts = [part for part in PARTS if part in _listed(compare)]
    options = Options(dict(rename or {}), _listed(ignore), rtol, strict, dict(same or {}), parts, _listed(keep_2d))
    ref_path, (where, entry) = Path(ref).resolve(), python_source.split_port(port)
    port_path, versions = Path(where).resolve(), dict(_versions())
    try:
        if rtol is not None and not 0 <= rtol < 1:
            raise CannotRun(f"rtol must be at least 0 and below 1, not {rtol}.")
        if not parts or set(_listed(compare)) - set(parts):
            raise CannotRun(
                f"The parts to compare are {', '.join(PARTS)}; not {', '.join(_listed(compare)) or 'none'}."
            )
        if not timeout > 0:
            raise CannotRun(f"The timeout must be above 0, not {timeout}.")
        if ref_path.suffix.lower() == ".m" and engine == "octave" and ref_path.is_file():
            warm_up(ref_path.parent)
        port_inputs = {options.port_path(name) for name in inputs or ()}
        loaded = _open_port(where, sources, paths, port_inputs, python)
        port_path = loaded.path
        loaded.warm_up()
        judge = Judge(entry, keywords or {}, options)
        for each in range(seed, seed + max(seeds, 1)):
            setting = Setting(args, dict(inputs or {}), tuple(packages), each, timeout, outputs, strict, engine)
            reference = _open_reference(ref_path, sources, paths, setting, port_path)
            opened, reference = reference, kept_or(reference) if reuse else reference
            if seeds > 1 and not isinstance(reference, LiveReference):
                raise CannotRun("A recording has one set of draws. For more seeds, check against the .m file.")
            _require_a_run(reference.trace, before_an_error)
            judgement = judge.judge(reference, loaded, pictures)
            if judgement.verdict != "match" or not reference.trace.draws:
                break
        # What a side did before it stopped is all that can be compared, and only the search compares that.
        if (before_an_error if judgement.last.is_partial else locate) and lacks_lines(judgement):
            if meanwhile:
                meanwhile(_tell(judgement, divergences_of(judgement), with_rows=False), "the line")
            judgement = with_lines(judgement)
        judgement.session.shows_own_signs = locate and (unreplayed or judgement.verdict == "diverged")
        divergences, edits_tried = divergences_of(judgement), list[str]()
        if fixes and locate and divergences:
            if meanwhile:
                meanwhile(_tell(judgement, divergences, with_rows=False), "a fix")
            with never_unsaid():
                divergences = with_fixes(divergences, judgement, judge, edits_tried)
        result = _tell(judgement, divergences, with_rows=locate)
        result.explanation += edits_tried
        versions = dict([reference.trace.engine.split(" ", 1)]) | versions | judgement.session.free.record.versions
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
    settings: dict[str, Any] = {
        "map": options.rename,
        "ignore": options.ignore,
        "compare": parts if len(parts) < len(PARTS) else None,
        "rtol": rtol,
        "seed": seed,
        "seeds": seeds * (seeds > 1),
    }
    settings |= {"packages": list(packages), "strict": strict, "python": python and str(python), "same": options.same}
    settings |= {"outputs": outputs, "keep-2d": options.keep_2d}
    result.options = {name: value for name, value in settings.items() if value}
    result.versions, result.seconds = versions, time.perf_counter() - start
    return result


def _listed(names: Collection[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


@room_for_deep_trees()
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


@room_for_deep_trees()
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
    require_inputs(record, loaded.path)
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


def _require_a_run(trace: Trace, before_an_error: bool) -> None:
    has_steps = before_an_error and trace.size > 1 and trace.error
    if trace.stopped and not trace.is_gap and not has_steps:
        raise CannotRun(trace.stopped.message, trace.stopped.location, "reference")


def _tell(judgement: Judgement, divergences: list[Divergence], with_rows: bool) -> Result:
    session = judgement.session
    sides = (
        reference_side(session.reference.path, session.ending, session.port.sources),
        port_side(session.port, session.free.record),
    )
    return result_of(judgement, divergences, *sides, with_rows=with_rows)


@cache
def _versions() -> dict[str, str]:
    packages = {"NumPy": "numpy", "SciPy": "scipy", "pyport": "matlab-pyport"}
    return {"Python": platform.python_version()} | {name: version(package) for name, package in packages.items()}
