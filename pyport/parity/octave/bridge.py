"""The process that drives Octave through oct2py. This is the only module that imports it.

It is a process apart so that it starts while pyport does other work, and so that Octave, as its child, shares its
private mounts. It answers `ready` and Octave's process number, then `done` or `failed` for each command.
"""

from __future__ import annotations

import json
import os
import sys
from types import ModuleType
from typing import IO, Any

from pyport.parity.isolation import attributes, linux

_UNUSED = (
    *("numpy", "pandas", "scipy.io", "scipy.io.matlab", "scipy.sparse", "IPython.display"),
    *("metakernel._metakernel", "metakernel.magic", "metakernel.process_metakernel"),
)
"""oct2py imports these to convert values and to be a Jupyter kernel. We do neither, and they take seconds to load."""

_POLL_SECONDS = 0.001
"""Where there is no terminal, pexpect polls a pipe, by default so often that it fills a core."""


class _Blank:
    help_links = ()


class _Unused(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Blank


def serve(settings: dict[str, Any], requests: IO[bytes], replies: int) -> None:
    if settings["has_overlay"]:
        linux.enter_namespace(settings["scratch"])
    else:
        attributes.guard_this_thread(settings["scratch"])
        linux.forbid_writes(settings["scratch"])
    linux.adopt_orphans()
    engine = _start()
    linux.leave_no_zombies()
    engine.eval(settings["set_up"], silent=True)
    os.write(replies, b"ready %d\n" % engine.repl.child.pid)
    laid: Any = None
    mounted: list[str] = []
    for line in requests:
        command, layers = json.loads(line)
        if layers == laid:
            linux.forget_names(mounted)
        else:
            linux.uncover(mounted)
            laid, mounted = layers, linux.cover(*layers)
        try:
            engine.eval(command, silent=True)
        except Exception:
            os.write(replies, b"failed\n")
            break
        linux.end_orphans(but=engine.repl.child.pid)
        os.write(replies, b"done\n")
    # Octave and what it started are found through this process, so it stays until it is ended.
    requests.read()
    linux.end_orphans()
    os._exit(0)


def _start() -> Any:
    """The engine of the session that the import starts. The public eval spends 10 ms on files that we do not need."""
    sys.modules.update({name: _Unused(name) for name in _UNUSED})
    import oct2py

    if not hasattr(oct2py, "octave"):
        os._exit(1)  # It has printed why.
    engine = oct2py.octave._engine
    if not hasattr(engine.repl.child, "ptyproc"):
        engine.repl.child.delayafterread = _POLL_SECONDS
    return engine
