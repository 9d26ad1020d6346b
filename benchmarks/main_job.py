"""`pyport parity` and `pyport bugs`, beside the same commands of another checkout, which PYPORT_BASELINE names."""

import os
from pathlib import Path

from benchmarks.commands import PYPORT, watch

TITLE = "The main job"
_ROUNDS = 3


def run() -> str:
    if "PYPORT_BASELINE" not in os.environ:
        raise SystemExit("Set PYPORT_BASELINE to another checkout of pyport that has a .venv.")
    baseline = Path(os.environ["PYPORT_BASELINE"], ".venv", "bin", "pyport")
    lines = ["| Command | Time | Baseline | Ratio | Goal |", "| --- | --- | --- | --- | --- |"]
    for arguments in (["parity"], ["bugs", "--brief"]):
        turns = [[watch(program, *arguments).seconds for program in (PYPORT, baseline)] for _ in range(_ROUNDS)]
        ours, theirs = map(min, zip(*turns, strict=True))
        lines.append(
            f"| `pyport {' '.join(arguments)}` | {ours:.1f} s | {theirs:.1f} s | {ours / theirs:.2f}x | 1.5x |"
        )
    return "\n".join(lines)
