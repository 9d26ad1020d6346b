"""Put new runs into a recording's folder. The other functions' runs stay, and so does all that pyport did not write."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from pyport.audit import recording
from pyport.audit.recording import FUNCTIONS, INPUTS, SOURCES, Index
from pyport.audit.toolboxes.reference import RECORDING_INDEX, Toolbox
from pyport.files import move_together
from pyport.parity.errors import CannotRun


@contextmanager
def recording_into(target: Path, toolbox: Toolbox, *, is_whole: bool) -> Iterator[Path]:
    """A folder to record in, whose runs go into `target` only if the block ends without an error.

    If the audit `is_whole`, the runs of functions that the toolbox no longer has are taken out.
    """
    with _writing(target):
        _Folder(target, toolbox, is_whole)  # What it refuses must be refused before the long run too.
        target.parent.mkdir(parents=True, exist_ok=True)
        # Beside the target, so that each trace's paths to its sources hold after the move.
        draft = Path(mkdtemp(dir=target.parent, prefix=".pyport-"))
    try:
        yield draft
        with _writing(target):
            _Folder(target, toolbox, is_whole).take_in(draft)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotRun(f"Cannot write {target}: {error.strerror}.") from error


class _Folder:
    """`runs` has the files of each function that is recorded there, and `copies` the .m files that pyport copied."""

    def __init__(self, path: Path, toolbox: Toolbox, is_whole: bool) -> None:
        self.path, self.toolbox, self.is_whole = path, toolbox, is_whole
        self.way = Path(os.path.relpath(toolbox.folder, path)).as_posix()
        self.sources = recording.sources_of(toolbox)
        if toolbox.folder.is_relative_to((path / SOURCES).resolve()):
            raise CannotRun(f"The toolbox lies in {path / SOURCES}, where its copy would go. Name another folder.")
        self.runs = _recorded_runs(path)
        self.index = self._earlier_index()
        self.earlier = recording.copied_toolbox(path, self.index)
        self.copies = self._own_copies()
        for name in sorted(self.sources.keys() - self.copies):
            file = path / SOURCES / name
            if os.path.lexists(file) and file.read_bytes() != self.sources[name].encode():
                raise CannotRun(f"{file} is not as pyport wrote it, and would be lost. Move it, or name a new folder.")
        strangers = [name for name in self.runs if not _code_of(name, toolbox)]
        if strangers and self.index.toolbox != self.way:
            raise CannotRun(
                f"{path} is a recording of another toolbox, with `{strangers[0]}`, so it is left alone. "
                "Name a new folder."
            )

    def _earlier_index(self) -> Index:
        if recording.is_recording(self.path):
            with suppress(recording.DamagedRecording):
                return recording.read_index(self.path)
            if self.runs:
                return Index(self.way, None, sorted(self.runs))
        if self.path.exists() and (not self.path.is_dir() or any(self.path.iterdir())):
            raise CannotRun(
                f"{self.path} holds something other than a recording, so it is left alone. Name a new folder."
            )
        return Index(self.way, {}, [])

    def _own_copies(self) -> set[str]:
        if self.index.sources is None:
            # Format 1 does not list them. A file with the name of one of the toolbox's is taken for its copy.
            return recording.sources_of(self.earlier).keys() & self.sources.keys()
        present = recording.sources_of(self.earlier)
        hashes = {name: sha256((self.path / SOURCES / name).read_bytes()).hexdigest() for name in present}
        return {name for name in present if hashes[name] == self.index.sources[name]}

    def take_in(self, draft: Path) -> None:
        new = {name: files for name, files in _recorded_runs(draft).items() if files[1:] or name not in self.runs}
        gone = {name for name in self.runs if self.is_whole and not _code_of(name, self.toolbox)}
        replaced = gone | (new.keys() & self.runs.keys())
        leaving = [file for name in sorted(replaced) for file in self.runs[name]]
        leaving += [self.path / SOURCES / name for name in sorted(self.copies | self.sources.keys())]
        # An inputs.json that cannot be read is replaced too: recording again is the cure for damage.
        leaving += [self.path / FUNCTIONS / name / INPUTS for name in new]
        leaving = [file for file in dict.fromkeys([self.path / RECORDING_INDEX, *leaving]) if os.path.lexists(file)]
        moves = [(file, draft / "replaced" / str(number)) for number, file in enumerate(leaving)]
        for name in new:
            moves += _moves_of_runs(draft / FUNCTIONS / name, self.path / FUNCTIONS / name, set(leaving))
        for name, text in self.sources.items():
            (draft / SOURCES / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / SOURCES / name).write_bytes(text.encode())
            moves.append((draft / SOURCES / name, self.path / SOURCES / name))
        (draft / RECORDING_INDEX).write_text(self._new_index(self.runs.keys() - replaced), encoding="utf-8")
        # The index leaves first and comes last, so a folder that a power cut left half done is no recording.
        move_together([*moves, (draft / RECORDING_INDEX, self.path / RECORDING_INDEX)])
        for name in gone:
            with suppress(OSError):
                (self.path / FUNCTIONS / name).rmdir()

    def _new_index(self, kept: set[str]) -> str:
        outdated = [
            name
            for name in sorted(kept)
            if name in self.index.outdated or _code_of(name, self.earlier) != _code_of(name, self.toolbox)
        ]
        hashes = {name: sha256(text.encode()).hexdigest() for name, text in self.sources.items()}
        index = Index(self.way, hashes, outdated)
        return json.dumps({"format": recording.FORMAT, "version": recording.VERSION, **asdict(index)})


def _recorded_runs(folder: Path) -> dict[str, list[Path]]:
    """By function: its inputs.json, and then the traces that it lists."""
    runs = {}
    for inputs in (folder / FUNCTIONS).rglob(INPUTS):
        with suppress(ValueError, LookupError, TypeError):
            stored = json.loads(inputs.read_bytes())
            traces = [inputs.with_name(each["trace"]) for each in stored]
            if isinstance(stored, list) and all(trace.suffix == ".trace" for trace in traces):
                runs[inputs.parent.relative_to(folder / FUNCTIONS).as_posix()] = [inputs, *traces]
    return runs


def _moves_of_runs(draft: Path, home: Path, leaving: set[Path]) -> list[tuple[Path, Path]]:
    """A trace is numbered past any file of the user's that has its name."""
    places = (home / f"{number}.trace" for number in count(1))
    free = (place for place in places if place in leaving or not os.path.lexists(place))
    inputs, moves = json.loads((draft / INPUTS).read_bytes()), []
    for each, place in zip(inputs, free, strict=False):
        moves.append((draft / each["trace"], place))
        each["trace"] = place.name
    (draft / INPUTS).write_text(json.dumps(inputs), encoding="utf-8")
    return [*moves, (draft / INPUTS, home / INPUTS)]


def _code_of(name: str, toolbox: Toolbox) -> dict[Path, str]:
    """Of a function and all that it may run; nothing if the toolbox lacks it. A namesake's `name` is its path."""
    for function in toolbox.functions:
        if function.name == name or function.file == toolbox.folder / f"{name}.m":
            files = [function, *toolbox.within_reach(function.names)]
            return {each.file.relative_to(toolbox.folder): each.text for each in files}
    return {}
