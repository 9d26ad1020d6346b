"""The table of docs/traps.md. `python -m parity_tests.fixes.page` writes it anew."""

import re
from pathlib import Path

from pyport.parity.fixes.traps import TRAPS

PAGE = Path(__file__).parents[2] / "docs" / "traps.md"
_HEAD = "| Why they differ | MATLAB | Wrong | Offered |\n|---|---|---|---|\n"


def _code(lines):
    return "<br>".join(f"`{line}`" for line in lines.split("\n"))


def with_table(page):
    rows = (f"| {trap.note} | {' | '.join(map(_code, trap.example))} |\n" for trap in TRAPS.values())
    return re.sub(re.escape(_HEAD) + r"(\|.*\n)*", lambda _: _HEAD + "".join(rows), page)


if __name__ == "__main__":
    PAGE.write_text(with_table(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
