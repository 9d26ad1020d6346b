"""Run the instrumented port, reporting to an observer."""

from __future__ import annotations

import builtins
import contextlib
import inspect
import io
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.errors import Terminated
from pyport.parity.python.isolation import PortLoader, isolated, time_limit, writes_diverted
from pyport.parity.python.observer import Halt, Observer, Output, for_python
from pyport.parity.python.program import BUILT_INS, Port
from pyport.parity.python.pyplot import Pyplot, importer
from pyport.parity.python.unwritten import marked
from pyport.parity.result import Failure
from pyport.parity.sources import Sources

_HOOKS = ("step", "take", "input", "give", "test", "new_pass", "enter", "leave")


@dataclass(frozen=True)
class Invocation:
    """How to start the port: as a script, or by calling `entry`."""

    port: Port
    sources: Sources
    entry: str = ""
    arguments: Sequence[Any] = ()


def run_python(
    invocation: Invocation,
    observer: Observer,
    timeout: float,
    *,
    is_rerun: bool = False,
    finish: Callable[[Any], None] = lambda returned: None,
) -> Failure | None:
    """Why the port did not reach its end, if it did not. `finish` gets what the entry function returned."""
    library = _Library(observer)
    loader = PortLoader(invocation.port, {f"_pp_{hook}": getattr(observer, hook) for hook in _HOOKS})
    loader.names |= {"_pp_callee": library.callee, "__import__": importer(Pyplot(library.draw))}
    with writes_diverted() if is_rerun else contextlib.nullcontext(), isolated(loader):
        loader.names = vars(builtins) | loader.names
        returned = None
        try:
            with time_limit(timeout):
                returned = _start(invocation, loader, observer)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt | Terminated):
                raise
            if not isinstance(error, SystemExit) or error.code:
                return _failure(error, invocation, observer)
        observer.namespace = vars(sys.modules["__main__"])
        finish(returned)
    return None


def _start(invocation: Invocation, loader: PortLoader, observer: Observer) -> Any:
    port = invocation.port
    spec = loader.find_spec(port.name)
    assert spec
    module = module_from_spec(spec)
    sys.modules["__main__"] = module
    if invocation.entry:
        sys.modules[port.name] = module
    else:
        module.__name__ = "__main__"
    loader.exec_module(module)
    if not invocation.entry:
        return None
    function = getattr(module, invocation.entry, None)
    if not callable(function):
        own = ", ".join(site.scope for site in port.sites if site.kind == "function" and site.file == port.path)
        advice = f"Name one of its own ({own}) as {port.path.name}:function." if own else "It defines none."
        raise Halt(f"{port.path.name} has no function `{invocation.entry}`. {advice}")
    observer.is_started = True
    arguments = [for_python(value) for value in invocation.arguments]
    # MATLAB's generator is global; a port may take its own as one more argument.
    left = list(inspect.signature(function).parameters.values())[len(arguments) :]
    if left and left[0].name in ("rng", "random_state", "generator") and left[0].default is left[0].empty:
        return function(*arguments, **{left[0].name: np.random.default_rng(0)})
    return function(*arguments)


def _failure(error: BaseException, invocation: Invocation, observer: Observer) -> Failure:
    files = {str(path) for path, _ in invocation.port.modules.values() if path != BUILT_INS}
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in files]
    message = str(error) if isinstance(error, Halt) else f"The port stopped with {type(error).__name__}: {error}"
    # A function that was given other arguments than in the reference is not to blame for failing on them.
    inside = next((at for at, frame in enumerate(frames) if frame.name == observer.failed_on_other_arguments), None)
    if inside and not isinstance(error, Halt):
        name, last = frames[inside].name, frames[-1]
        place = f"{Path(last.filename).name}:{last.lineno}"
        message += f" (at {place}; this call gives `{name}` other arguments than the reference's)"
        frames = frames[:inside]
    return Failure(
        message, invocation.sources.location(Path(frames[-1].filename), frames[-1].lineno or 1) if frames else None
    )


class _Library:
    """Chooses what each call in the user's code really calls."""

    def __init__(self, observer: Observer) -> None:
        self.observer, self.sites = observer, observer.sites
        self.site = 0
        self.replaced: dict[int, Callable[..., Any]] = {
            id(input): lambda prompt="": "",
            id(breakpoint): lambda: None,
            id(time.sleep): lambda seconds: None,
            id(np.empty): lambda *args, **options: marked(np.empty(*args, **options)),
            id(np.empty_like): lambda *args, **options: marked(np.empty_like(*args, **options)),
        }

    def callee(self, site: int, function: Any) -> Any:
        self.site = site
        if function is print:
            return partial(self._print, site)
        if self.sites[site].kind == "print" and getattr(function, "__self__", None) is sys.stdout:
            return partial(self._print, site, end="")
        return self.replaced.get(id(function)) or self.observer.stand_in(self.sites[site], function)

    def draw(self, call: list[Any]) -> None:
        # The arguments may have called the port's own functions since, so ask the stack which statement this is.
        frame = inspect.currentframe()
        while frame and "_pp_callee" not in frame.f_builtins:
            frame = frame.f_back
        site = self.sites[self.site]
        if frame and not site.line <= frame.f_lineno <= site.line + site.text.count("\n"):
            here = (each for each in self.sites if each.line == frame.f_lineno)
            site = next((each for each in here if str(each.file) == frame.f_code.co_filename), site)
        self.observer.plotted.append(Output(site, call))

    def _print(self, site: int, *values: Any, file: Any = None, **options: Any) -> None:
        if file not in (None, sys.stdout):
            print(*values, file=file, **options)
            return
        text = io.StringIO()
        with np.printoptions(threshold=100_000):
            print(*values, file=text, **options)
        self.observer.printed.append(Output(self.sites[site], [text.getvalue()]))
