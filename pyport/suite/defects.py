"""The entries of `defects.toml`, and the scripts with some of them put back."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Literal

from pyport.reference import reference_folder
from pyport.suite.pair import Pair
from pyport.suite.script_pairs import SCRIPT_PAIRS


@dataclass(frozen=True)
class Change:
    """The lines of code that differ, each under its number in its own version of the file."""

    published: dict[int, str]
    fixed: dict[int, str]


@dataclass(frozen=True)
class Defect:
    """`edits` gives, for the reference and for the port, each fixed text and the published text in its place."""

    id: str
    pair: Pair
    kind: Literal["wrong value", "stops", "misleads"]
    title: str
    why: str
    edits: dict[Path, dict[str, str]]

    def change_in(self, file: Path) -> Change:
        fixed = file.read_text(encoding="utf-8").split("\n")
        published = as_published([self])[file].split("\n")
        change = Change({}, {})
        for tag, f0, f1, p0, p1 in SequenceMatcher(None, fixed, published, autojunk=False).get_opcodes():
            if tag != "equal":
                change.fixed.update(_code(fixed, f0, f1))
                change.published.update(_code(published, p0, p1))
        return change


def load_defects() -> dict[str, Defect]:
    entries = tomllib.loads((reference_folder() / "defects.toml").read_text(encoding="utf-8"))
    defects = {}
    for id_, entry in entries.items():
        pair = SCRIPT_PAIRS[entry["script"]]
        edits = {
            file: {edit["fixed"]: edit["published"] for edit in entry[language]}
            for file, language in ((pair.reference, "matlab"), (pair.port, "python"))
        }
        defects[id_] = Defect(id_, pair, entry["kind"], entry["title"], entry["why"], edits)
    return defects


def runnable_defects(pair: Pair) -> list[Defect]:
    """The defects with which this script still runs to its end on the published data."""
    return [
        defect
        for defect in load_defects().values()
        if defect.pair.name == pair.name and (defect.kind != "stops" or defect.id == "ten-points")
    ]


def as_published(defects: Iterable[Defect]) -> dict[Path, str]:
    """The text of each file that these defects belong to, with all of them applied: the `edits` of a check."""
    texts: dict[Path, str] = {}
    for defect in defects:
        for file, edits in defect.edits.items():
            text = texts.get(file) or file.read_text(encoding="utf-8")
            for fixed, published in edits.items():
                if fixed not in text:
                    raise LookupError(f"The defect {defect.id} replaces {fixed!r}, which is no longer in {file}.")
                text = text.replace(fixed, published)
            texts[file] = text
    return texts


def _code(lines: list[str], start: int, stop: int) -> dict[int, str]:
    numbered = enumerate((line.strip() for line in lines[start:stop]), start=start + 1)
    return {number: line for number, line in numbered if not line.startswith(("%", "#"))}
