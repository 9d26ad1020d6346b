"""Long loops through `pyport check`, beside the same loops in plain Octave."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import PYPORT, watch
from benchmarks.timing import duration, size, table, times_as_fast
from pyport.suite.plain_octave import run_octave

TITLE = "Long loops"

FILTER = (
    "n = {n};\nlevel = 2;\ntrack = zeros(n, 1);\n"
    "for t = 1:n\n    level = 0.99 * level + 0.05 * cos(t / 7);\n    track(t) = level;\nend\npeak = max(track);\n",
    "import numpy as np\nn = {n}\nlevel = 2\ntrack = np.zeros(n)\n"
    "for t in range(1, n + 1):\n    level = 0.99 * level + 0.05 * np.cos(t / 7)\n    track[t - 1] = level\n"
    "peak = track.max()\n",
)
ROW_FILL = (
    "n = {n};\nA = zeros(n, 10);\nfor r = 1:n\n    A(r, :) = sin(r * (1:10));\nend\ntotals = sum(A, 1);\n",
    "import numpy as np\nn = {n}\nA = np.zeros((n, 10))\n"
    "for r in range(1, n + 1):\n    A[r - 1] = np.sin(r * np.arange(1, 11))\ntotals = A.sum(axis=0)\n",
)


def run() -> str:
    start_up = min(_check(FILTER, 2)[1] for _ in range(2))
    rows = [("start-up: a loop of 2", "", duration(start_up.seconds), "", size(start_up.peak_bytes))]
    for work, sources, sizes in (
        ("{:,} iterations", FILTER, (10**5, 10**6)),
        ("{:,} x 10 by rows", ROW_FILL, (4000, 40_000)),
    ):
        for n in sizes:
            plain, checked = _check(sources, n)
            extra = checked.seconds - start_up.seconds
            slowdown = times_as_fast(extra / plain) if extra > 0.1 * start_up.seconds else "lost in the start-up"
            rows.append(
                (work.format(n), duration(plain), duration(checked.seconds), slowdown, size(checked.peak_bytes))
            )
    return table(("Loop", "Plain Octave", "`pyport check`", "Slower, start-up aside", "Peak memory, with Octave"), rows)


def _check(sources, n):
    with TemporaryDirectory() as scratch:
        files = Path(scratch, "loop.m"), Path(scratch, "loop.py")
        for file, source in zip(files, sources, strict=True):
            file.write_text(source.format(n=n))
        plain = float(run_octave("began = tic; loop; fprintf('%g', toc(began))", Path(scratch)).stdout)
        return plain, watch(PYPORT, "check", *files)
