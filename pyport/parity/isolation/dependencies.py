"""What runs have asked of the file system, and what the answers were. A result may be kept only while they still hold.

Whoever wants to keep a result does the work inside `gathering()`. Runs are watched only then.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
import re
import stat
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal

from pyport.parity.isolation.mirror import is_inside
from pyport.parity.isolation.scratch import scratch_folder

Question = Literal["presence", "status", "content", "source", "code"]
"""
presence  whether there is a file or a folder
status    that, and a file's size and dates
content   a file's bytes, or the names in a folder
source    as content, of code that pyport read itself and handed to the run
code      the content of all that Octave can call in a folder
"""

_LARGEST_HASHED = 256 * 1024**2
"""A larger file is known by its size and dates."""

_SETTLED_NANOSECONDS = 2 * 10**9
"""A file can change again within one tick of its date, and the coarsest file systems tick so slowly."""

_OF_PYTHON = re.compile(r"[\\/](site-packages|dist-packages|__pycache__|lib(64)?[\\/]python3[^\\/]*)([\\/]|$)")
_OF_THE_SYSTEM = re.compile(r"/(proc|sys|dev(?!/shm)|(usr/)?lib(64)?)(/|$)")
_HARNESS = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


@dataclass
class Dependencies:
    """`answers` are by question and path. Unless `is_complete`, a run may have read more than they show."""

    answers: dict[tuple[Question, str], str] = field(default_factory=dict)
    is_complete: bool = True

    def still_hold(self) -> bool:
        return self.is_complete and all(_answer(*asked) == answer for asked, answer in self.answers.items())

    def without_the_text_of(self, sources: Collection[str]) -> Dependencies:
        """For a caller that follows these Python files itself. Other Python code may call anything in them."""
        others = (
            path
            for (_, path), answer in self.answers.items()
            if path.endswith(".py") and path not in sources and answer != "absent"
        )
        if any(others):
            return self
        answers: dict[tuple[Question, str], str] = {}
        for (question, path), answer in self.answers.items():
            if question == "source" and path in sources:
                answers["presence", path] = "file"
            else:
                answers[question, path] = answer
        return Dependencies(answers, self.is_complete)


_gathering: list[tuple[Dependencies, int]] = []
"""With the time at which each began. It is shared by all threads: to note too much costs only time."""


@contextlib.contextmanager
def gathering() -> Iterator[Dependencies]:
    found = Dependencies()
    _gathering.append((found, time.time_ns()))
    try:
        yield found
    finally:
        _gathering[:] = [each for each in _gathering if each[0] is not found]
        # The dates of a file that was read would outdate a result at each checkout.
        for question, path in list(found.answers):
            if question == "content":
                found.answers.pop(("status", path), None)


def are_wanted() -> bool:
    return bool(_gathering)


def began() -> int:
    """When the latest gathering that is under way began, or 0."""
    return _gathering[-1][1] if _gathering else 0


def note(question: Question, path: str) -> None:
    """`path` is a real, absolute one."""
    if not _gathering or "\0" in path:
        return
    plain = os.path.normpath(path)
    # After a link, `..` does not lead where it seems to.
    is_misleading = ".." in path and os.path.realpath(path) != os.path.realpath(plain)
    for each in (plain, path) if is_misleading else (plain,):
        if is_users(each) and not is_inside(each, str(scratch_folder())):
            _note(question, each)


def _note(question: Question, path: str) -> None:
    for found, start in _gathering:
        if (question, path) not in found.answers:
            found.answers[question, path] = _answer(question, path)
            # The answer is taken after the run, which may have seen an earlier one.
            if _has_changed_since(path, start):
                found.is_complete = False


def lose_track() -> None:
    """A run has done something that may read files unseen."""
    for found, _ in _gathering:
        found.is_complete = False


def is_users(path: str) -> bool:
    """Not so a part of Python, of its packages or of the harness, which are known by their versions."""
    return not (_OF_PYTHON.search(path) or _OF_THE_SYSTEM.match(path) or is_inside(path, _HARNESS))


def _has_changed_since(path: str, start: int) -> bool:
    """A pipe gives something else each time."""
    try:
        status = os.stat(path)
    except OSError:
        return False
    return stat.S_ISFIFO(status.st_mode) or (stat.S_ISREG(status.st_mode) and status.st_ctime_ns > start)


def _answer(question: Question, path: str) -> str:
    try:
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            return _answer_of_folder(question, path)
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        if question == "presence" or not stat.S_ISREG(status.st_mode):
            return "file"
        if question == "status" or status.st_size > _LARGEST_HASHED:
            return stamp
        is_settled = time.time_ns() - status.st_ctime_ns > _SETTLED_NANOSECONDS
        return _remembered_hash(path, stamp) if is_settled else _hash(path)
    except (FileNotFoundError, NotADirectoryError):
        return "absent"
    except OSError as error:
        return f"error {error.errno}"


def _answer_of_folder(question: Question, folder: str) -> str:
    if question in ("presence", "status"):
        return "folder"
    names = sorted(os.listdir(folder))
    if question == "code":
        callable_names = (name for name in names if re.search(r"\.(m|oct|mex\w*)$|^[+@]|^private$", name))
        names = [f"{name} {_answer(question, os.path.join(folder, name))}" for name in callable_names]
    return hashlib.sha256(os.fsencode("\0".join(["folder", *names]))).hexdigest()


@functools.lru_cache(maxsize=4096)
def _remembered_hash(path: str, stamp: str) -> str:
    return _hash(path)


def _hash(path: str) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1024**2):
            digest.update(block)
    return digest.hexdigest()
