"""One warm Octave, through oct2py. This is the only module that imports it."""

from __future__ import annotations

import atexit
import contextlib
import io
import os
import shlex
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pyport.parity.errors import CannotRun
from pyport.parity.octave.locate import environment_for, find_octave

RECORDER = Path(__file__).with_name("recorder")

_SET_UP = (
    "crash_dumps_octave_core(false); sighup_dumps_octave_core(false); sigterm_dumps_octave_core(false); "
    "warning('off', 'Octave:shadowed-function'); set(0, 'defaultfigurevisible', 'off'); "
    # octave_kernel's own input and pause would win over ours, and wait for a person.
    "cellfun(@rmpath, regexp(path, '[^:;]*octave_kernel', 'match')); "
)


class Interrupted(Exception):  # noqa: N818
    """The command did not finish; the argument says why. The session is closed."""


def as_octave_text(text: str | Path) -> str:
    """An expression for any text that needs no quoting and survives the terminal."""
    return f"char([{' '.join(map(str, os.fsencode(text)))}])"


class Session:
    """`folder` is private to the session and on Octave's path."""

    def __init__(self) -> None:
        octave = find_octave()
        if octave is None:
            raise CannotRun("Octave was not found. Run `pyport doctor` to see how to install it.")
        self.owner = os.getpid()
        self.folder = Path(tempfile.mkdtemp(prefix="pyport-"))
        self._place: tuple[Path, int, int] | None = None
        self.copies: dict[str, list[Path]] = {}
        try:
            self.oct2py = _start(octave, self.folder)
        except BaseException:
            shutil.rmtree(self.folder)
            raise
        # The public eval spends 10 ms on .mat files that we do not need, and restarts a session that we ended.
        self._engine = self.oct2py._engine
        self._process = self._engine.repl.child
        # The engine's own clean-up deletes any file named octave-workspace in the current folder.
        atexit.unregister(self._engine._cleanup)
        atexit.register(self.close)
        (self.folder / "code").mkdir()
        self._engine.eval(_SET_UP, silent=True)
        for folder in (RECORDER, RECORDER / "shadows", self.folder / "code"):
            self._engine.eval(f"addpath({as_octave_text(folder)});", silent=True)

    @property
    def pid(self) -> int:
        return int(self._process.pid)

    @property
    def is_alive(self) -> bool:
        return self.owner == os.getpid() and not self._process.closed and bool(self._process.isalive())

    def moving_to(self, folder: Path) -> str:
        """The command that takes Octave to a folder, if it is not there: cd costs more than a small script."""
        status = folder.stat()
        place, before = (folder, status.st_ino, status.st_mtime_ns), self._place
        self._place = place
        return f"cd({as_octave_text(folder)}); " if place != before else ""

    def run(self, command: str, timeout: float, objection: Callable[[], str]) -> None:
        """Run a command until it ends, the time is up, or `objection` gives a reason to stop.

        oct2py's timeout only measures silence, and it swallows Ctrl-C, so the waiting is done here.
        """
        failed = threading.Event()

        def evaluate() -> None:
            try:
                self._engine.eval(command, silent=True)
            except Exception:
                failed.set()

        worker = threading.Thread(target=evaluate, daemon=True)
        deadline = time.monotonic() + timeout
        worker.start()
        try:
            while worker.join(0.1) or worker.is_alive():  # type: ignore[func-returns-value]
                if time.monotonic() > deadline:
                    raise Interrupted(f"Octave did not finish in {timeout:g} s. Is a loop endless? See --timeout.")
                if reason := objection():
                    raise Interrupted(reason)
            if failed.is_set():
                raise Interrupted("Octave stopped in mid-run: it crashed or was killed.")
        except BaseException:
            # An interrupt lets the recorder close the trace, whose end tells where the run was.
            for request, patience in ((signal.SIGINT, 0.5), (signal.SIGKILL, 5)):
                if worker.is_alive():
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(self.pid, request)
                    worker.join(patience)
            self._end_process()
            raise

    def close(self) -> None:
        atexit.unregister(self.close)
        if self.owner == os.getpid():
            self._end_process()
            shutil.rmtree(self.folder, ignore_errors=True)

    def _end_process(self) -> None:
        if self.is_alive:
            self._process.kill(signal.SIGKILL)
            self._process.wait()
        self._process.ptyproc.delayafterclose = 0
        self.oct2py.exit()


def _start(octave: Path, folder: Path) -> Any:
    settings = {
        "OCTAVE_EXECUTABLE": shlex.quote(str(octave)),
        "OCTAVE_CLI_OPTIONS": "--no-history --no-window-system",
        "OCT2PY_BACKEND": "disable",
        "OCT2PY_CONVERT_TO_FLOAT": "false",
        "OCT2PY_LOAD_OCTAVERC": "false",
        "OCT2PY_TEMP_DIR": str(folder),
        **environment_for(octave),
    }
    quiet = io.StringIO()
    with _environment(settings), contextlib.chdir(folder), contextlib.redirect_stdout(quiet):
        # The first import starts an Octave of its own. Use that one, unless it is somebody else's.
        is_first = "oct2py" not in sys.modules
        with contextlib.redirect_stderr(quiet):
            import oct2py
        try:
            return oct2py.octave if is_first and hasattr(oct2py, "octave") else oct2py.Oct2Py()
        except oct2py.Oct2PyError as error:
            raise CannotRun(f"Octave at {octave} would not start: {error}") from error


@contextlib.contextmanager
def _environment(settings: dict[str, str]) -> Iterator[None]:
    # Starting the engine also sets TERM, which would take the colour out of our own output.
    before = {name: os.environ.get(name) for name in (*settings, "TERM")}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name, value in before.items():
            os.environ.pop(name, None) if value is None else os.environ.update({name: value})


_shared: Session | None = None


def shared_session() -> Session:
    """This process's Octave, started on first use and again after it has died."""
    global _shared
    if _shared is not None and not _shared.is_alive:
        _shared.close()
        _shared = None
    if _shared is None:
        _shared = Session()
    return _shared
