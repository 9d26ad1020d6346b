"""The portable view: the run works in a mirror of the user's folders, which is put right again before the next."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pyport.parity.isolation import linux, python_hooks
from pyport.parity.isolation.helper import pyport_alone
from pyport.parity.isolation.mirror import (
    MARKER,
    PLACEHOLDER_DATE,
    PLACEHOLDER_TEXT,
    Mirror,
    is_placeholder,
    read_marker,
    signature,
    write_marker,
)
from pyport.parity.isolation.scratch import new_folder, remove

_MIRRORS_KEPT = 3
"""A mirror is kept so that reruns need not copy again. Each may hold large files."""

_SITE = """import os, sys
if sys.executable == {python!a}:
    sys.path.append({pyport!a})
    from pyport.parity.isolation.python_hooks import install
    install({home!a})
"""


class Copies:
    def __init__(self, folder: Path) -> None:
        self.key = (os.getpid(), folder)
        self.mirror = Mirror(str(new_folder()))
        self.pyport = str(pyport_alone())
        self._copied: dict[str, list[Any]] = {}
        os.mkdir(self.mirror.root)

    def __getstate__(self) -> dict[str, Any]:
        return {"mirror": self.mirror, "pyport": self.pyport}

    @classmethod
    def over(cls, folders: Sequence[Path]) -> Copies:
        view = _kept.pop((os.getpid(), folders[0]), None) or cls(folders[0])
        view._read_journal()
        for drive in os.scandir(view.mirror.root):
            view._restore(drive.path)
        for place in (str(view.seen(folder)) for folder in folders if folder.is_dir()):
            view.mirror.reach(place)
            view.mirror.fill_nearby(place)
        return view

    def enter(self, folder: Path) -> None:
        """For a Python process. The workers that it starts get the same hooks, through sitecustomize."""
        site = Path(os.environ["TMPDIR"]).parent
        text = _SITE.format(python=sys.executable, pyport=self.pyport, home=self.mirror.home)
        (site / "sitecustomize.py").write_text(text)
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
        os.chdir(self.seen(folder))
        linux.forbid_writes(os.path.dirname(self.mirror.home))
        python_hooks.install(self.mirror.home)

    def seen(self, path: Path) -> Path:
        return Path(self.mirror.place_of(os.path.join(os.path.realpath(path.parent), path.name)))

    def real(self, text: str) -> str:
        return self.mirror.real(text)

    def missed(self) -> list[Path]:
        """The files whose placeholders the run read or added to. They are brought in for the next run."""
        self._read_journal()
        places = [place for place in self._files() if self._was_missed(place)]
        for place in places:
            os.remove(place)
            self.mirror.add(place, self.real(place))
            self.mirror.fill(place)
        return [Path(self.real(place)) for place in places]

    def written(self) -> Iterator[tuple[Path, Path]]:
        """Each file that the run wrote: its real path, and where its content is."""
        for place in self._files():
            if is_placeholder(place):
                if self._is_in_its_place(place):
                    continue
                self.mirror.fill(place)
            if _without_ctime(signature(place)) != _without_ctime(self._copied.get(place, [None, None])[1]):
                yield Path(self.real(place)), Path(place)

    def close(self) -> None:
        if _kept.setdefault(self.key, self) is not self:  # Another thread has run in the same folder.
            remove(self.mirror.home)
        for key in list(_kept)[:-_MIRRORS_KEPT]:
            if (stale := _kept.pop(key, None)) and key[0] == os.getpid():
                remove(stale.mirror.home)

    def _read_journal(self) -> None:
        """Also lifts the lock, which a run that was killed may have left."""
        with contextlib.suppress(FileNotFoundError):
            os.rmdir(self.mirror.lock)
        with contextlib.suppress(FileNotFoundError):
            for line in Path(self.mirror.journal).read_text().splitlines():
                with contextlib.suppress(ValueError):
                    place, *signatures = json.loads(line)
                    self._copied[place] = signatures
            os.remove(self.mirror.journal)

    def _files(self) -> Iterator[str]:
        for folder, folders, names in os.walk(self.mirror.root):
            if MARKER in names and read_marker(folder)[:1] != [self.real(folder)]:  # The run has moved it here.
                self.mirror.complete(folder)
                _, folders[:], names = next(os.walk(folder))
            places = (os.path.join(folder, name) for name in names if name != MARKER)
            yield from (place for place in places if not os.path.islink(place))

    def _was_missed(self, place: str) -> bool:
        if is_placeholder(place):
            return os.stat(place).st_atime != PLACEHOLDER_DATE
        if signature(place) in (None, self._copied.get(place, [None, None])[1]) or not os.access(place, os.R_OK):
            return False
        with open(place, "rb") as file:
            return file.read(len(PLACEHOLDER_TEXT)) == PLACEHOLDER_TEXT and os.path.isfile(self.real(place))

    def _is_in_its_place(self, placeholder: str) -> bool:
        return self.mirror.origin_of_placeholder(placeholder) == self.real(placeholder)

    def _restore(self, place: str) -> None:
        """Take out what a run has changed, and what the user has; put back entries for what is missing."""
        origin, kept = self.real(place), set()
        os.chmod(place, 0o700)
        for entry in list(os.scandir(place)):
            if entry.name != MARKER and self._is_current(entry, os.path.join(origin, entry.name)):
                kept.add(entry.name)
                if entry.is_dir():
                    self._restore(entry.path)
            elif entry.is_dir() and not _is_link(entry):
                remove(entry.path)
            elif entry.name != MARKER:
                _delete(entry)
        if not os.path.lexists(os.path.join(place, MARKER)):
            self.mirror.add_all(place, origin, kept)
        elif read_marker(place) != [origin, *sorted(kept)]:
            write_marker(place, origin, sorted(kept))

    def _is_current(self, entry: os.DirEntry[str], origin: str) -> bool:
        if _is_link(entry):
            return False
        if entry.is_dir():
            return os.path.isdir(origin)
        if is_placeholder(entry.path):
            is_unread = entry.stat().st_atime == PLACEHOLDER_DATE
            return is_unread and os.path.isfile(origin) and self._is_in_its_place(entry.path)
        return self._copied.get(entry.path) == [signature(origin), signature(entry.path)]


def _without_ctime(stamp: list[int] | None) -> list[int] | None:
    """A file whose mode alone has changed was not written."""
    return stamp and [stamp[0], *stamp[2:]]


def _is_link(entry: os.DirEntry[str]) -> bool:
    """A junction on Windows is one too."""
    return entry.is_symlink() or bool(getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0))


def _delete(file: os.DirEntry[str]) -> None:
    if os.name == "nt" and not _is_link(file):
        os.chmod(file, 0o600)  # Windows does not delete what is read-only.
    os.remove(file)


_kept: dict[tuple[int, Path], Copies] = {}
"""The mirrors that no run is using, the latest last."""
