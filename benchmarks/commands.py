"""Running a command as a user would, and watching its memory."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

PYPORT = Path(sys.executable).with_name("pyport")


class Watched(NamedTuple):
    seconds: float
    peak_bytes: int


def output_of(*command: str | Path) -> str:
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{run.stdout}{run.stderr}")
    return run.stdout


def watch(*command: str | Path) -> Watched:
    """The time that a command takes to succeed, and the most memory that it and its children hold together."""
    peak, start = 0, time.perf_counter()
    with TemporaryFile("w+") as output:
        process = psutil.Popen(command, stdout=output, stderr=output)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(0.02)
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{output.read()}")
    return Watched(time.perf_counter() - start, peak)
