"""The rows of the page: each line's status, values and notes, and which lines there is room for."""

from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from pyport.parity.result import Divergence, Location, Result, Row, Sample
from pyport.report.alignment.listing import Line, Listing
from pyport.report.alignment.statement import Statement, variables_of
from pyport.report.side_by_side.differences import Difference, differences
from pyport.report.side_by_side.figures import Pictures
from pyport.report.side_by_side.values import Comparison, comparisons

MOST_LINES = 2000
MOST_ITERATIONS = 12
LINES_ROUND_A_FAULT = 5
BYTES_FOR_VALUES = 2_000_000
_WORST_FIRST = ("diverged", "inconclusive", "match", "not compared")
_Remarks = dict[tuple[str, Location | None], list[str]]
Files = tuple[Path | None, Path | None]


@dataclass
class Step:
    """One variable of a line. `values` are those of `shown`, its first wrong execution or else its worst."""

    row: Row
    samples: list[Sample]
    shown: Sample | None
    values: list[Comparison]
    elsewhere: bool
    remarks: list[str]
    causes: list[Divergence]


@dataclass
class LineView:
    line: Line
    anchor: str
    status: str
    steps: list[Step] = field(default_factory=list)
    open_notes: list[Difference] = field(default_factory=list)
    folded_notes: list[Difference] = field(default_factory=list)
    pictures: list[Pictures] = field(default_factory=list)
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
class Rows:
    """Lays out the listings of one page, remembering where each is shown, which notes were given, and the room used."""

    anchors: dict[Files, str]
    explained: set[Difference] = field(default_factory=set)
    bytes_of_values: int = 0

    def listing(self, listing: Listing, anchor: str, result: Result) -> ListingView:
        statuses = [_status(line, listing, result) for line in listing.lines]
        faults = [n for n, status in enumerate(statuses) if status in ("diverged", "inconclusive", "error")]
        is_own = listing.matlab_file == result.reference.file or listing.python_file == result.port.file
        shown_at = self.anchors.setdefault((listing.matlab_file, listing.python_file), anchor)
        if not (is_own or faults) and shown_at != anchor:
            return ListingView(listing, anchor, [], folded=True, shown_at=shown_at)
        near_faults = (n + offset for n in faults for offset in range(-LINES_ROUND_A_FAULT, LINES_ROUND_A_FAULT + 1))
        kept = sorted({*range(MOST_LINES), *near_faults}.intersection(range(len(statuses))))
        variables = variables_of([statement for line in listing.lines for statement in line.matlab])
        folded = not (is_own or faults)
        remarks = _remarks(result)
        explained = {each for each in self.explained if not each.trap}
        lines = []
        for before, n in zip([-1, *kept], kept, strict=False):
            view = LineView(listing.lines[n], f"{anchor}-{n + 1}", statuses[n], skipped_before=n - before - 1)
            view.steps = [self.step(row, view.line, listing, result, remarks) for row in view.line.rows]
            _explain(view, variables, explained)
            lines.append(view)
        if not folded:
            self.explained |= explained
        return ListingView(listing, anchor, lines, folded, skipped_after=len(statuses) - 1 - kept[-1])

    def step(self, row: Row, line: Line, listing: Listing, result: Result, remarks: _Remarks) -> Step:
        worst = max(row.samples, key=lambda sample: sample.error, default=None)
        shown = next((sample for sample in row.samples if not sample.agrees), worst)
        values = []
        if shown and self.bytes_of_values < BYTES_FOR_VALUES * (1 if row.status == "match" else 2):
            values = comparisons(row.variable, shown.reference, shown.port, error=shown.error, agrees=shown.agrees)
            self.bytes_of_values += sum(each.size for each in values)
        elsewhere = row.python is not None and not _holds(line.python, listing.python_file, row.python)
        mistakes = result.divergences if row.status == "diverged" else []
        causes = [each for each in mistakes if each.matlab == row.matlab and row.variable in (each.variable, each.path)]
        reasons = dict.fromkeys(row.allowances + remarks.get((row.variable, row.matlab), []))
        return Step(row, row.samples[:MOST_ITERATIONS], shown, values, elsewhere, list(reasons), causes)


def _explain(view: LineView, variables: frozenset[str], explained: set[Difference]) -> None:
    """A note is in view where the page first needs it, and after that inside the row. Each file repeats its traps."""
    if view.line.matlab and view.line.python and not view.line.exempt:
        for difference in differences(view.line.matlab[0], view.line.python[0], variables):
            in_view = difference not in explained or (difference.trap and view.status == "diverged")
            (view.open_notes if in_view else view.folded_notes).append(difference)
            explained.add(difference)


def _remarks(result: Result) -> _Remarks:
    found: _Remarks = {}
    for remark in result.allowances + result.uncompared:
        found.setdefault((remark.variable, remark.location), []).append(remark.reason)
    return found


def _status(line: Line, listing: Listing, result: Result) -> str:
    """The worst of the line's rows, or "error" where the run stopped."""
    stop = result.failure and result.failure.location
    if stop and (_holds(line.matlab, listing.matlab_file, stop) or _holds(line.python, listing.python_file, stop)):
        return "error"
    return min((row.status for row in line.rows), key=_WORST_FIRST.index, default="")


def _holds(statements: list[Statement], file: Path | None, location: Location) -> bool:
    return location.file == file and any(each.line <= location.line <= each.last_line for each in statements)


def line_above(drawn: Pictures, views: list[ListingView]) -> LineView | None:
    """The line that finishes a figure: its last series, or the styling just after. A folded helper would hide it."""
    for view in (view for view in views if not view.folded):
        for here, following in zip_longest(view.lines, view.lines[1:]):
            if drawn.location and _holds(here.line.matlab, view.listing.matlab_file, drawn.location):
                styles = following and following.line.matlab and following.line.matlab[0].kind == "style"
                return following if styles and not following.line.opens_figure else here
    return None
