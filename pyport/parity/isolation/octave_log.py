"""The log of what an Octave run asks of the file system, read for dependencies.py. hooks/pyport_route.m writes it."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pyport.parity.isolation import dependencies
from pyport.parity.isolation.dependencies import Question

_SEARCH_THE_PATH = {"load": ("", ".mat"), "exist": ("", ".m"), "fopen": ("",), "dlmread": ("",), "source": ("", ".m")}
_SEARCH_THE_PATH |= {"file_in_loadpath": ("",), "dir_in_loadpath": ("",), "__which__": ("", ".m")}
"""These look in every folder on the path, and for the name with each of these endings."""

_LOOK = ("exist", "stat", "lstat", "canonicalize_file_name", "dir_in_loadpath", "__which__")
_READ = ("load", "fopen", "dlmread", "source", "readdir", "file_in_loadpath", "file_in_path", "audioread", "audioinfo")
_READ_IMAGES = ("__magick_ping__", "__magick_finfo__", "__magick_read__")
_MATCH = ("glob", "__wglob__")
_BRING_CODE = ("cd", "chdir", "addpath", "genpath")
_LEAVE_THE_LOG = ("system", "popen", "popen2", "rename", "link", "symlink", "urlread", "urlwrite")

LOGGED = (*_LOOK, *_READ, *_READ_IMAGES, *_MATCH, *_BRING_CODE, *_LEAVE_THE_LOG)
"""The built-in functions in which all reading ends."""


def note_dependencies(log: Path, folders: Sequence[Path], real: Callable[[str], str]) -> None:
    """`folders` are on the path from the start, and their code is the caller's concern. The log is emptied."""
    calls = [os.fsdecode(call).split("\0") for call in dict.fromkeys(log.read_bytes().split(b"\0\0\n")) if call]
    log.write_bytes(b"")
    if not dependencies.are_wanted():
        return
    on_path = list(map(str, folders))
    for name, *words in calls:
        if name in _LEAVE_THE_LOG or not words:
            dependencies.lose_track()
            continue
        here, *texts = map(real, words)
        if name in _BRING_CODE:
            on_path += _note_code(name, here, texts, on_path)
        elif name in (*_LOOK, *_READ, *_READ_IMAGES, *_MATCH):
            for question, path in _asked(name, here, texts, on_path):
                dependencies.note(question, path)


def _note_code(name: str, here: str, texts: list[str], on_path: list[str]) -> list[str]:
    """Octave reads functions unseen, so all the code counts in a folder that a run adds. Returns the new folders."""
    named = [text for text in os.pathsep.join(texts).split(os.pathsep) if text and not text.startswith("-")]
    folders = [os.path.normpath(os.path.join(here, os.path.expanduser(text))) for text in named]
    if name == "genpath":
        for top in folders:
            for folder in [top, *(each for each, _, _ in os.walk(top))]:
                dependencies.note("content", folder)
        return []
    new = [folder for folder in folders if folder not in on_path]
    for folder in new:
        dependencies.note("code", folder)
    return new


def _asked(name: str, here: str, texts: list[str], on_path: list[str]) -> Iterator[tuple[Question, str]]:
    searched = on_path if name in _SEARCH_THE_PATH else []
    if name == "file_in_path":
        searched, texts = texts[0].split(os.pathsep), texts[1:]
    files = [text for text in texts if not (name == "load" and text.startswith("-"))]
    for file in map(os.path.expanduser, files[:1]):
        if name in _MATCH:
            yield from _asked_by_pattern(os.path.join(glob.escape(here), file))
            yield "presence", os.path.join(here, file)
            continue
        for folder in dict.fromkeys([here, *searched]):
            for ending in _SEARCH_THE_PATH.get(name, ("",)):
                yield "status" if name in _LOOK else "content", os.path.join(here, folder, file + ending)


def _asked_by_pattern(pattern: str) -> Iterator[tuple[Question, str]]:
    """The names in each folder that a wildcard goes through."""
    parent, name = os.path.split(pattern)
    if not glob.has_magic(pattern):
        yield "presence", pattern
        return
    yield from _asked_by_pattern(parent)
    for folder in glob.glob(parent):
        yield ("content", folder) if glob.has_magic(name) else ("presence", os.path.join(folder, name))
