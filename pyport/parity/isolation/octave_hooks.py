"""Make Octave's file functions ask the router, in the portable view, and write to the log, in a watched session.

Only built-in functions are shadowed: those written in Octave (dir, imread, copyfile, fileread ...) end in them.
"""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from pyport.parity.isolation.mirror import Mirror
from pyport.parity.isolation.octave_log import LOGGED
from pyport.parity.isolation.routing import Router, Use, use_for

_USES: dict[str, tuple[Use | None, ...]] = {
    **dict.fromkeys(("exist", "stat", "lstat", "canonicalize_file_name"), (Use.LOOK,)),
    **dict.fromkeys(("load", "readdir", "dlmread", "file_in_loadpath", "audioread", "audioinfo"), (Use.READ,)),
    **dict.fromkeys(("__magick_ping__", "__magick_finfo__", "__magick_read__"), (Use.READ,)),
    **dict.fromkeys(("unlink", "rmdir", "audiowrite", "mkstemp"), (Use.REPLACE,)),
    **dict.fromkeys(("save", "fopen", "diary", "__magick_write__"), (Use.UPDATE,)),
    **dict.fromkeys(("glob", "__wglob__"), (Use.MATCH,)),
    **dict.fromkeys(("cd", "chdir"), (Use.ENTER,)),
    **dict.fromkeys(("link", "symlink"), (Use.UPDATE, Use.REPLACE)),
    "file_in_path": (None, Use.READ),
    "source": (Use.READ,),
    "rename": (Use.REPLACE, Use.REPLACE),
    "__mkdir__": (Use.REPLACE,),
}
"""What each function does with its first texts."""

_COMMANDS = ("system", "popen")
_SEARCH_PATH = ("addpath", "genpath")
_IN_THE_CALLERS_WORKSPACE = ("load", "save", "exist", "source", "__which__")
_IN_LIBRARIES = ("audioread", "audioinfo", "audiowrite")

_POLL_SECONDS = (0.0003, 0.005)
"""Questions come in bursts, so the wait for one starts short and grows."""

_SHADOW = """function varargout = {name}(varargin)
varargin = pyport_route('{name}', varargin);
[varargout{{1:nargout}}] = {call};
end
"""

_NOTE_THE_LIBRARY = """setappdata(0, 'pyport_{name}', which('{name}'));
try, autoload('{name}', which('{name}'), 'remove'); end
"""
_SET_UP = """setappdata(0, 'pyport_hooks', fileparts(mfilename('fullpath')));
addpath(fullfile(getappdata(0, 'pyport_hooks'), 'shadows'));
"""


def _shadow(name: str) -> str:
    call = f"builtin('{name}', varargin{{:}})"
    if name in _IN_THE_CALLERS_WORKSPACE:
        call = f"evalin('caller', 'builtin(''{name}'', pyport_route(){{:}});')"
    elif name in _IN_LIBRARIES:
        call = f"pyport_unshadowed('{name}', varargin{{:}})"
    text = _SHADOW.format(name=name, call=call)
    return text.replace("1:nargout", "1") if name == "exist" else text


class OctaveHooks:
    """Writes the shadows into `folder`. Octave must run the script `set_up`."""

    def __init__(self, folder: Path, *, routes: bool, logs: bool) -> None:
        self.folder, self.set_up, self.log = folder, folder / "set_up.m", folder / "log"
        self._patience = _POLL_SECONDS[0]
        shadows = folder / "shadows"
        shutil.copytree(Path(__file__).with_name("hooks"), shadows, copy_function=shutil.copyfile)
        for name in {*(LOGGED if logs else ()), *((*_USES, *_COMMANDS, *_SEARCH_PATH) if routes else ())}:
            (shadows / f"{name}.m").write_text(_shadow(name))
        # Octave reads a function again, and forgets its persistent variables, while its file is very new.
        for file in (*shadows.iterdir(), shadows):
            os.utime(file, (time.time() - 60,) * 2)
        shadowed = [name for name in _IN_LIBRARIES if (shadows / f"{name}.m").exists()]
        notes = "".join(_NOTE_THE_LIBRARY.format(name=name) for name in shadowed)
        duties = f"setappdata(0, 'pyport_routes', {int(routes)}); setappdata(0, 'pyport_logs', {int(logs)});\n"
        self.set_up.write_text(notes + duties + _SET_UP)
        self.log.touch()

    def answer_during(self, wait: Callable[[float], str], mirror: Mirror, seconds: float) -> str:
        """Answer Octave's questions until `wait` gives a reply, or the seconds have passed."""
        deadline, router = time.monotonic() + seconds, Router(mirror)
        question, draft = self.folder / "question", self.folder / "unfinished"
        while not (reply := wait(self._patience)) and time.monotonic() < deadline:
            self._patience = min(self._patience * 1.1, _POLL_SECONDS[1])
            if question.exists():
                self._patience = _POLL_SECONDS[0]
                name, here, *texts, _ = map(os.fsdecode, question.read_bytes().split(b"\0"))
                question.unlink()
                draft.write_bytes(b"\0".join(map(os.fsencode, _routed(router, name, texts, here))))
                draft.replace(self.folder / "answer")
        self._patience = _POLL_SECONDS[0] if reply else self._patience
        return reply


def _routed(router: Router, name: str, texts: list[str], here: str) -> list[str]:
    if name in _COMMANDS:
        return [router.route_command(texts[0], here), *texts[1:]]
    if name in _SEARCH_PATH:
        for folder in os.pathsep.join(texts).split(os.pathsep):
            if not os.path.isabs(folder) or router.mirror.real(folder) != folder:
                router.bring_code(os.path.join(here, folder), is_tree=name == "genpath")
        return texts
    uses = _USES.get(name, ())
    if name == "fopen":
        uses = (use_for(texts[1].lower() if texts[1:] else "r"),)
    elif name == "save" and "-append" not in texts:
        uses = (Use.REPLACE,)
    elif name == "__mkdir__" and texts[1:]:
        parent = os.path.join(here, texts[0])
        return list(os.path.split(router.route(os.path.join(parent, texts[1]), Use.REPLACE, here)))
    routed = list(texts)
    paths = [k for k, text in enumerate(texts) if not (name in ("load", "save") and _is_option(texts, k))]
    for k, use in zip(paths, uses):
        if use is None:
            continue
        if name == "load" and not os.path.splitext(texts[k])[1]:
            whole = router.route(texts[k] + ".mat", use, here)
            if os.path.isfile(os.path.join(here, whole)):
                routed[k] = whole
                continue
        routed[k] = router.route(texts[k], use, here)
    return routed


def _is_option(texts: list[str], k: int) -> bool:
    return texts[k].startswith("-") or (k > 0 and texts[k - 1] == "-struct")
