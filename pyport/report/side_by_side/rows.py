"""The rows of the page: each line's status, values and notes, and which lines there is room for."""

from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from pyport.parity.result import Divergence, Location, Result, Row, Sample
from pyport.report import wording
from pyport.report.alignment.listing import Line, Listing
from pyport.report.alignment.statement import Statement, variables_of
from pyport.report.passes import is_lone
from pyport.report.side_by_side.differences import Difference, differences
from pyport.report.side_by_side.figures import Pictures
from pyport.report.side_by_side.values import Values, values_of

MOST_LINES = 2000
MOST_ITERATIONS = 12
LINES_ROUND_A_FAULT = 5
BYTES_FOR_VALUES = 2_000_000
_WORST_FIRST = ("diverged", "inconclusive", "match", "not compared")
_FAULTS = ("diverged", "fix here", "also differs", "inconclusive", "error")
_Remarks = dict[tuple[str, Location | None], list[str]]
Files = tuple[Path | None, Path | None]


@dataclass
class Step:
    """One variable of a line. `values` are those of `shown`, its first wrong execution or else its worst."""

    row: Row
    samples: list[Sample]
    shown: Sample | None
    values: Values | None
    elsewhere: bool
    remarks: list[str]

    @property
    def error(self) -> float:
        return wording.row_error(self.row)


@dataclass
class LineView:
    """`causes` are the mistakes made on this line, and `fixed_here` those of others that an edit of it mends."""

    line: Line
    anchor: str
    status: str
    causes: list[Divergence] = field(default_factory=list)
    fixed_here: list[Divergence] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    open_notes: list[Difference] = field(default_factory=list)
    folded_notes: list[Difference] = field(default_factory=list)
    pictures: list[Pictures] = field(default_factory=list)
    skipped_before: int = 0

    @property
    def label(self) -> str:
        mistakes = self.causes + self.line.port_mistakes
        is_unproved = self.status == "diverged" and mistakes and not any(each.proved for each in mistakes)
        return "first to differ" if is_unproved else self.status

    @property
    def is_given_inputs(self) -> bool:
        return self.status == "match" and any(row.given_reference_inputs for row in self.line.rows)

    @property
    def ported_elsewhere(self) -> list[Divergence]:
        """Its mistakes whose Python statement stands in another row."""
        return [each for each in self.causes if all(each is not other for other in self.line.port_mistakes)]

    @property
    def told_elsewhere(self) -> list[Divergence]:
        """The mistakes of its Python statement, where their MATLAB statement stands in another row."""
        return [each for each in self.line.port_mistakes if all(each is not other for other in self.causes)]

    @property
    def worst(self) -> Step | None:
        return max((step for step in self.steps if step.row.steps), key=lambda step: step.error, default=None)


@dataclass
class ListingView:
    """`shown_at` is the anchor of another place on the page that has this same code."""

    listing: Listing
    anchor: str
    lines: list[LineView]
    folded: bool
    shown_at: str = ""
    skipped_after: int = 0
    never_ran: bool = False


@dataclass
class Rows:
    """Lays out the listings of one page, remembering where each is shown, which notes were given, and the room used."""

    anchors: dict[Files, str]
    explained: set[Difference] = field(default_factory=set)
    bytes_of_values: int = 0

    def listing(self, listing: Listing, anchor: str, result: Result) -> ListingView:
        statuses = [_status(line, listing, result) for line in listing.lines]
        faults = [n for n, status in enumerate(statuses) if status in _FAULTS]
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
            view.causes = view.line.mistakes
            view.fixed_here = _fixed_here(view.line, listing, result)
            # The outcomes of a header are told with its cause. They are no values of the row's variable.
            rows = [] if any(map(wording.outcomes, view.causes)) else view.line.rows
            view.steps = [self.step(row, view.line, listing, remarks) for row in rows]
            _explain(view, variables, explained)
            lines.append(view)
        if not folded:
            self.explained |= explained
        never_ran = bool(listing.matlab_file and result.coverage.ran) and listing.matlab_file not in result.coverage.ran
        skipped = len(statuses) - 1 - kept[-1]
        return ListingView(listing, anchor, lines, folded, skipped_after=skipped, never_ran=never_ran)

    def step(self, row: Row, line: Line, listing: Listing, remarks: _Remarks) -> Step:
        worst = max(row.samples, key=lambda sample: sample.error, default=None)
        shown = next((sample for sample in row.samples if not sample.agrees), worst)
        values = None
        if shown and self.bytes_of_values < BYTES_FOR_VALUES * (1 if row.status == "match" else 2):
            values = values_of(row.variable, shown)
            self.bytes_of_values += values.size
        elsewhere = row.python is not None and not _holds(line.python, listing.python_file, row.python)
        reasons = dict.fromkeys(row.allowances + remarks.get((row.variable, row.matlab), []))
        return Step(row, _listed(row.samples, shown), shown, values, elsewhere, list(reasons))


def _listed(samples: list[Sample], shown: Sample | None) -> list[Sample]:
    """The first few, and always the one shown, the worst, and one that a side did not run."""
    worst = max(samples, key=lambda sample: sample.error, default=None)
    chosen = {id(sample) for sample in (shown, worst, next(filter(is_lone, samples), None))}
    first = sorted(range(len(samples)), key=lambda n: id(samples[n]) not in chosen)[:MOST_ITERATIONS]
    return [samples[n] for n in sorted(first)]


def _explain(view: LineView, variables: frozenset[str], explained: set[Difference]) -> None:
    """A note is in view where the page first needs it, and after that inside the row. Each file repeats its traps."""
    if view.line.matlab and view.line.python and not view.line.exempt:
        for difference in differences(view.line.matlab[0], view.line.python[0], variables):
            in_view = difference not in explained or (difference.trap and view.status == "diverged")
            (view.open_notes if in_view else view.folded_notes).append(difference)
            explained.add(difference)


def _remarks(result: Result) -> _Remarks:
    found: _Remarks = {}
    for remark in result.allowances + result.working + result.uncompared:
        found.setdefault((remark.variable, remark.location), []).append(remark.reason)
    return found


def _status(line: Line, listing: Listing, result: Result) -> str:
    """The worst of the line's rows; "error" where the run stopped, and "not run" where the reference never came."""
    stop = result.failure and result.failure.location
    if stop and shows(line, listing, stop):
        return "error"
    if line.mistakes or line.port_mistakes:
        return "diverged"
    if _fixed_here(line, listing, result):
        return "fix here"
    status = min((row.status for row in line.rows), key=_WORST_FIRST.index, default="")
    if status == "diverged" and result.divergences:
        return "also differs"
    missed = result.coverage.missed.get(listing.matlab_file, ()) if listing.matlab_file else ()
    if status in ("", "not compared") and any(each.line in missed for each in line.matlab):
        return "not run"
    return status


def _fixed_here(line: Line, listing: Listing, result: Result) -> list[Divergence]:
    """A mistake may show on one line and be mended on another, as a missing copy is."""
    own = {id(each) for each in line.mistakes + line.port_mistakes}
    return [
        each
        for each in result.divergences
        if each.fix
        and id(each) not in own
        and each.fix.location.line != each.python.line
        and _holds(line.python, listing.python_file, each.fix.location)
    ]


def shows(line: Line, listing: Listing, location: Location) -> bool:
    return _holds(line.matlab, listing.matlab_file, location) or _holds(line.python, listing.python_file, location)


def _holds(statements: list[Statement], file: Path | None, location: Location) -> bool:
    return location.file == file and any(each.line <= location.line <= each.last_line for each in statements)


def line_above(drawn: Pictures, views: list[ListingView]) -> LineView | None:
    """The line that finishes a figure: its last series, or the styling just after. A folded helper would hide it."""
    for view in (view for view in views if not view.folded):
        for here, following in zip_longest(view.lines, view.lines[1:]):
            drawing = [each for each in here.line.matlab if not each.exempt]  # `figure; plot(x)` is one line
            if drawn.location and _holds(drawing, view.listing.matlab_file, drawn.location):
                styles = following and following.line.matlab and following.line.matlab[0].kind == "style"
                return following if styles and not following.line.opens_figure else here
    return None
