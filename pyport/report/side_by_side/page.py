"""The side-by-side page. The markup is in templates/."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pyport.parity.result import Divergence, Result
from pyport.report import wording
from pyport.report.alignment.listing import listings
from pyport.report.html import render
from pyport.report.provenance import file_hashes
from pyport.report.side_by_side.figures import MOST_FIGURES, Pictures, pictures
from pyport.report.side_by_side.rows import ListingView, Rows, line_above
from pyport.report.side_by_side.values import Comparison, comparisons

MOST_DIVERGENCES = 50


@dataclass
class Mistake:
    divergence: Divergence
    anchor: str


@dataclass
class PairView:
    name: str
    anchor: str
    result: Result
    listings: list[ListingView]
    mistakes: list[Mistake]
    first_values: list[Comparison]
    stage_anchors: dict[str, str]
    other_pictures: list[Pictures]
    hashes: dict[Path, str]


def as_html(results: Mapping[str, Result], command: str = "") -> str:
    anchors = {name: f"pair-{number}" for number, name in enumerate(results, 1)}
    # A helper that is also a pair of its own is shown there, wherever on the page that comes.
    rows = Rows(
        {(result.reference.file, result.port.file): anchors[name] for name, result in reversed([*results.items()])}
    )
    pairs = [_pair(name, anchors[name], result, rows) for name, result in results.items()]
    every = list(results.values())
    verdict = wording.worst_verdict(every)
    return render(
        "side_by_side/templates/page.html",
        pairs=pairs,
        verdict=verdict,
        tally=wording.tally(every),
        first_fault=next((pair for pair in pairs if pair.result.verdict == verdict != "match"), None),
        versions={program: version for result in every for program, version in result.versions.items()},
        command=command,
        most_figures=MOST_FIGURES,
        wording=wording,
    )


def _pair(name: str, anchor: str, result: Result, rows: Rows) -> PairView:
    every = listings(result.reference, result.port, result.rows)
    code = [listing for listing in every if not all(line.exempt for line in listing.lines)]
    views = [rows.listing(listing, f"{anchor}-{number}", result) for number, listing in enumerate(code, 1)]
    shown = [(step.row, line.anchor) for view in views for line in view.lines for step in line.steps]
    places = {(row.matlab.file, row.matlab.line): at for row, at in shown}
    mistakes = [
        Mistake(each, places.get((each.matlab.file, each.matlab.line), anchor))
        for each in result.divergences[:MOST_DIVERGENCES]
    ]
    stages = {row.stage: view.shown_at for view in views for line in view.listing.lines for row in line.rows}
    stages |= {row.stage: at for row, at in reversed(shown)}
    unplaced: list[Pictures] = []
    for drawn in pictures(result):
        line = line_above(drawn, views)
        (line.pictures if line else unplaced).append(drawn)
    return PairView(
        name, anchor, result, views, mistakes, _first_values(result), stages, unplaced, _short_hashes(result)
    )


def _first_values(result: Result) -> list[Comparison]:
    if not result.divergences:
        return []
    first = result.divergences[0]
    return comparisons(first.path, first.reference, first.port, error=first.error, agrees=False)


def _short_hashes(result: Result) -> dict[Path, str]:
    """Paths start at the folder that all the files share."""
    hashes = file_hashes(result)
    shared = os.path.commonpath([file.absolute().parent for file in hashes]) if hashes else ""
    return {file.absolute().relative_to(shared): digest for file, digest in hashes.items()}
