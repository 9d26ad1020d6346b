"""The log of what a Python run asks of the file system. The run writes it, and pyport reads it for dependencies.py."""

from __future__ import annotations

import contextlib
import json
import os
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from pyport.parity.isolation import dependencies
from pyport.parity.isolation.routing import Use

_UNSEEN, _ENTRIES = "unseen", "entries"

_STARTS_A_PROGRAM = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn", "os.startfile")
_LEAVES_THE_LOG = (*_STARTS_A_PROGRAM, "_winapi.CreateProcess", "socket.connect", "os.symlink")
"""Audit events after which the log may lack something."""
LOGGED_EVENTS = (*_LEAVES_THE_LOG, "os.rename", "ctypes.dlopen")

_FOLLOWED_PACKAGES = {
    *("numpy", "scipy", "pandas", "matplotlib", "PIL", "sklearn", "skimage", "statsmodels", "pywt", "numba"),
    *("llvmlite", "h5py", "cv2", "kiwisolver", "contourpy", "fontTools", "markupsafe", "yaml", "psutil", "coverage"),
    *("charset_normalizer", "numexpr", "bottleneck", "gmpy2", "lz4", "zstandard", "msgpack", "tornado"),
}
"""Their compiled parts open the user's files through Python, or through a function that python_hooks.py wraps."""


class Log:
    """Appends to its file at once, since a run may die, and the processes that it forks write there too."""

    def __init__(self, file: str) -> None:
        self.file, self.lines = file, set[str]()

    def add(self, question: str, path: str = "") -> None:
        line = json.dumps([question, path]) + "\n"
        if line not in self.lines and (question == _UNSEEN or dependencies.is_users(path)):
            self.lines.add(line)
            with open(self.file, "a") as file:
                file.write(line)

    def add_use(self, path: str, use: Use, function: str) -> None:
        self.add("content" if use in (Use.READ, Use.UPDATE) else "status", path)
        if function == "scandir":  # Its entries give their sizes and dates unseen.
            self.add(_ENTRIES, path)

    def lose_track(self) -> None:
        self.add(_UNSEEN)

    def add_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        """For an audit event. What is read in a folder that was moved cannot be traced to where it was."""
        moves_a_folder = event == "os.rename" and os.path.isdir(arguments[0])
        calls_c = event == "ctypes.dlopen" and dependencies.is_users(_caller_of_ctypes())
        if event in _LEAVES_THE_LOG or moves_a_folder or calls_c:
            self.lose_track()

    def add_import(self, name: str, path: Sequence[str] | None) -> None:
        """A module depends on each place where it could have been."""
        for folder in map(os.path.abspath, sys.path if path is None else path):
            stem = os.path.join(folder, name.rpartition(".")[2])
            self.add("presence", stem)
            for file in (stem + ".py", os.path.join(stem, "__init__.py")):
                self.add("content", file)

    def add_compiled_modules(self) -> None:
        files = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
        for file in files:
            if isinstance(file, str) and file.endswith(tuple(EXTENSION_SUFFIXES)):
                package = re.search(r"(?:site|dist)-packages[\\/](\w+)", file)
                is_standard = not package and os.path.basename(os.path.dirname(file)) in ("lib-dynload", "DLLs")
                if not is_standard and not (package and package[1] in _FOLLOWED_PACKAGES):
                    self.lose_track()


def _caller_of_ctypes() -> str:
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
    return next(file for file in files if "ctypes" not in file and os.path.dirname(file) != os.path.dirname(__file__))


def note_dependencies(log: Path, real: Callable[[str], str]) -> None:
    """`real` turns a path of the run's view into the user's."""
    if not log.exists():
        return
    for line in log.read_text().splitlines(keepends=True):
        question, seen = json.loads(line) if line.endswith("\n") else (_UNSEEN, "")
        if question == _UNSEEN:
            dependencies.lose_track()
        elif question == _ENTRIES:
            with contextlib.suppress(OSError, ValueError):
                for name in os.listdir(real(seen)):
                    dependencies.note("status", os.path.join(real(seen), name))
        else:
            dependencies.note(question, real(seen))  # type: ignore[arg-type]
