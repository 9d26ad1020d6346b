"""Keep the reference's runs from one check to the next, while only the port changes.

A reference is kept only while its code and inputs are the same, and so is every file and folder that its run opened,
listed or looked for. Octave reads functions unseen, so the files in its own folders, and at the paths that its text
spells out, count too.
"""

from __future__ import annotations

import os
import pickle
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pyport.parity.isolation.dependencies import Dependencies, gathering
from pyport.parity.reference import LiveReference, Reference
from pyport.parity.source.matlab.program import Program
from pyport.parity.source.matlab.syntax import strings_in

REUSED = "The reference was not run again: nothing that it read has changed. Save its file to run it."

_MOST_FILES = 20_000
"""Looking at more would take longer than most references run."""

_OF_THE_PORT = re.compile(r"^\.|^__pycache__$|\.(py|ipynb)~?$")
"""The port's own files, and what editors, Python and Git keep beside them."""

_MOST_KEPT = 4
"""For each seed. A function is often checked on a few sets of arguments in turn."""

_kept: dict[int, dict[tuple[Path, bytes], tuple[object, Dependencies, LiveReference]]] = defaultdict(dict)
"""By seed, and then by file and setting: the latest references, and all that their runs depended on."""


def kept_or(reference: Reference) -> Reference:
    """An earlier reference that would run just as this one, or else this one."""
    if not isinstance(reference, LiveReference):
        return reference
    program, latest = reference.program, _kept[reference.setting.seed]
    files = list(islice((each for place in _places(program) for each in _stamps(place)), _MOST_FILES))
    try:
        key = reference.path, pickle.dumps(reference.setting)
    except (pickle.PicklingError, AttributeError, TypeError):
        return reference
    state = program.texts, program.paths, files, dict(os.environ) if "getenv" in program.names else None
    before, opened, kept = latest.pop(key, (None, Dependencies(), reference))
    holds = before == state and len(files) < _MOST_FILES and kept.has_finished and opened.still_hold()
    # The run may have led to more files, which the caller may have edited.
    if not (holds and all(program.sources.text(path) == text for path, text in kept.program.texts.items())):
        # With its own copy of the arguments, which the caller may go on to change.
        kept, reference.setting = reference, pickle.loads(key[1])
        with gathering() as opened:
            _ = kept.trace
    latest[key] = state, opened, kept
    if len(latest) > _MOST_KEPT:
        del latest[next(iter(latest))]
    return kept


def _places(program: Program) -> list[Path]:
    """For load('../data/run%d.mat') that is ../data, and for fullfile('..', name) the folder above."""
    home = program.main.path.parent
    places = {*program.paths, *(file.path.parent for file in program.files)}
    for text in {text for file in program.files for text in strings_in(file.root)}:
        named = Path(os.path.normpath(home / os.path.expanduser(text.replace("\\", "/").replace("\0", ""))))
        nearest = next((each for each in (named, *named.parents) if os.path.exists(each)), home)
        # '\n' and '/' are no paths, though both lead to the root.
        places.add(nearest if nearest != nearest.parent else home)
    return sorted(each for each in places if places.isdisjoint(each.parents))


def _stamps(place: Path) -> Iterator[tuple[str, int, int, int]]:
    """A folder is listed too, so that links that lead in a circle meet the limit."""
    try:
        status, names = place.stat(), sorted(os.listdir(place)) if place.is_dir() else None
    except OSError:
        return
    yield (
        (str(place), 0, 0, 0)
        if names is not None
        else (str(place), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    )
    for name in names or ():
        if not _OF_THE_PORT.search(name):
            yield from _stamps(place / name)
