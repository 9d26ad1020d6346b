"""Notice a write that nothing could stop, in the portable view: a real file that the code names has changed.

That side then runs no more. Its next runs would have values swapped in, and must not write those to the file.
"""

from __future__ import annotations

import contextlib
import functools
import os
import re
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path

from pyport.parity.errors import CannotRun
from pyport.parity.isolation.mirror import is_inside
from pyport.parity.isolation.scratch import scratch_folder

Code = Mapping[Path, str]
"""The text of each file of one side."""

Stamp = tuple[int, ...]

_QUOTED = re.compile(r"""(?='([^'\n]{1,500})'|"([^"\n]{1,500})")""")
"""Between any two quotes, since a transpose or a comment may hold a lone one."""
_WORD = re.compile(r"""[^\s'"<>|;&()=,?`]+""")
_CODE_SUFFIXES = (".m", ".py", ".ipynb")
"""People save these while a check runs."""
_SCRIPT_SUFFIXES = (".sh", ".bash", ".bat", ".cmd", ".ps1", ".py", ".pl", ".R", ".sql")
_LARGEST_SCRIPT = 256 * 1024
_MOST_ENTRIES = 2000
"""Of a folder that is named by its whole path. Each is looked at twice in every run."""


class RealFileChanged(CannotRun):
    def __init__(self, file: str) -> None:
        super().__init__(
            f"{file} changed while code that names it was running. If the run changed it, that was through a program "
            "or library that pyport cannot follow: look at the file. That code is run no more until it or the file is "
            "saved again. Name the file by a relative path, which leads to a copy."
        )
        self.file = file

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.file,)


_stopped: dict[tuple[tuple[Path, Stamp], ...], tuple[str, Stamp]] = {}
"""By the state of its files on disk, the code that must not run: the file that it changed, and how that was left."""

_alarms: list[RealFileChanged] = []


@contextlib.contextmanager
def guarding(code: Code, folder: Path) -> Iterator[None]:
    """Around a run of `code` that starts in `folder`. Raises RealFileChanged before it or after it."""
    if _stopped and (earlier := _stopped.get(_identity(code))) and _stamp(earlier[0]) == earlier[1]:
        raise _alarm(earlier[0])
    before = {path: _stamp(path) for path in _named(code, str(folder))}
    try:
        yield
    finally:
        if changed := [path for path in sorted(before) if _stamp(path) != before[path]]:
            _stopped[_identity(code)] = changed[0], _stamp(changed[0])
    if changed:
        raise _alarm(changed[0])


@contextlib.contextmanager
def never_unsaid() -> Iterator[None]:
    """For work that goes on after a run has failed: an alarm that it passed over is raised at its end."""
    count = len(_alarms)
    yield
    if _alarms[count:]:
        raise _alarms[count]


def _alarm(file: str) -> RealFileChanged:
    _alarms.append(RealFileChanged(file))
    return _alarms[-1]


def _identity(code: Code) -> tuple[tuple[Path, Stamp], ...]:
    """Not the texts, since a run that tries a fix has another."""
    return tuple((file, _stamp(str(file))) for file in sorted(code))


def _stamp(path: str) -> Stamp:
    """A folder's dates are left out: anything that is saved in it changes them."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ()
    if not stat.S_ISREG(status.st_mode):
        return status.st_mode, status.st_uid
    return status.st_mode, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _named(code: Code, folder: str) -> set[str]:
    """By a text of the code or a word of a script that it names, from the run's folder or from a folder so named."""
    names = set[str]().union(*map(_names_in, code.values()))
    scripts: set[str] = set()
    while True:
        paths = _paths_of(names, folder)
        new = {path for path in paths if _is_script(path)} - scripts
        if not new:
            break
        scripts |= new
        for script in new:
            with contextlib.suppress(OSError):
                text = Path(script).read_text(errors="replace")
                names |= _names_in(text) | set(_WORD.findall(text))
    ours = ("/dev", "/proc", "/sys", str(scratch_folder()))
    return {
        path for path in paths if not path.endswith(_CODE_SUFFIXES) and not any(is_inside(path, top) for top in ours)
    }


@functools.lru_cache(maxsize=256)
def _names_in(text: str) -> frozenset[str]:
    """Each quoted text, and those of its words that look like a path, as in a command or a URI."""
    quoted = {single or double for single, double in _QUOTED.findall(text)}
    words = {word for each in quoted for word in _WORD.findall(each) if re.search(r"[/\\]|\w\.\w", word)}
    whole = {each for each in quoted if re.fullmatch(r"[\w~./\\][^=(;\0]*", each)}
    return frozenset(re.sub(r"^(file|sqlite):(//(?=/))?", "", name) for name in whole | words)


def _paths_of(names: set[str], folder: str) -> set[str]:
    paths = {os.path.normpath(os.path.join(folder, os.path.expanduser(name))) for name in names if "\0" not in name}
    absolute = [os.path.expanduser(name) for name in names if name.startswith(("/", "~/", "\\\\")) or name[1:2] == ":"]
    # For '/data/run%d.bin' that is /data.
    tops = {os.path.dirname(name) if re.search(r"[*%{$]", name) else name for name in absolute}
    for top in (os.path.normpath(each) for each in tops if os.path.isdir(each)):
        if os.path.dirname(top) != top:
            paths |= {os.path.normpath(os.path.join(top, name.lstrip("/\\"))) for name in names if "\0" not in name}
            paths |= _entries(top, folder)
    return paths


def _entries(top: str, folder: str) -> set[str]:
    """A name may be built within a folder of data. Not so in one that holds the code, or that all programs share."""
    shared = (folder, os.path.expanduser("~"), str(scratch_folder()))
    if any(is_inside(each, top) for each in shared):
        return set()
    try:
        return {os.path.join(top, name) for name in sorted(os.listdir(top))[:_MOST_ENTRIES] if name[0] != "."}
    except OSError:
        return set()


def _is_script(path: str) -> bool:
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > _LARGEST_SCRIPT:
            return False
        if path.endswith(_SCRIPT_SUFFIXES):
            return True
        with open(path, "rb") as file:
            return file.read(2) == b"#!"
    except (OSError, ValueError):
        return False
