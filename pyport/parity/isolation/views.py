"""Choose a view for a run, and read what the run wrote there."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TypeVar, Union

from pyport.parity.errors import CannotRun
from pyport.parity.isolation.copies import Copies
from pyport.parity.isolation.named_files import Code, guarding
from pyport.parity.isolation.overlay import Overlay, can_cover

View = Union[Overlay, Copies]

T = TypeVar("T")

Written = tuple[dict[str, bytes], tuple[str, ...]]
"""The files that a run wrote, by POSIX path from its folder, and the names of those that are too large."""

_ATTEMPTS = 3
"""Each brings in every file that the last one missed, so a run that needs more meets them one at a time."""

MAX_FILE_BYTES = 256 * 1024**2
"""What a run wrote is held in memory, for each side. A file that would take the total past this is only named."""

_CACHES = {"__pycache__", ".cache", ".ipynb_checkpoints"}


def gets_overlay(folder: Path) -> bool:
    return os.environ.get("PYPORT_VIEW") != "copies" and can_cover(folder)


def fresh_view(folders: Sequence[Path]) -> AbstractContextManager[View]:
    return contextlib.closing((Overlay if gets_overlay(folders[0]) else Copies).over(folders))


def run_in_view(
    folders: Sequence[Path],
    attempt: Callable[[View], T],
    may_repeat: Callable[[T], bool],
    code: Code,
    open_view: Callable[[Sequence[Path]], AbstractContextManager[View]] = fresh_view,
) -> tuple[T, Written]:
    """Call `attempt` with a view that no run has changed. `folders` are resolved, and the run starts in the first.

    A run that was seen to read a placeholder is made again, with the real file in its stead, unless it was stopped.
    """
    for _ in range(_ATTEMPTS):
        with open_view(folders) as view:
            with guarding(code, folders[0]) if isinstance(view, Copies) else contextlib.nullcontext():
                outcome = attempt(view)
            if not (missed := view.missed()) or not may_repeat(outcome):
                return outcome, _files_written(view, folders[0])
    raise CannotRun(
        f"{missed[0]} was opened by a program or library that pyport cannot follow, before it was in the run's "
        "scratch folder. Open each such file once in the script's own code, ahead of that call."
    )


def _files_written(view: View, folder: Path) -> Written:
    files, too_large, room = {}, [], MAX_FILE_BYTES
    written = [(file.stat().st_size, real, file) for real, file in view.written() if not _is_cache(real, folder)]
    for size, real, file in sorted(written):
        name = (Path(os.path.relpath(real, folder)) if real.anchor == folder.anchor else real).as_posix()
        if size > room:
            too_large.append(name)
        else:
            file.chmod(0o600)
            files[name] = file.read_bytes()
            room -= size
    return dict(sorted(files.items())), tuple(sorted(too_large))


def _is_cache(file: Path, folder: Path) -> bool:
    """Libraries keep their caches and settings in the hidden folders of the user's home."""
    own = [path for path in file.parents if not folder.is_relative_to(path)]
    home = Path(os.path.realpath(os.path.expanduser("~")))
    settings = [path for path in own if path.parent == home and path.name.startswith((".", "AppData", "Library"))]
    return bool(settings) or any(path.name in _CACHES for path in own)
