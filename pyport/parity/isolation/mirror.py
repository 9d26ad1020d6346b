"""A scratch folder with the shape of the real ones, filled as it is needed. It never holds a link to a real file.

What has not been brought in yet is marked, so that any process can go on with the work:

- A *placeholder* stands for a file. It holds the real path, and is known by its date.
- A *marker* file says that its folder has more entries. It holds the real path, then the names already brought in,
  so that one which the run has deleted does not come back.

The journal says how each file looked when it was put here. What looks otherwise was written by a run.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import shutil
import stat
import time
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

MARKER = ".pyport-more"
PLACEHOLDER_DATE = 315_705_602
"""Early in 1980: no real file has it, and every file system can hold it."""

PLACEHOLDER_TEXT = b"pyport has not brought this file into the run's view: "

SMALL_BYTES = 1024**2
"""Copying such a file costs little more than a placeholder does."""

NEARBY_ENTRIES = 300
"""How much of a folder's tree is brought in unasked. Each entry is looked at again around every run."""


def is_inside(path: str, folder: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder.rstrip(os.sep) + os.sep))


def signature(path: str) -> list[int] | None:
    """What any change to a file alters. None if it is not an ordinary file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    is_file = stat.S_ISREG(status.st_mode)
    return [status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino] if is_file else None


def is_placeholder(place: str) -> bool:
    try:
        return os.lstat(place).st_mtime == PLACEHOLDER_DATE
    except OSError:
        return False


def read_marker(place: str) -> list[str]:
    """The real folder and the names brought in; nothing if the folder is complete."""
    try:
        with open(os.path.join(place, MARKER)) as file:
            return json.load(file)
    except (OSError, ValueError):
        return []


def write_marker(place: str, origin: str, names: Iterable[str]) -> None:
    with open(os.path.join(place, MARKER), "w") as file:
        json.dump([origin, *names], file)


def real_for_any_mirror(text: str, folder: str) -> str:
    """As `Mirror.real`, for each mirror whose home is in this folder."""
    return _with_origins(text, _as_pattern(folder) + r"[\\/]\w+")


def _as_pattern(folder: str) -> str:
    return r"[\\/]".join(map(re.escape, folder.split(os.sep)))


def _with_origins(text: str, home: str) -> str:
    def drive(found: re.Match[str]) -> str:
        return (found[1] + ":" if len(found[1]) == 1 else found[1].replace("@", os.sep)) + os.sep

    return re.sub(home + r"[\\/]v[\\/]_([\w@.$-]*)[\\/]?", drive, text)


class Mirror:
    """A *place* is a path in the mirror, and its *origin* the real path that it stands for."""

    def __init__(self, home: str) -> None:
        self.home = home
        self.root, self.journal, self.lock = (os.path.join(home, name) for name in ("v", "journal", "lock"))

    def place_of(self, origin: str) -> str:
        """The first folder names the drive: _ where there are none, _C for C:, _@@host@share for a share."""
        drive, rest = os.path.splitdrive(origin)
        return os.path.join(self.root, "_" + drive.rstrip(":").replace(os.sep, "@")) + rest.rstrip(os.sep)

    def real(self, text: str) -> str:
        """A text with each place in it turned into its origin."""
        return _with_origins(text, _as_pattern(self.home))

    def origin_of_placeholder(self, place: str) -> str:
        seen_at = os.stat(place).st_atime
        with open(place, "rb") as file:
            origin = os.fsdecode(file.read()[len(PLACEHOLDER_TEXT) :])
        os.utime(place, (seen_at, PLACEHOLDER_DATE))  # Its date of access must tell of the run's reading, not ours.
        return origin

    def has_the_say(self, place: str) -> bool:
        """Whether the mirror knows better than the real folder what is at a place, or that nothing is."""
        if os.path.lexists(place):
            return not is_placeholder(place)
        while not os.path.lexists(parent := os.path.dirname(place)):
            place = parent
        marker = read_marker(parent)
        return parent != self.root and (not marker or os.path.basename(place) in marker[1:])

    def reach(self, place: str) -> None:
        """Make the folders on the way to a place, and an entry for it, where the real ones exist."""
        if os.path.lexists(place) or not is_inside(place, self.root):
            return
        parent, name = os.path.split(place)
        self.reach(parent)
        if parent == self.root or read_marker(parent):
            with self._locked():
                if parent == self.root:
                    self.add(place, self.real(place))
                marker = read_marker(parent)
                if marker and name not in marker[1:] and self.add(place, os.path.join(marker[0], name)):
                    write_marker(parent, marker[0], [*marker[1:], name])

    def complete(self, place: str) -> None:
        """Give a folder an entry for each of the real one's."""
        if read_marker(place):
            with self._locked():
                if marker := read_marker(place):
                    self.add_all(place, marker[0], set(marker[1:]))
                    os.remove(os.path.join(place, MARKER))

    def fill(self, place: str) -> None:
        """Put the real content in a placeholder's stead."""
        if is_placeholder(place):
            with self._locked():
                if is_placeholder(place):
                    self._copy(self.origin_of_placeholder(place), place)

    def fill_nearby(self, place: str) -> None:
        """Complete a folder, and bring in the nearest small files of its tree, for programs that cannot ask."""
        self.complete(place)
        folders, room = deque([place]), NEARBY_ENTRIES
        while folders:
            folder = folders.popleft()
            marker = read_marker(folder)
            if marker and (not _has_at_most(marker[0], room) or _leads_in_a_circle(marker[0])):
                continue
            self.complete(folder)
            for entry in sorted(os.scandir(folder), key=lambda entry: entry.name)[:room]:
                room -= 1
                if entry.is_dir(follow_symlinks=False):
                    folders += [] if entry.name.startswith((".", "__pycache__")) else [entry.path]
                elif is_placeholder(entry.path):
                    with contextlib.suppress(OSError):
                        if os.path.getsize(self.real(entry.path)) <= SMALL_BYTES:
                            self.fill(entry.path)

    def add_all(self, place: str, origin: str, but: set[str]) -> None:
        for name in os.listdir(origin) if os.access(origin, os.R_OK) else ():
            if name not in but:
                self.add(os.path.join(place, name), os.path.join(origin, name))

    def add(self, place: str, origin: str) -> bool:
        """Say whether there is now an entry. A symbolic link is taken for the thing that it leads to."""
        if os.path.lexists(place) or os.path.basename(place) == MARKER:
            return True
        if os.path.isdir(origin):
            if os.path.samefile(origin, os.path.dirname(self.home)):
                return False  # The mirror must not hold itself.
            os.mkdir(place)
            write_marker(place, origin, ())
        elif os.path.isfile(origin):
            with open(place, "xb") as file:
                file.write(PLACEHOLDER_TEXT + os.fsencode(origin))
            os.utime(place, (PLACEHOLDER_DATE, PLACEHOLDER_DATE))
        return os.path.lexists(place)

    def _copy(self, origin: str, place: str) -> None:
        before, draft = signature(origin), os.path.join(self.home, "draft")
        shutil.copyfile(origin, draft)
        status = os.stat(origin)
        os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns))
        os.chmod(draft, stat.S_IMODE(status.st_mode) | stat.S_IRUSR | stat.S_IWUSR)
        os.replace(draft, place)
        if origin == self.real(place):  # Or else the run has moved it here, and so has written it.
            with open(self.journal, "a") as file:
                file.write("\n" + json.dumps([place, before, signature(place)]))

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        """A run's worker processes may ask for the same file at once."""
        while True:
            try:
                os.mkdir(self.lock)
                break
            except FileExistsError:
                time.sleep(0.002)
        try:
            yield
        finally:
            os.rmdir(self.lock)


def _leads_in_a_circle(folder: str) -> bool:
    """Whether a path leads, through links, to a folder that it has already passed."""
    return os.path.realpath(folder) in map(os.path.realpath, Path(folder).parents)


def _has_at_most(folder: str, count: int) -> bool:
    try:
        with os.scandir(folder) as entries:
            return all(number < count for number, _ in enumerate(entries))
    except OSError:
        return False
