"""A Python process that works for us: it takes a line of JSON, and answers with lines of text."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import sys
import threading
import time
from pathlib import Path
from typing import Any

import pyport
from pyport.parity.isolation.scratch import end_processes, new_folder, remove, scratch_folder, start_helper

START_SECONDS = 120
"""Ample for the imports of a large environment on a slow disk."""

# Any Python can parse this, and so say that it is too old.
_BOOT = """import gc, json, os, sys
if sys.version_info < (3, 9): sys.exit("it is Python %d.%d, and 3.9 or later is needed" % sys.version_info[:2])
gc.set_threshold(10000)  # Imports and figures make many objects, and little garbage.
module, argument, path, is_whole = json.loads(sys.argv.pop())
sys.path[:] = path + ([] if is_whole else [folder for folder in sys.path if folder])
requests, replies, nowhere = os.fdopen(os.dup(0), "rb"), os.dup(1), os.open(os.devnull, os.O_RDWR)
os.dup2(nowhere, 0), os.dup2(nowhere, 1)
__import__(module, fromlist=["serve"]).serve(argument, requests, replies)"""


def search_path() -> list[str]:
    return [os.path.abspath(folder) for folder in sys.path]


def pyport_alone() -> Path:
    """A folder from which pyport can be imported, and nothing else of our environment."""
    folder = scratch_folder() / "alone"
    if not folder.exists():
        draft = new_folder()
        (draft / "pyport").mkdir()
        (draft / "pyport" / "__init__.py").write_text(f"__path__ = {list(pyport.__path__)!a}\n")
        with contextlib.suppress(OSError):  # Another thread was quicker.
            draft.rename(folder)
    return folder


class Helper:
    """Calls `serve(argument, requests, replies)` of a module, in our own Python or in another.

    `folder` is private to it. When it ends, its last reply is `ended` and its exit status.
    """

    def __init__(self, module: str, argument: Any, environment: dict[str, str], python: str | None = None) -> None:
        self.folder = new_folder()
        settings = [module, argument, [str(pyport_alone())] if python else search_path(), python is None]
        with open(self.folder / "errors", "wb") as errors:
            command = [python or sys.executable, "-c", _BOOT, json.dumps(settings)]
            self.process = start_helper(command, env=environment, stderr=errors)
        # In Python 3.11, a SimpleQueue waits for ever if its timeout runs out just as the wait begins.
        self._replies: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with contextlib.suppress(OSError, ValueError), self.process.stdout as lines:
            for line in lines:
                self._replies.put(line.decode(errors="replace").strip())
        self._replies.put(f"ended {self.process.wait()}")

    def send(self, request: Any) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError):  # Its death comes as a reply.
            self.process.stdin.write(json.dumps(request).encode() + b"\n")

    def reply(self, seconds: float) -> str:
        """The next line, or "" if none came in time."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(queue.Empty):
                return self._replies.get(timeout=min(left, 0.2))  # Ctrl-C does not end a wait on Windows.
        return ""

    def last_error(self) -> str:
        return (self.folder / "errors").read_text("utf-8", "replace").strip().rpartition("\n")[2]

    def close(self) -> None:
        assert self.process.stdin
        if self.process.poll() is None:
            end_processes(self.process.pid)
        self.process.wait()
        self.process.stdin.close()
        remove(self.folder)
