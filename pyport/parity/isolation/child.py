"""The interpreter that runs the user's code. It imports the libraries once, and then forks for each run.

It reads the folder of one run from each line of its input, and answers with a word a line: `ready` or `spent`
(it cannot fork, and will do one run itself), then `started`, then `ended` and the exit status. All else goes through
files in that folder, so that nothing a run prints or closes can get in the way.
"""

from __future__ import annotations

import atexit
import contextlib
import faulthandler
import gc
import importlib
import importlib.util
import io
import json
import os
import random
import signal
import socket
import sys
import tempfile
import threading
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

from pyport.parity.isolation import attributes, dependencies, linux, pickling, python_hooks
from pyport.parity.isolation.copies import Copies

if TYPE_CHECKING:
    from pyport.parity.isolation.views import View


@dataclass(frozen=True)
class Request:
    """`search_path` is the parent's sys.path, or None in another Python than the parent's.

    A run that `is_watched` logs what it asks of the file system.
    """

    task: str
    folder: Path
    view: View
    timeout: float
    environment: dict[str, str]
    search_path: list[str] | None
    is_watched: bool


_view: View | None = None


def seen(path: str | Path) -> Path:
    """Where the running task sees a real path."""
    return _view.seen(Path(path)) if _view else Path(path)


def serve(preload: list[str], requests: IO[bytes], replies: int) -> None:
    import numpy.random  # noqa: F401

    os.dup2(1, 2)  # From here on, errors go nowhere too.
    _load(preload)
    libraries = {name.partition(".")[0] for name in preload if name in sys.modules} - {"pyport"}
    linux.adopt_orphans()
    can_fork = hasattr(os, "fork")
    os.write(replies, b"ready\n" if can_fork else b"spent\n")
    for line in requests:
        run = Path(json.loads(line))
        if not can_fork:
            _run(run, replies)
            # It waits to be ended, because its descendants can be found only through it.
            os.write(replies, b"ended 0\n")
            requests.read()
            os._exit(0)
        ours, theirs = socket.socketpair()
        pid = os.fork()
        if pid == 0:
            try:
                os.setsid()
                requests.close()
                ours.close()
                loaded = set(sys.modules)
                _run(run, replies, theirs)
                late = [name for name in sys.modules if name not in loaded and name.partition(".")[0] in libraries]
                (run / "late").write_text(" ".join(late))
            finally:
                os._exit(0)
        theirs.close()
        attributes.answer_for_fork(ours, pid, scratch=str(run.parent))
        status = _wait_for(pid)
        late = (run / "late").read_text().split() if (run / "late").exists() else []
        os.write(replies, b"ended %d\n" % status)
        _load(late)  # SciPy loads its parts on first use, which each fork would pay for again.


def _load(modules: list[str]) -> None:
    for name in modules:
        with contextlib.suppress(Exception):
            if _is_installed(name.partition(".")[0]):
                importlib.import_module(name)
    gc.freeze()  # A collection in a fork would copy every page that the libraries fill.


def _is_installed(package: str) -> bool:
    """The user's own module, found through PYTHONPATH say, may be edited, and must be loaded within a view."""
    spec = importlib.util.find_spec(package)
    places = [spec.origin] if spec and spec.has_location else spec and spec.submodule_search_locations
    return package == "pyport" or not any(dependencies.is_users(str(place)) for place in places or ())


def _wait_for(pid: int) -> int:
    """The exit status of a run, once all that it started is gone too."""
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    with contextlib.suppress(OSError):
        os.killpg(pid, signal.SIGKILL)
    linux.end_orphans()
    return status


def _run(run: Path, replies: int, to_parent: socket.socket | None = None) -> None:
    pid = os.getpid()
    with open(run / "stack", "w") as stack:
        faulthandler.enable(stack, all_threads=False)
        try:
            request = pickling.load(run / "request")
            if to_parent and isinstance(request.view, Copies):
                attributes.guard_this_fork(to_parent)
            elif to_parent:
                to_parent.close()
            _settle(request, run)
            module, _, name = request.task.partition(":")
            os.write(replies, b"started\n")
            faulthandler.dump_traceback_later(request.timeout, file=stack)
            task, argument = getattr(importlib.import_module(module), name), pickling.load(run / "argument")
            with python_hooks.logging_to(str(run / "log")) if request.is_watched else contextlib.nullcontext():
                value = task(argument)
            if os.getpid() != pid:
                os._exit(0)  # A fork that the task made has no answer to give.
            pickling.dump(value, run / "unfinished", with_code=request.search_path is not None)
            os.replace(run / "unfinished", run / "value")
        except BaseException as error:
            frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
            summary = traceback.format_exception_only(type(error), error)[-1].strip()
            pickling.dump((summary, frames), run / "error", with_code=False)
        _wind_up()


def _settle(request: Request, run: Path) -> None:
    """Make this process what a new Python, started in the view, would be."""
    global _view
    import numpy

    for name in os.environ.keys() - request.environment.keys():
        del os.environ[name]
    os.environ.update({name: text for name, text in request.environment.items() if os.environ.get(name) != text})
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP", "JOBLIB_TEMP_FOLDER"), str(run / "tmp")))
    tempfile.tempdir = None
    if request.search_path is not None:
        sys.path[:] = request.search_path
    random.seed()
    numpy.random.seed()
    _view = request.view
    _view.enter(request.folder)
    os.environ["PWD"] = os.getcwd()


def _wind_up() -> None:
    """What Python does at its exit, less the slow unloading of modules. Many a script never closes what it writes."""
    with contextlib.suppress(Exception):
        threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with contextlib.suppress(OSError, ValueError):
                thing.flush()
    gc.collect()
