"""One warm Octave, which runs each command in a scratch view of the user's folders. bridge.py is the other end."""

from __future__ import annotations

import contextlib
import functools
import os
import shlex
import signal
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, TypeVar

import psutil

from pyport.parity.errors import CannotRun
from pyport.parity.isolation import dependencies, octave_log
from pyport.parity.isolation.copies import Copies
from pyport.parity.isolation.helper import START_SECONDS, Helper
from pyport.parity.isolation.named_files import Code
from pyport.parity.isolation.octave_hooks import OctaveHooks
from pyport.parity.isolation.overlay import Overlay, StandingOverlay, mount_table
from pyport.parity.isolation.scratch import empty, new_folder, remove, scratch_folder
from pyport.parity.isolation.views import View, fresh_view, gets_overlay, run_in_view
from pyport.parity.octave import prompts
from pyport.parity.octave.locate import environment_for, find_octave

if TYPE_CHECKING:
    from pyport.parity.trace import Trace

P = ParamSpec("P")
T = TypeVar("T")

RECORDER = Path(__file__).with_name("recorder")

_SET_UP = (
    "crash_dumps_octave_core(false); sighup_dumps_octave_core(false); sigterm_dumps_octave_core(false); "
    "warning('off', 'Octave:shadowed-function'); set(0, 'defaultfigurevisible', 'off'); "
    # octave_kernel's own input and pause would win over ours, and wait for a person.
    "cellfun(@rmpath, regexp(path, ['[^' pathsep ']*octave_kernel'], 'match')); "
)
_CLOSING_SECONDS = 0.5
"""How long an interrupted Octave gets to close its trace, whose end tells where the run was."""

_LOOK_SECONDS = 0.1
"""How often a run is checked for a reason to stop it."""


def as_octave_text(text: str | Path) -> str:
    """An expression for any text that needs no quoting and survives the terminal."""
    return f"char([{' '.join(map(str, os.fsencode(text)))}])"


@dataclass
class Outcome:
    """`stopped` says why the command did not finish. `real` turns the view's paths in a text into the user's."""

    stopped: str
    real: Callable[[str], str]
    files: dict[str, bytes] = field(default_factory=dict)
    too_large: tuple[str, ...] = ()

    def add_to(self, trace: Trace) -> None:
        trace.files, trace.too_large = self.files, self.too_large
        trace.findings = {(kind, self.real(name)) for kind, name in trace.findings}
        if trace.error:
            message, stack = trace.error
            trace.error = self.real(message), [(self.real(file), line) for file, line in stack]


class Session:
    """It starts in the background. `folder` is private to it, and its subfolder `code` is on Octave's path.

    One that `is_watched` logs what each run asks of the file system, which makes such calls slower.
    """

    def __init__(self, has_overlay: bool, is_watched: bool = False) -> None:
        self.octave = find_octave()
        if self.octave is None:
            raise CannotRun("Octave was not found. Run `pyport doctor` to see how to install it.")
        self.owner = os.getpid()
        self.has_overlay, self.is_watched = has_overlay, is_watched
        self.copies: dict[str, list[Path]] = {}
        self._mounts = mount_table() if has_overlay else b""
        self._process: psutil.Process | None = None
        self._is_ended = False
        self._overlay = StandingOverlay()
        self._place: object = None
        self._functions_read_since = 0
        self.folder = new_folder()
        for name in ("code", "tmp", "oct2py"):
            (self.folder / name).mkdir()
        self._hooks: OctaveHooks | None = None
        if is_watched or not has_overlay:
            self._hooks = OctaveHooks(self.folder / "hooks", routes=not has_overlay, logs=is_watched)
        prompts.write_stand_ins(self.folder / "prompts")
        on_path = [self.folder / "prompts", RECORDER, RECORDER / "shadows", self.folder / "code"]
        # A terminal takes only so long a line, so the commands go in a script.
        set_up = _SET_UP + prompts.SET_UP
        set_up += f"setenv('TMPDIR', {as_octave_text(self.folder / 'tmp')}); setenv('TMP', getenv('TMPDIR')); "
        set_up += f"addpath({', '.join(map(as_octave_text, reversed(on_path)))}); "
        set_up += f"source({as_octave_text(self._hooks.set_up)});" if self._hooks else ""
        (self.folder / "set_up.m").write_text(set_up)
        settings = {
            "has_overlay": has_overlay,
            "scratch": str(scratch_folder()),
            "set_up": f"source({as_octave_text(self.folder / 'set_up.m')});",
        }
        self._variables = _environment(self.octave, self.folder / "oct2py")
        self._bridge = Helper("pyport.parity.octave.bridge", settings, self._variables)

    @property
    def pid(self) -> int:
        """Octave's own. Asking waits for it to start."""
        return self._started().pid

    @property
    def is_alive(self) -> bool:
        if self.owner != os.getpid() or self._is_ended:
            return False
        try:
            return self._process is None or self._process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def suits(self, has_overlay: bool, is_watched: bool) -> bool:
        """Its private mounts would not show a drive that was plugged in after it started."""
        if is_watched and not self.is_watched:
            return False
        return has_overlay == self.has_overlay and (not has_overlay or self._mounts == mount_table())

    def run(
        self, command: str, folders: Sequence[Path], timeout: float, objection: Callable[[], str], code: Code
    ) -> Outcome:
        """Run a command in a view of the first folder until it ends, the time is up, or `objection` gives a reason.

        A command that is stopped takes Octave with it. `code` is the user's, which the command runs.
        """

        def attempt(view: View) -> Outcome:
            layers = [view.tops, view.layers, view.scratch] if isinstance(view, Overlay) else None
            preparation = self._moving_to(view.seen(places[0]), layers) + self._forgetting() + self._catching_up()
            self._bridge.send([preparation + prompts.without_input(command), layers])
            try:
                stopped = self._wait(view, timeout, objection)
            except BaseException:
                self._end_process()
                raise
            if stopped:
                self._interrupt()
            if self._hooks and self.is_watched:
                octave_log.note_dependencies(self._hooks.log, places, view.real)
            return Outcome(stopped, view.real)

        self._started()
        open_view = self._overlay.over if self.has_overlay else fresh_view
        places = [folder.resolve() for folder in folders]
        outcome, written = run_in_view(places, attempt, lambda each: not each.stopped, code, open_view)
        outcome.files, outcome.too_large = written
        empty(self.folder / "tmp")
        return outcome

    def close(self) -> None:
        if self.owner == os.getpid():
            self._end_process()
            self._overlay.close()
            remove(self.folder)

    def _moving_to(self, folder: Path, layers: object) -> str:
        """The command that takes Octave to a folder, if it is not there: cd costs more than a small script."""
        status = folder.stat()
        before, self._place = self._place, (folder, layers, status.st_ino, status.st_mtime_ns)
        return f"builtin('cd', {as_octave_text(folder)}); " if self._place != before else ""

    def _forgetting(self) -> str:
        """The command that makes Octave read its functions anew, ahead of a result that is to be kept.

        Octave misses an edit made in the second in which it read the file, and a file with an older date.
        """
        if dependencies.began() <= self._functions_read_since:
            return ""
        self._functions_read_since = dependencies.began()
        return "builtin('clear', '-functions'); "

    def _catching_up(self) -> str:
        """The command that gives Octave the environment variables that have changed here, as the port gets them."""
        assert self.octave
        before, self._variables = self._variables, _environment(self.octave, self.folder / "oct2py")
        commands = [f"unsetenv({as_octave_text(name)}); " for name in before.keys() - self._variables.keys()]
        for name, text in self._variables.items() - before.items():
            commands.append(f"setenv({as_octave_text(name)}, {as_octave_text(text)}); ")
        if not commands:
            return ""
        (self.folder / "variables.m").write_text("".join(commands))
        return f"source({as_octave_text(self.folder / 'variables.m')}); "

    def _started(self) -> psutil.Process:
        if self._process is None:
            reply = self._bridge.reply(START_SECONDS)
            if not reply.startswith("ready"):
                reason = self._bridge.last_error().removeprefix("oct2py.utils.Oct2PyError: ") or "it does not answer"
                self._end_process()
                raise CannotRun(f"Octave at {self.octave} would not start: {reason}")
            self._process = psutil.Process(int(reply.split()[1]))
        return self._process

    def _wait(self, view: View, timeout: float, objection: Callable[[], str]) -> str:
        """oct2py's timeout only measures silence, so the waiting is done here."""
        deadline = time.monotonic() + timeout
        while True:
            if self._hooks and isinstance(view, Copies):
                reply = self._hooks.answer_during(self._bridge.reply, view.mirror, _LOOK_SECONDS)
            else:
                reply = self._bridge.reply(_LOOK_SECONDS)
            if reply:
                return "" if reply == "done" else "Octave stopped in mid-run: it crashed or was killed."
            if time.monotonic() > deadline:
                return f"Octave did not finish in {timeout:g} s. Is a loop endless? See --timeout."
            if reason := objection():
                return reason

    def _interrupt(self) -> None:
        try:
            if self.is_alive:
                with contextlib.suppress(OSError):
                    os.kill(self.pid, signal.SIGINT)
                self._bridge.reply(_CLOSING_SECONDS)
        finally:
            self._end_process()

    def _end_process(self) -> None:
        if not self._is_ended:
            self._is_ended = True
            self._bridge.close()


def _environment(octave: Path, folder: Path) -> dict[str, str]:
    settings = {
        "OCTAVE_EXECUTABLE": str(octave),
        "OCTAVE_CLI_OPTIONS": "--no-history --no-window-system",
        "OCT2PY_BACKEND": "disable",
        "OCT2PY_LOAD_OCTAVERC": "false",
        **dict.fromkeys(("OCT2PY_TEMP_DIR", "TMPDIR"), str(folder)),
    }
    # On Windows the command is split in two different ways, and no quoting of a space survives both.
    if shlex.quote(str(octave)) != str(octave):
        search = os.pathsep.join([str(octave.parent), os.environ.get("PATH", "")])
        settings |= {"OCTAVE_EXECUTABLE": shlex.quote(octave.name), "PATH": search}
    return {**os.environ, **settings, **environment_for(octave)}


_shared: Session | None = None
_turn = threading.RLock()


def shared_session(folder: Path | None = None) -> Session:
    """This process's Octave, started on first use and again after it has died. It can give a view of `folder`."""
    global _shared
    with _turn:
        has_overlay = gets_overlay((folder or scratch_folder()).resolve())
        if _shared is not None and not (_shared.is_alive and _shared.suits(has_overlay, dependencies.are_wanted())):
            _shared.close()
            _shared = None
        if _shared is None:
            _shared = Session(has_overlay, dependencies.are_wanted())
        return _shared


def warm_up(folder: Path | None = None) -> None:
    """Start Octave, without waiting. If it cannot start, the first run will say why."""
    with contextlib.suppress(CannotRun, OSError):
        shared_session(folder)


def one_at_a_time(function: Callable[P, T]) -> Callable[P, T]:
    """For a function that uses the shared session, which threads must take in turn."""

    @functools.wraps(function)
    def in_turn(*arguments: P.args, **options: P.kwargs) -> T:
        with _turn:
            return function(*arguments, **options)

    return in_turn


def _free_the_turn() -> None:
    """A fork has none of the threads that might have held it."""
    global _turn
    _turn = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_free_the_turn)
