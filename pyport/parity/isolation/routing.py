"""Where a path that a run names should lead, in the portable view. Asking brings in what the path names."""

from __future__ import annotations

import contextlib
import enum
import glob
import os
import re
import shutil
import sys

from pyport.parity.isolation.mirror import Mirror, is_inside, is_placeholder


class Use(enum.Enum):
    """What a function does with a path."""

    LOOK = "asks whether it is there, or how large"
    READ = "reads a file, or lists a folder"
    REPLACE = "makes, moves or deletes it"
    UPDATE = "changes it, and may read it"
    ENTER = "goes into a folder, or hands the path to another program"
    MATCH = "expands its wildcards"


_DEVICES = ("/dev", "/proc", "/sys", "\\\\.")
_INSTALLED = ("/bin", "/sbin", "/lib", "/lib64", "/etc", "/usr/bin", "/usr/lib", "/usr/share", "/usr/include")
_WORD = re.compile(r"""(?<=")[^"]+(?=")|(?<=')[^']+(?=')|[^\s'"<>|;&()=]+""")
_BEFORE_A_PROGRAM = re.compile(r"""(^|[;|&(`\n]|\b(env|exec|nice|nohup|time|xargs|then|do))\s*(\w+=\S*\s+)*["']?\Z""")


def use_for(mode: str | int | None) -> Use:
    """For the mode of an open, or its flags."""
    if isinstance(mode, int):
        empties, writes = mode & os.O_TRUNC, mode & (os.O_WRONLY | os.O_RDWR | os.O_CREAT)
    else:
        empties, writes = (len(set(mode or "") & set(letters)) for letters in ("wx", "a+"))
    return Use.REPLACE if empties else Use.UPDATE if writes else Use.READ


class Router:
    def __init__(self, mirror: Mirror) -> None:
        self.mirror = mirror
        self.writable = (*_DEVICES, os.path.dirname(mirror.home))
        windows = [os.environ[name] for name in ("SYSTEMROOT", "PROGRAMFILES") if name in os.environ]
        pythons = [
            os.path.join(prefix, "Lib" if os.name == "nt" else "lib") for prefix in (sys.prefix, sys.base_prefix)
        ]
        self.installed = (*_INSTALLED, *windows, *pythons)

    def route(self, path: str, use: Use, folder: str) -> str:
        """The path to use instead. `folder` is the run's current one."""
        full = os.path.abspath(os.path.join(folder, os.path.expanduser(path) if use is Use.ENTER else path))
        place = full if is_inside(full, self.mirror.root) else self._place_for(full, use)
        if place is None:
            return path
        # A file that cannot be read keeps its placeholder, and a run that reads that is refused.
        with contextlib.suppress(OSError, ValueError):
            self._bring(place, use)
        if use is Use.LOOK and is_placeholder(place):
            return self.mirror.origin_of_placeholder(place)
        return path if place is full else place + os.sep * path.endswith(("/", os.sep))

    def route_command(self, command: str, folder: str) -> str:
        """A command line with its absolute paths turned to the view, and all that its words name brought in."""

        def routed(word: re.Match[str]) -> str:
            return self.route_word(word[0], folder, is_program=bool(_BEFORE_A_PROGRAM.search(command, 0, word.start())))

        return _WORD.sub(routed, command)

    def route_word(self, word: str, folder: str, *, is_program: bool) -> str:
        """A program is run where it is, since it may need what lies around it."""
        full = os.path.expanduser(word)
        is_one_word = _WORD.fullmatch(word)
        if not os.path.isabs(full):
            self.route(word, Use.ENTER, folder)
        elif _could_be_a_path(full) and not (shutil.which(full) and (is_program or _is_installed_program(full))):
            return self.route(word, Use.ENTER, folder)
        return word if is_one_word else self.route_command(word, folder)

    def bring_code(self, folder: str, *, is_tree: bool) -> None:
        """Octave lists and reads the folders on its path without asking."""
        place = os.path.abspath(folder)
        if not is_inside(place, self.mirror.root):
            return
        self.mirror.reach(place)
        self.mirror.complete(place)
        for entry in list(os.scandir(place)) if os.path.isdir(place) else ():
            if entry.name.endswith((".m", ".oct", ".mex")):
                self.mirror.fill(entry.path)
            elif entry.is_dir() and (entry.name.startswith(("+", "@", "private")) or is_tree) and entry.name[0] != ".":
                self.bring_code(entry.path, is_tree=is_tree)

    def _place_for(self, origin: str, use: Use) -> str | None:
        """For an absolute path. It is read where it really is, unless the run may have changed it."""
        exempt = self.writable if use in (Use.REPLACE, Use.UPDATE) else self.writable + self.installed
        if any(is_inside(origin, folder) for folder in exempt):
            return None
        parent, name = os.path.split(origin)
        place = self.mirror.place_of(os.path.join(os.path.realpath(parent), name))
        return place if use not in (Use.LOOK, Use.READ) or self.mirror.has_the_say(place) else None

    def _bring(self, place: str, use: Use) -> None:
        for each in self._matches(place) if use in (Use.MATCH, Use.ENTER) else [place]:
            self.mirror.reach(each)
            if use in (Use.LOOK, Use.MATCH):
                continue
            if os.path.isdir(each):
                self.mirror.fill_nearby(each) if use is Use.ENTER else self.mirror.complete(each)
            elif use is not Use.REPLACE:
                self.mirror.fill(each)

    def _matches(self, pattern: str) -> list[str]:
        self.mirror.reach(pattern)
        if os.path.lexists(pattern) or not glob.has_magic(pattern):
            return [pattern]
        parent, name = os.path.split(pattern)
        folders = self._matches(parent)
        for folder in folders:
            self.mirror.complete(folder)
        return [match for folder in folders for match in glob.glob(os.path.join(glob.escape(folder), name))]


def _is_installed_program(file: str) -> bool:
    """On some disks every file may be executed, so that right alone does not tell a program from data."""
    return os.path.basename(os.path.dirname(file)) in ("bin", "sbin", "libexec", "Scripts") or file.endswith(".exe")


def _could_be_a_path(word: str) -> bool:
    """Tells /home/me/x from awk's /pattern/ and from cmd's /c."""
    drive, rest = os.path.splitdrive(word)
    first = re.split(r"[\\/]", rest)[1]
    return bool(drive) or (bool(first) and os.path.isdir(os.sep + first))
