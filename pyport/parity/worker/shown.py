"""Note what the port prints, logs and writes, and at which of its lines."""

from __future__ import annotations

import contextlib
import io
import logging
import os
import sys
import warnings
from collections.abc import Collection
from typing import Any

import numpy as np

from pyport.parity.worker.job import Place, Printed, RunRecord

_LONGEST_PRINTED_ARRAY = 100_000
_PLAIN = frozenset({str, int, float, np.float64})
_MOST_PRINTS = 200_000
_REMOVING = ("os.remove", "os.rename", "shutil.rmtree")


class Shown:
    def __init__(self, record: RunRecord, files: Collection[str]) -> None:
        self.record, self.files = record, files
        self.is_logging = False
        self._folder, self._removing = os.getcwd(), set[str]()

    def place(self) -> Place:
        """The innermost line of the port that is running."""
        frame: Any = sys._getframe(1)
        while frame and frame.f_code.co_filename not in self.files:
            frame = frame.f_back
        return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)

    def note(self, text: str, is_own: bool) -> None:
        if self.is_logging or not text or len(self.record.printed) > _MOST_PRINTS:
            return
        printed, place = self.record.printed, self.place()
        if (
            printed
            and printed[-1].place == place
            and not printed[-1].text.endswith("\n")
            and len(printed[-1].text) < 1e5
        ):
            text = printed.pop().text + text
        printed.append(Printed(place, text, is_own))

    def install(self) -> None:
        sys.stdout, sys.stderr = _Screen(self), _Screen(self)
        sys.addaudithook(self._audit)
        handle = logging.Logger.handle

        def handle_and_note(logger: logging.Logger, entry: logging.LogRecord) -> None:
            # The message alone: a handler adds the time of day.
            self.note(entry.getMessage() + "\n", entry.pathname in self.files)
            self.is_logging = True
            try:
                handle(logger, entry)
            finally:
                self.is_logging = False

        logging.Logger.handle = handle_and_note  # type: ignore[assignment, method-assign]

    def print(self, *values: Any, file: Any = None, **options: Any) -> None:
        if file is not None and not isinstance(file, _Screen):
            self.note_writer(getattr(file, "name", None))
            return print(*values, file=file, **options)
        if file is None and not isinstance(sys.stdout, _Screen):
            return print(*values, **options)
        text = io.StringIO()
        # Setting NumPy's options takes longer than printing a line.
        is_plain = _PLAIN.issuperset(map(type, values))
        with contextlib.nullcontext() if is_plain else np.printoptions(threshold=_LONGEST_PRINTED_ARRAY):
            print(*values, file=text, **options)
        return self.note(text.getvalue(), True)

    def warn(self, message: Any, *args: Any, **options: Any) -> None:
        """Only the port's own warnings come here."""
        self.note(f"{message}\n", True)
        warnings.warn(message, *args, **options)

    def display(self, *values: Any) -> None:
        """What a notebook shows of a cell's last value. Figures and other objects have no numbers to show."""
        for value in values:
            items = value if isinstance(value, (list, tuple)) else [value]
            if value is not None and not any(type(each).__repr__ is object.__repr__ or _is_art(each) for each in items):
                self.print(value)

    def note_writer(self, file: Any) -> None:
        if isinstance(file, (str, os.PathLike)):
            self.record.writers[os.path.basename(file)] = self.place()

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            self.note_writer(arguments[0])
        elif event in _REMOVING and isinstance(arguments[0], (str, os.PathLike)):
            self.note_writer(arguments[0])
            self._removing.add(os.path.abspath(arguments[0]))

    def removed(self) -> list[str]:
        """What the port deleted or moved away, by POSIX path from its folder. Some may have been its own."""
        gone = (path for path in sorted(self._removing) if not os.path.lexists(path))
        on_its_drive = (path for path in gone if os.path.splitdrive(path)[0] == os.path.splitdrive(self._folder)[0])
        return [os.path.relpath(path, self._folder).replace(os.sep, "/") for path in on_its_drive]


def _is_art(value: Any) -> bool:
    return type(value).__module__.startswith(("matplotlib", "mpl_toolkits", "IPython"))


class _Screen(io.TextIOWrapper):
    def __init__(self, shown: Shown) -> None:
        super().__init__(open(os.devnull, "wb"), encoding="utf-8")  # noqa: SIM115
        self._shown = shown

    def write(self, text: str) -> int:
        self._shown.note(text, sys._getframe(1).f_code.co_filename in self._shown.files)
        return len(text)
