"""One run: hand a task to a child, wait for it, and gather what it left."""

from __future__ import annotations

import codecs
import pickle
import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pyport.parity.errors import CannotRun
from pyport.parity.isolation import dependencies, pickling, python_log
from pyport.parity.isolation.child import Request
from pyport.parity.isolation.helper import START_SECONDS, search_path
from pyport.parity.isolation.interpreter import Interpreter, borrowed, environment, warm_up
from pyport.parity.isolation.named_files import Code
from pyport.parity.isolation.views import View, run_in_view

__all__ = ["ChildRun", "run_in_child", "warm_up"]

_GRACE_SECONDS = 0.2
"""When its time is up, a run notes where it is. This lets it do so before it is killed."""

_LONGEST_SECONDS = 1e6
"""Stands for no limit: the timers of Windows go little further."""

Stack = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class ChildRun:
    """`value` is what the task returned. If it did not, `death` says why, and `stack` where, outermost first.

    `files` is what the run wrote or changed, by POSIX path from its folder; those past the limit are in `too_large`.
    """

    value: Any
    files: dict[str, bytes]
    too_large: tuple[str, ...]
    death: str
    timed_out: bool
    stack: Stack


def run_in_child(
    task: str,
    argument: Any,
    *,
    folder: Path,
    timeout: float,
    python: Path | None = None,
    preload: Sequence[str] = (),
    also: Sequence[Path] = (),
    code: Code | None = None,
) -> ChildRun:
    """Call `task`, given as "module:function", in a new process whose current folder is a view of `folder`.

    `also` names other folders of the user's code. `preload` names modules to import once, for all runs.
    `code` is the user's, which the task runs: a change to a real file that it names raises CannotRun.
    """
    folders = [Path(path).resolve() for path in (folder, *also)]
    seconds = min(max(timeout, 1e-3), _LONGEST_SECONDS)

    def attempt(view: View) -> ChildRun:
        path = None if python else search_path()
        request = Request(task, folders[0], view, seconds, environment(), path, dependencies.are_wanted())
        with borrowed(python, preload) as interpreter:
            _hand_over(request, argument, interpreter.folder)
            status = _wait(interpreter, seconds)
            value, death, frames = _outcome(interpreter.folder, status, timeout)
            python_log.note_dependencies(interpreter.folder / "log", view.real)
            interpreter.tidy()
        stack = tuple((view.real(file), line) for file, line in frames)
        return ChildRun(value, {}, (), view.real(death), status is None, stack)

    outcome, (files, too_large) = run_in_view(folders, attempt, lambda each: not each.timed_out, code or {})
    return replace(outcome, files=files, too_large=too_large)


def _hand_over(request: Request, argument: Any, run: Path) -> None:
    pickling.dump(request, run / "request", with_code=False)
    try:
        pickling.dump(argument, run / "argument", with_code=request.search_path is not None)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise CannotRun(f"An input cannot be handed to the port's process: {error}.") from error


def _wait(interpreter: Interpreter, seconds: float) -> int | None:
    """The run's exit status, or None if it had to be stopped."""
    interpreter.send(str(interpreter.folder))
    reply = interpreter.reply(START_SECONDS)
    if reply == "started":
        reply = interpreter.reply(seconds + _GRACE_SECONDS)
    if reply:
        return int(reply.split()[1])
    interpreter.stop_run()
    interpreter.reply(START_SECONDS)
    return None


def _outcome(run: Path, status: int | None, timeout: float) -> tuple[Any, str, Stack]:
    if status is None:
        return None, f"It did not finish in {timeout:g} s.", _noted_stack(run)
    if (run / "value").exists():
        try:
            return pickling.load(run / "value"), "", ()
        except Exception as error:
            return None, f"What it returned cannot be read in pyport's own Python: {error}.", ()
    if (run / "error").exists():
        summary, frames = pickling.load(run / "error")
        return None, f"It stopped with {summary.rstrip('.')}.", frames
    return None, _death(status), _noted_stack(run)


def _death(status: int) -> str:
    if status < 0:
        return f"It was killed by {next((s.name for s in signal.Signals if s == -status), f'signal {-status}')}."
    if status >= 0xC0000000:  # How Windows reports a crash.
        return f"It crashed with status {status:#x}."
    return f"It left through os._exit({status})."


def _noted_stack(run: Path) -> Stack:
    """faulthandler lists the main thread last, innermost call first, with escapes for what is not ASCII."""
    text = (run / "stack").read_text("latin-1") if (run / "stack").exists() else ""
    frames = re.findall(r'File "(.*)", line (\d+)', text.rpartition("most recent call first")[2])
    escape = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U[0-9a-f]{8})")
    return tuple(
        (escape.sub(lambda found: codecs.decode(found[0], "unicode_escape"), file), int(line))
        for file, line in reversed(frames)
    )
