"""The user's source files as text, with any edits laid over them."""

from collections.abc import Iterable, Mapping
from importlib.util import decode_source
from os import PathLike
from pathlib import Path

from pyport.parity.errors import CannotRun
from pyport.parity.isolation import dependencies
from pyport.parity.result import Location
from pyport.parity.source.python.notebook import cells_of, script_of


class Sources:
    """Reads each file once, so that every run of one check sees the same text. A notebook reads as one script."""

    def __init__(self, edits: Mapping[Path, str] | Mapping[str, str] | None = None) -> None:
        self._edits = {Path(path).resolve(): text for path, text in (edits or {}).items()}
        self.read: dict[Path, str] = {}

    def text(self, path: Path) -> str:
        if path not in self.read:
            self.read[path] = self._edits[path] if path in self._edits else _read(path)
        return self.read[path]

    def location(self, path: Path, line: int) -> Location:
        lines = self.text(path).split("\n")
        if not 0 < line <= len(lines):
            return Location(path, line, "")
        cell = cells_of(self.text(path))[line - 1] if path.suffix.lower() == ".ipynb" else ()
        return Location(path, line, lines[line - 1].strip(), cell)

    def with_suffix(self, *suffixes: str) -> dict[Path, str]:
        return {path: text for path, text in self.read.items() if path.suffix.lower() in suffixes}


def folders(paths: Iterable[str | PathLike[str]]) -> list[Path]:
    resolved = [Path(each).resolve() for each in paths]
    if missing := [each for each in resolved if not each.is_dir()]:
        raise CannotRun(f"There is no folder {missing[0]}.")
    return resolved


def _read(path: Path) -> str:
    dependencies.note("source", str(path))
    try:
        if path.suffix.lower() == ".m":
            # Other encodings turn up in comments, where a replaced character does no harm.
            return path.read_text(encoding="utf-8-sig", errors="replace")
        if path.suffix.lower() == ".ipynb":
            return script_of(path.read_text(encoding="utf-8-sig"))
        return decode_source(path.read_bytes())
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}.") from error
    except (SyntaxError, UnicodeError) as error:
        raise CannotRun(f"Cannot read {path}: {error}. Save it as UTF-8.") from error
    except ValueError as error:
        raise CannotRun(f"{path} is not a Jupyter notebook: {error}.") from error
