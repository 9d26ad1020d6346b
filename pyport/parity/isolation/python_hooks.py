"""Make Python's file functions ask the router, in the portable view, and write to the log, in a watched run."""

from __future__ import annotations

import builtins
import contextlib
import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from pyport.parity.isolation import sqlite_hooks
from pyport.parity.isolation.mirror import Mirror, is_inside
from pyport.parity.isolation.python_log import LOGGED_EVENTS, Log
from pyport.parity.isolation.routing import Router, Use, use_for

LOOK, READ, REPLACE, UPDATE, ENTER = Use.LOOK, Use.READ, Use.REPLACE, Use.UPDATE, Use.ENTER

# For each function, its leading parameters, and what it does with each that is a path.
_OS = {
    **{name: {"path": LOOK} for name in ("stat", "lstat", "access")},
    **{name: {"path": READ} for name in ("listdir", "scandir")},
    **{name: {"path": REPLACE} for name in ("mkdir", "mkfifo", "rmdir", "remove", "unlink")},
    **{name: {"path": UPDATE} for name in ("chmod", "chown", "utime", "truncate")},
    **{name: {"src": REPLACE, "dst": REPLACE} for name in ("rename", "replace")},
    **{name: {"src": UPDATE, "dst": REPLACE} for name in ("link", "symlink")},
    "chdir": {"path": ENTER},
    "open": {"path": "by mode", "flags": None},
    "system": {"command": "command"},
}
_OPEN = {"file": "by mode", "mode": None}
_FUNCTIONS: dict[str, dict[str, Any]] = {
    "os": _OS,
    os.name: _OS,  # The import system calls these.
    "os.path": {name: {"path": LOOK} for name in ("exists", "lexists", "isfile", "isdir") if os.name == "nt"},
    "builtins": {"open": _OPEN},
    "io": {"open": _OPEN},
    "bz2": {"_builtin_open": _OPEN},
    "tarfile": {"bltn_open": _OPEN},
    "pathlib": {f"_normal_accessor.{name}": _OS[name] for name in _OS},  # Before Python 3.11.
    "subprocess": {"Popen.__init__": {"self": None, "args": "command", "cwd": ENTER}},
    "_winapi": {"CopyFile2": {"src": READ, "dst": REPLACE}},
    "_posixsubprocess": {"fork_exec": {}},  # Multiprocessing starts its workers with it, and raises no audit event.
    "h5py": {"File.__init__": {"self": None, "name": "by mode", "mode": None}, "is_hdf5": {"fname": READ}},
    "cv2": {
        **{name: {"filename": READ} for name in ("imread", "imreadmulti", "VideoCapture")},
        **{name: {"filename": REPLACE} for name in ("imwrite", "imwritemulti", "VideoWriter")},
        "FileStorage": {"source": UPDATE},
    },
}
_CAPABILITIES = (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks, os.supports_effective_ids)
_EVENTS = {"open", "exec", "sqlite3.connect", *LOGGED_EVENTS}

_LONGEST_NAME = 260
"""A longer string in the code is not tried as a path."""


def install(home: str) -> None:
    """Route this process's paths into the mirror at `home`."""
    _installed().router = Router(Mirror(home))


@contextlib.contextmanager
def logging_to(file: str) -> Iterator[None]:
    hooks, log = _installed(), Log(file)
    hooks.log = log
    sys.meta_path.insert(0, _Finder(hooks, log))
    try:
        yield
    finally:
        with hooks.asking():
            log.add_compiled_modules()


@functools.cache
def _installed() -> _Hooks:
    hooks = _Hooks()
    for module in _FUNCTIONS:
        hooks.wrap_module(module)
    sqlite_hooks.wrap(hooks.routed)
    real_import = builtins.__import__

    def importing(name: str, *arguments: Any, **options: Any) -> Any:
        module = real_import(name, *arguments, **options)
        if name.partition(".")[0] in _FUNCTIONS:
            hooks.wrap_module(name.partition(".")[0])
        elif name in sqlite_hooks.MODULES:
            sqlite_hooks.wrap(hooks.routed)
        return module

    builtins.__import__ = importing
    if datasource := sys.modules.get("numpy.lib._datasource"):
        datasource._file_openers._file_openers[None] = builtins.open  # savetxt keeps its own reference.
    sys.addaudithook(hooks.audit)
    return hooks


class _Finder:
    """Finds no module, but tells the log of each that is looked for."""

    def __init__(self, hooks: _Hooks, log: Log) -> None:
        self.hooks, self.log = hooks, log

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        with self.hooks.asking():
            self.log.add_import(name, path)


class _Hooks:
    def __init__(self) -> None:
        self.router: Router | None = None
        self.log: Log | None = None
        self.state = threading.local()

    @contextlib.contextmanager
    def asking(self) -> Iterator[None]:
        """The router's own calls must reach the real files, and are not the run's to log."""
        self.state.is_asking = True
        try:
            yield
        finally:
            self.state.is_asking = False

    def routed(self, path: Any, use: Any, folder: Any = None, *, asker: str = "") -> Any:
        """`asker` is the function that was given the path, or "import" or "pyport" where the run did not name it."""
        if isinstance(path, (list, tuple)) and use == "command":
            return [self.routed(word, "argument" if k else "program", folder) for k, word in enumerate(path)]
        if not isinstance(path, (str, bytes, os.PathLike)) or os.fsdecode(path) == "":
            return path
        with self.asking():
            text = os.fsdecode(path)
            is_settled = isinstance(use, Use) and os.path.isabs(text)  # The current folder may be gone.
            here = text if is_settled else os.path.join(os.getcwd(), os.fsdecode(folder or ""))
            if self.log and isinstance(use, Use) and asker not in ("import", "pyport"):
                self.log.add_use(os.path.join(here, text), use, asker)
            if not self.router:
                routed = text
            elif isinstance(use, Use):
                routed = self.router.route(text, use, here)
            elif use == "command":
                routed = self.router.route_command(text, here)
            else:
                routed = self.router.route_word(text, here, is_program=use == "program")
        return path if routed == text else os.fsencode(routed) if isinstance(path, bytes) else routed

    def wrap_module(self, module: str) -> None:
        for dotted, parameters in _FUNCTIONS[module].items():
            *way, name = dotted.split(".")
            owner = functools.reduce(lambda thing, part: getattr(thing, part, None), way, sys.modules.get(module))
            function = getattr(owner, name, None) if owner else None
            if function and not hasattr(function, "is_routed"):
                setattr(owner, name, self._wrapped(function, parameters))

    def _wrapped(self, function: Callable[..., Any], parameters: dict[str, Any]) -> Callable[..., Any]:
        @functools.wraps(function, updated=())
        def routed(*arguments: Any, **options: Any) -> Any:
            if getattr(self.state, "is_asking", False):
                return function(*arguments, **options)
            if not parameters or any(name.endswith("dir_fd") and options[name] is not None for name in options):
                self._lose_track()
                return function(*arguments, **options)
            names = [name for name in parameters if name != "cwd"][: len(arguments)]
            given = {**dict(zip(names, arguments)), **options}
            asker = function.__name__
            if asker == "listdir" and sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
                asker = "import"  # The finder logs just the names that matter.
            if function.__name__ in ("listdir", "scandir") and given.get("path") is None:
                self.routed(".", READ, asker=asker)
            for name, use in reversed(parameters.items()):
                if use and name in given:
                    use = use_for(given.get(list(parameters)[-1])) if use == "by mode" else use
                    folder = given.get("cwd") if name != "cwd" else None
                    given[name] = self.routed(given[name], use, folder, asker=asker)
            return function(
                *(given[name] for name in names), *arguments[len(names) :], **{k: given[k] for k in options}
            )

        routed.is_routed = True  # type: ignore[attr-defined]
        for functions in _CAPABILITIES:
            if function in functions:
                functions.add(routed)
        return routed

    def _lose_track(self) -> None:
        if self.log:
            with self.asking():
                self.log.lose_track()

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """For what gets past the wrapped functions."""
        if event not in _EVENTS or getattr(self.state, "is_asking", False):
            return
        if event == "exec":
            self._bring_what_is_named(arguments[0])
        elif event == "open":
            path, use = arguments[0], use_for(arguments[2])
            if self.routed(path, use) is not path and use is not READ:
                raise PermissionError(f"pyport cannot keep this write away from the real file: {path}")
        elif event == "sqlite3.connect":
            if sqlite_hooks.routed_database(arguments[0], self.routed) is not arguments[0]:
                raise PermissionError(f"pyport cannot keep this connection away from the real file: {arguments[0]}")
        elif self.log:
            with self.asking():
                self.log.add_event(event, arguments)

    def _bring_what_is_named(self, code: Any) -> None:
        """A library written in C opens files unseen, but their names are often spelled out in the user's code."""
        if not self.router or not isinstance(code, CodeType):
            return
        if any(is_inside(code.co_filename, top) for top in self.router.installed):
            return
        for constant in code.co_consts:
            self._bring_what_is_named(constant)
            if isinstance(constant, str) and len(constant) < _LONGEST_NAME and os.path.splitext(constant)[1]:
                with contextlib.suppress(OSError, ValueError):
                    self.routed(constant, READ, asker="pyport")
