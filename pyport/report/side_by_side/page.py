"""The side-by-side page: what goes on it, and how much. The markup is in templates/."""

from __future__ import annotations

import os
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pyport.parity.result import Divergence, Location, Result, Row, Sample
from pyport.report import wording
from pyport.report.alignment.listing import Line, Listing, listings
from pyport.report.alignment.statement import Statement
from pyport.report.html import render
from pyport.report.provenance import file_hashes
from pyport.report.side_by_side.differences import Difference, differences
from pyport.report.side_by_side.figures import MOST_FIGURES, Picture, pictures
from pyport.report.side_by_side.values import Comparison, comparisons

MOST_LINES = 2000
MOST_ROWS_WITH_VALUES = 1000
MOST_DIVERGENCES = 50
MOST_ITERATIONS = 12
LINES_ROUND_A_FAULT = 5
_WORST_FIRST = ("diverged", "inconclusive", "match", "not compared")
_Remarks = dict[tuple[str, Location | None], list[str]]


@dataclass
class Step:
    """One variable of a line. `values` are those of `shown`, its worst execution."""

    row: Row
    samples: list[Sample]
    shown: Sample | None
    values: list[Comparison]
    elsewhere: bool
    remarks: list[str]
    hints: list[str]


@dataclass
class LineView:
    line: Line
    anchor: str
    status: str
    steps: list[Step] = field(default_factory=list)
    open_notes: list[Difference] = field(default_factory=list)
    folded_notes: list[Difference] = field(default_factory=list)
    skipped_before: int = 0


@dataclass
class ListingView:
    """`shown_at` is the anchor of another place on the page that has this same code."""

    listing: Listing
    anchor: str
    lines: list[LineView]
    folded: bool
    shown_at: str = ""
    skipped_after: int = 0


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
    pictures: list[tuple[Picture | None, Picture | None]]
    hashes: dict[Path, str]


def as_html(results: Mapping[str, Result], command: str = "") -> str:
    page = _Page({_own_files(result): f"pair-{n}" for n, result in reversed(list(enumerate(results.values(), 1)))})
    pairs = [page.pair(name, f"pair-{n}", result) for n, (name, result) in enumerate(results.items(), 1)]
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


def _own_files(result: Result) -> Hashable:
    return result.reference.file, result.port.file


@dataclass
class _Page:
    """What the pairs of one page share: where each file is already shown, and the room left for values."""

    anchors: dict[Hashable, str]
    rows_with_values: int = 0
    explained: set[str] = field(default_factory=set)

    def pair(self, name: str, anchor: str, result: Result) -> PairView:
        every = listings(result.reference, result.port, result.rows)
        code = [listing for listing in every if not all(line.exempt for line in listing.lines)]
        views = [self.listing(each, f"{anchor}-{n}", result) for n, each in enumerate(code, 1)]
        rows = [(step.row, line.anchor) for view in views for line in view.lines for step in line.steps]
        places = {(row.matlab.file, row.matlab.line): at for row, at in rows}
        shown = result.divergences[:MOST_DIVERGENCES]
        mistakes = [Mistake(each, places.get((each.matlab.file, each.matlab.line), anchor)) for each in shown]
        values = (
            _values(shown[0].path, Sample((), shown[0].reference, shown[0].port, shown[0].error, False))
            if shown
            else []
        )
        stages = {row.stage: view.shown_at for view in views for line in view.listing.lines for row in line.rows}
        stages |= {row.stage: at for row, at in reversed(rows)}
        return PairView(name, anchor, result, views, mistakes, values, stages, pictures(result), _short_hashes(result))

    def listing(self, listing: Listing, anchor: str, result: Result) -> ListingView:
        statuses = [_status(line, listing, result) for line in listing.lines]
        faults = [n for n, status in enumerate(statuses) if status in ("diverged", "inconclusive", "error")]
        is_own = listing.matlab_file == result.reference.file or listing.python_file == result.port.file
        shown_at = self.anchors.setdefault((listing.matlab_file, listing.python_file), anchor)
        if not (is_own or faults) and shown_at != anchor:
            return ListingView(listing, anchor, [], folded=True, shown_at=shown_at)
        near_faults = (n + offset for n in faults for offset in range(-LINES_ROUND_A_FAULT, LINES_ROUND_A_FAULT + 1))
        kept = sorted({*range(MOST_LINES), *near_faults}.intersection(range(len(statuses))))
        variables, folded = _variables(listing), not (is_own or faults)
        remarks = _remarks(result)
        lines = []
        for before, n in zip([-1, *kept], kept, strict=False):
            view = LineView(listing.lines[n], f"{anchor}-{n + 1}", statuses[n], skipped_before=n - before - 1)
            view.steps = [self.step(row, view.line, listing, result, remarks) for row in view.line.rows]
            self.explain(view, variables, remember=not folded)
            lines.append(view)
        return ListingView(listing, anchor, lines, folded, skipped_after=len(statuses) - 1 - kept[-1])

    def step(self, row: Row, line: Line, listing: Listing, result: Result, remarks: _Remarks) -> Step:
        shown = max(row.samples, key=lambda sample: (not sample.agrees, sample.error), default=None)
        self.rows_with_values += shown is not None
        has_room = self.rows_with_values <= MOST_ROWS_WITH_VALUES or row.status != "match"
        values = _values(row.variable, shown) if shown and has_room else []
        elsewhere = row.python is not None and not _holds(line.python, listing.python_file, row.python)
        causes = result.divergences if row.status == "diverged" else []
        hints = [each.hint for each in causes if each.hint and each.matlab == row.matlab]
        reasons = dict.fromkeys(row.allowances + remarks.get((row.variable, row.matlab), []))
        return Step(row, row.samples[:MOST_ITERATIONS], shown, values, elsewhere, list(reasons), hints)

    def explain(self, view: LineView, variables: set[str], remember: bool) -> None:
        """A note is in view where the page first needs it, and after that inside the row."""
        if view.line.matlab and not view.line.exempt:
            for difference in differences(view.line.matlab[0], next(iter(view.line.python), None), variables):
                in_view = difference.topic not in self.explained or difference.trap
                (view.open_notes if in_view else view.folded_notes).append(difference)
                if remember:
                    self.explained.add(difference.topic)


def _short_hashes(result: Result) -> dict[Path, str]:
    """Paths start at the folder that all the files share."""
    hashes = file_hashes(result)
    shared = os.path.commonpath([file.absolute().parent for file in hashes]) if hashes else ""
    return {file.absolute().relative_to(shared): digest for file, digest in hashes.items()}


def _remarks(result: Result) -> _Remarks:
    found: _Remarks = {}
    for remark in result.allowances + result.uncompared:
        found.setdefault((remark.variable, remark.location), []).append(remark.reason)
    return found


def _values(name: str, sample: Sample) -> list[Comparison]:
    if sample.reference is None and sample.port is None:
        return []
    return comparisons(name, sample.reference, sample.port, error=sample.error, agrees=sample.agrees)


def _status(line: Line, listing: Listing, result: Result) -> str:
    """The worst of the line's rows, or "error" where the run stopped."""
    stop = result.failure and result.failure.location
    if stop and (_holds(line.matlab, listing.matlab_file, stop) or _holds(line.python, listing.python_file, stop)):
        return "error"
    return min((row.status for row in line.rows), key=_WORST_FIRST.index, default="")


def _holds(statements: list[Statement], file: Path | None, location: Location) -> bool:
    return location.file == file and any(each.line <= location.line <= each.last_line for each in statements)


def _variables(listing: Listing) -> set[str]:
    statements = [statement for line in listing.lines for statement in line.matlab]
    parameters = {term.label for each in statements if each.kind == "function" for term in each.value.parts}
    return parameters | {name for each in statements if each.kind != "function" for name in each.names}
