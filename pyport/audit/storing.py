"""What one audit leaves for the next: the inputs that failed, and the results that still hold."""

from __future__ import annotations

import json
import os
import platform
import sys
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import file_digest
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pyport.audit.result import Example
from pyport.audit.serializing import NotStorableError, from_json, to_json
from pyport.audit.values import decoded, digest, encoded
from pyport.files import replacing
from pyport.parity.errors import CannotRun
from pyport.parity.isolation.dependencies import Dependencies
from pyport.parity.octave.locate import find_octave

FAILING_VERSION = 1
RESULT_VERSION = 1
MOST_KEPT = 10
"""Failing inputs for one function, the newest first."""


def example_to_json(example: Example) -> dict[str, Any]:
    return {"arguments": encoded(example.arguments), "source": example.source, "vouched": example.vouched}


def example_from(stored: dict[str, Any]) -> Example:
    return Example(tuple(decoded(stored["arguments"])), str(stored["source"]), bool(stored["vouched"]))


def digest_of_files(files: Iterable[Path]) -> str:
    digests = []
    for file in files:
        with suppress(OSError), file.open("rb") as stream:
            digests.append((file, file_digest(stream, "sha256").hexdigest()))
    return digest(digests)


def surroundings() -> str:
    """What every result depends on. The search paths decide which file a name leads to."""
    return digest(_installation(), [os.environ.get(name) for name in ("PYTHONPATH", "OCTAVE_PATH")])


@cache
def _installation() -> str:
    """Of pyport's own code, Python and its packages, and Octave."""
    own = (file for part in ("audit", "parity") for file in sorted((Path(__file__).parents[1] / part).rglob("*")))
    installed = sorted(each.name for folder in set(sys.path) for each in Path(folder).glob("*.*-info"))
    octave = find_octave()
    code = digest_of_files(file for file in own if file.suffix in (".py", ".m"))
    return digest(code, platform.python_version(), installed, digest_of_files([octave] if octave else []))


@cache
def packages_of(interpreter: str | None) -> list[str]:
    """Of another Python, as far as the folders of its environment show."""
    home = Path(interpreter).parents[1] if interpreter else None
    return sorted(str(each) for each in home.glob("lib/*/*-packages/*-info")) if home else []


@dataclass(frozen=True)
class Store:
    """With no folder, it keeps nothing. If `is_fresh`, it gives back no results, but still the failing inputs.

    `indexed` are the port's files whose text the keys cover, definition by definition.
    """

    folder: Path | None
    is_fresh: bool = False
    indexed: frozenset[str] = frozenset()

    def _file(self, kind: str, name: str) -> Path | None:
        return self.folder and self.folder / kind / quote(name, safe="")

    def get(self, kind: str, name: str, key: str) -> Any:
        """None unless it was stored under the same key, and all that its runs asked of the file system still holds."""
        file = self._file(kind, f"{name}.result")
        if not file or self.is_fresh:
            return None
        with suppress(OSError, zlib.error, ValueError, LookupError, TypeError, RecursionError):
            stored = json.loads(zlib.decompress(file.read_bytes()))
            if (stored["version"], stored["key"]) == (RESULT_VERSION, key):
                opened = Dependencies({(question, path): answer for question, path, answer in stored["opened"]})
                return from_json(stored["value"]) if opened.still_hold() else None
        return None

    def put(self, kind: str, name: str, key: str, value: Any, opened: Dependencies) -> None:
        """A result that may rest on files unknown is not kept, nor is one that has no stored form."""
        if not self.folder or not opened.is_complete:
            return
        answers = [[*asked, answer] for asked, answer in opened.without_the_text_of(self.indexed).answers.items()]
        with suppress(NotStorableError):
            document = {"version": RESULT_VERSION, "key": key, "opened": answers, "value": to_json(value)}
            self._write(self._file(kind, f"{name}.result"), zlib.compress(json.dumps(document).encode(), 1))

    def failing(self, name: str) -> list[Example]:
        if not (file := self._file("failing", f"{name}.json")):
            return []
        with suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads(file.read_bytes())
            if stored["version"] > FAILING_VERSION:
                raise CannotRun(
                    f"{file} has format {stored['version']}; this pyport reads up to {FAILING_VERSION}. "
                    "Upgrade pyport, or name another folder with --cache."
                )
            return list(map(example_from, stored["inputs"]))
        return []

    def keep_failing(self, name: str, examples: Sequence[Example]) -> None:
        """They stay after the port is mended, so that the mistake cannot come back unseen."""
        every = {digest(each.arguments): each for each in (*examples, *self.failing(name))}
        if examples:
            document = {
                "version": FAILING_VERSION,
                "inputs": [example_to_json(each) for each in every.values()][:MOST_KEPT],
            }
            self._write(self._file("failing", f"{name}.json"), json.dumps(document).encode())

    def _write(self, file: Path | None, content: bytes) -> None:
        if not file or not self.folder:
            return
        try:
            if not self.folder.exists():
                self.folder.mkdir(parents=True)
                (self.folder / ".gitignore").write_text("*\n")
            with replacing(file) as draft:
                draft.write_bytes(content)
        except OSError as error:
            raise CannotRun(
                f"Cannot write in {self.folder}: {error.strerror}. Name another folder with --cache."
            ) from error
