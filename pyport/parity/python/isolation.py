"""Run the port inside this process, and leave the process as it was."""

from __future__ import annotations

import builtins
import contextlib
import io
import os
import random
import signal
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterator
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from pyport.parity.python.observer import Halt
from pyport.parity.python.program import Port
from pyport.parity.values import PORT_MODULE_MARK


class PortLoader(MetaPathFinder, Loader):
    """Gives each run fresh, instrumented copies of the user's modules, which see `names` as their built-ins."""

    def __init__(self, port: Port, names: dict[str, Any]) -> None:
        self.port, self.names = port, names

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.port.modules:
            return None
        file = self.port.modules[name][0]
        inside = [str(file.parent)] if file.stem == "__init__" else None
        return spec_from_file_location(name, file, loader=self, submodule_search_locations=inside)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        vars(module).update({"__builtins__": self.names, PORT_MODULE_MARK: True})
        exec(self.port.modules[module.__spec__.name][1], vars(module))


@contextlib.contextmanager
def isolated(loader: PortLoader) -> Iterator[None]:
    port = loader.port
    names = {"__main__"} | {name.rsplit(".", k)[0] for name in port.modules for k in range(name.count(".") + 1)}
    hidden = {name: sys.modules.pop(name) for name in names if name in sys.modules}
    saved = sys.path[:], sys.argv, sys.stdin, random.getstate(), np.get_printoptions(), np.random.get_state()
    sys.meta_path.insert(0, loader)
    sys.path[:0] = map(str, port.folders)
    sys.argv, sys.stdin = [str(port.path)], io.StringIO()
    environment = os.environ.copy()
    os.environ["MPLBACKEND"] = "Agg"
    try:
        with (
            open(os.devnull, "w") as nowhere,
            contextlib.redirect_stdout(nowhere),
            contextlib.redirect_stderr(nowhere),
            contextlib.chdir(port.path.parent),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            yield
    finally:
        sys.meta_path.remove(loader)
        sys.path[:], sys.argv, sys.stdin = saved[:3]
        random.setstate(saved[3])
        np.random.set_state(saved[5])
        np.set_printoptions(**saved[4])
        for name in os.environ.keys() - environment.keys():
            del os.environ[name]
        os.environ.update({name: value for name, value in environment.items() if os.environ.get(name) != value})
        for name in names:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Only the main thread can be given a signal; elsewhere the port runs to its end."""

    def halt(*_: object) -> None:
        raise Halt(f"The port did not finish in {seconds:g} s. Is a loop endless? See --timeout.")

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGALRM, halt)
    # It repeats, in case it lands in a bare except, or in a finalizer, where Python would only report it.
    report, sys.unraisablehook = sys.unraisablehook, lambda _: None
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
        sys.unraisablehook = report


@contextlib.contextmanager
def writes_diverted() -> Iterator[None]:
    """Send what a rerun writes to a scratch folder: the port's output files must hold its own values."""
    real_open = builtins.open
    diverted: dict[str, Path] = {}

    def open_(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if isinstance(file, (str, Path)):
            key = os.path.abspath(file)
            if set(mode) & set("wax"):
                diverted.setdefault(key, Path(scratch, str(len(diverted))))
            file = diverted.get(key, file)
        return real_open(file, mode, *args, **options)

    # NumPy keeps its own reference to open for text files.
    numpy_openers = np.lib._datasource._file_openers  # type: ignore[attr-defined]
    numpy_openers._load()
    with tempfile.TemporaryDirectory(prefix="pyport-") as scratch:
        builtins.open = io.open = numpy_openers._file_openers[None] = open_
        try:
            yield
        finally:
            builtins.open = io.open = numpy_openers._file_openers[None] = real_open
