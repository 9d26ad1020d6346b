"""Compare what the two sides print. The wording may differ; the numbers, and the words that a run chooses, may not.

Each number that the reference prints must be among the port's, to the digits shown, and under the same label if the
port uses that label. Each of the port's numbers serves once.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import Any

import numpy as np

from pyport.parity.results.compare import Gap
from pyport.parity.results.endings import PortEnding, ReferenceEnding
from pyport.parity.results.numerals import Numeral, are_within, numerals_in, words_in
from pyport.parity.results.outcome import Outcome, Terms
from pyport.parity.source.model import Site
from pyport.parity.trace import Step
from pyport.parity.values import is_numeric, is_sparse, numbers_in, plain, size_of

_FORMAT = re.compile(r"%[-+ #0-9.*]*[a-zA-Z]|\{[^{}]*\}|\\[nt]")
_ROUNDS = re.compile(
    r"%[-+ #0-9]*(\.\d+)?[feEgG]|:[-+ <>^#0-9,]*(\.\d+)?[feEgG%]\}|:[-+ <>^0-9,]*\.\d+\}|round\(|precision"
)
_ROUNDS_TO_WHOLE = re.compile(r"\.0[f%]|round\(")

_BEYOND_DIGITS = 1e-10
"""Numbers printed in full may differ by this share, which is past what anybody reads."""

_LIBRARY_DIGITS = 5e-7
"""pandas shows 6 decimals and NumPy 8, and both drop zeros at the end: `2.5` there does not stand for 2.54."""

_COARSE = 0.02
"""A number whose last digit leaves this share of it open shows too little, unless the reference shows no more."""

_LONGEST = 100_000


@dataclass(eq=False)
class _Run:
    """Numbers that belong together and in order: one number under its label, or a whole array.

    `slack` is half a unit of each one's last digit. `other_order` has a matrix column by column.
    """

    label: str
    values: np.ndarray
    slack: np.ndarray
    other_order: np.ndarray | None = None


@dataclass(eq=False)
class _Line:
    """One execution of a statement that prints."""

    site: Site
    text: str
    runs: list[_Run] = field(default_factory=list)
    step: Step | None = None


def _wording(site: Site) -> str:
    return _FORMAT.sub(" ", " ".join(site.strings))


@lru_cache(maxsize=256)
def _stated(strings: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each.text.lstrip("+-") for each in numerals_in(_FORMAT.sub(" ", " ".join(strings))))


def _computed(numerals: list[Numeral], site: Site) -> list[Numeral]:
    """Without the numbers that stand in the statement's own wording."""
    if not (stated := _stated(site.strings)):
        return numerals
    literal = Counter(stated)
    kept = []
    for each in numerals:
        literal[each.text.lstrip("+-")] -= 1
        kept += [each] * (literal[each.text.lstrip("+-")] < 0)
    return kept


def _slack(numeral: Numeral, site: Site, is_rounded: bool) -> float:
    if numeral.is_whole and not _ROUNDS_TO_WHOLE.search(site.text):
        # %g shows 1234567.4 as 1.23457e+06, and 123456.7 as 123457.
        return numeral.unit / 2 * (is_rounded and numeral.digits > 4 and "%d" not in site.text)
    if is_rounded and not re.search(r"[%:][\d.]*g|num2str", site.text):
        return numeral.unit / 2
    # These formats drop zeros at the end, so a short number is not a coarse one.
    digits = (
        max(numeral.digits, int(asked[1]) if (asked := re.search(r"\.(\d+)g", site.text)) else 4) if is_rounded else 0
    )
    return min(
        numeral.unit / 2,
        5 * 10.0**-digits * abs(numeral.value) if is_rounded else _LIBRARY_DIGITS * max(abs(numeral.value), 1),
    )


def _runs_in(text: str, site: Site, is_rounded: bool) -> list[_Run]:
    numerals = _computed(numerals_in(text, has_thousands=":," in site.text), site)
    runs: list[list[Numeral]] = []
    for each in numerals:
        runs.append([each]) if each.label or not runs else runs[-1].append(each)
    return [
        _Run(
            run[0].label,
            np.array([each.value for each in run]),
            np.array([_slack(each, site, is_rounded) for each in run]),
        )
        for run in runs
    ]


def _shown_runs(value: Any, site: Site) -> Iterator[_Run]:
    if isinstance(value, str):
        yield from _runs_in(value, site, True)
    elif isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _shown_runs(item, site)
    elif (is_numeric(value) or is_sparse(value)) and 0 < value.size <= _LONGEST:
        numbers = numbers_in(value) * 1.0
        numbers = np.column_stack([numbers.real, numbers.imag]).ravel() if numbers.dtype.kind == "c" else numbers
        yield _Run("", numbers, np.zeros(numbers.size))


def _reference_line(step: Step) -> _Line:
    values = [plain(each) for each in step.value]
    if not step.text:
        text = " ".join(each for each in values if isinstance(each, str))
        return _Line(step.site, text, [run for each in values for run in _shown_runs(each, step.site)], step)
    line = _Line(step.site, step.text, _runs_in(step.text, step.site, True), step)
    matrices = [each for each in values if is_numeric(each) and np.squeeze(each).ndim == 2]
    if len(line.runs) == len(matrices) == 1 and matrices[0].size == line.runs[0].values.size:
        # fprintf goes through a matrix column by column, which a port may or may not keep.
        line.runs[0].other_order = line.runs[0].values.reshape(matrices[0].shape, order="F").ravel()
    return line


def _reference_lines(reference: ReferenceEnding) -> list[_Line]:
    lines = [_reference_line(step) for step in reference.trace.printed]
    for line, again in zip(lines, _reference_lines(reference.again) if reference.again else (), strict=False):
        for run, other in zip(line.runs, again.runs, strict=False):
            is_same_length = run.values.size == other.values.size
            run.slack = np.where(run.values != other.values if is_same_length else True, np.inf, run.slack)
        line.text = line.text if words_in(line.text) == words_in(again.text) else ""
    return lines


class _Pool:
    """The port's numbers in the order printed, and which of them have served."""

    def __init__(self, port: PortEnding, rtol: float) -> None:
        self.rtol = rtol
        self.lines = [
            _Line(
                site := port.site_at(each.place), each.text, _runs_in(each.text, site, bool(_ROUNDS.search(site.text)))
            )
            for each in port.record.printed
        ]
        self.own = [line for line, each in zip(self.lines, port.record.printed, strict=True) if each.is_own]
        runs = [(at, run) for at, line in enumerate(self.lines) for run in line.runs]
        self.values = np.concatenate([np.zeros(0), *(run.values for _, run in runs)])
        self.slack = np.concatenate([np.zeros(0), *(run.slack for _, run in runs)])
        self.line_of = np.repeat([at for at, _ in runs], [run.values.size for _, run in runs]).astype(int)
        self.labels = np.array([run.label for _, run in runs for _ in run.values], object)
        self.is_free = np.ones(self.values.size, bool)
        self.next = 0

    def take(self, run: _Run, wrong_labels: set[str]) -> int | None:
        """Use up numbers for a run, and give the position of the last. They follow each other, but for row numbers."""
        for values in (run.values, run.other_order):
            if values is not None and (places := self._find(values, run, wrong_labels)) is not None:
                self.is_free[places] = False
                self.next = int(places[-1]) + 1
                return self.next - 1
        return None

    def _find(self, values: np.ndarray, run: _Run, wrong_labels: set[str]) -> np.ndarray | None:
        if self._are_at(places := np.arange(self.next, self.next + values.size), values, run, wrong_labels):
            return places
        starts = np.flatnonzero(self.is_free & are_within(values[0], self.values, run.slack[0] + self.slack, self.rtol))
        for start in np.roll(starts, -np.searchsorted(starts, self.next))[:64]:
            for places in self._layouts(start, values, run):
                if self._are_at(places, values, run, wrong_labels):
                    return places
        return None

    def _layouts(self, start: int, values: np.ndarray, run: _Run) -> Iterator[np.ndarray]:
        yield np.arange(start, start + values.size)
        # A table has row numbers between its values, and a loop may print other things on each line.
        site, places = self.lines[self.line_of[start]].site, [start]
        for at in range(start + 1, min(self.values.size, start + 20 * values.size)):
            k = len(places)
            if k == values.size:
                break
            is_next = self.lines[self.line_of[at]].site is site and self.is_free[at]
            places += [at] * bool(
                is_next and are_within(values[k], self.values[at], run.slack[k] + self.slack[at], self.rtol)
            )
        if len(places) == values.size:
            yield np.array(places)

    def _are_at(self, places: np.ndarray, values: np.ndarray, run: _Run, wrong_labels: set[str]) -> bool:
        if places[-1] >= self.values.size or not self.is_free[places].all():
            return False
        label = self.labels[places[0]]
        words = set(label.split())
        is_reworded = not words & set(run.label.split()) and any(words >= set(each.split()) for each in wrong_labels)
        is_elsewhere = label != run.label and (label in wrong_labels or is_reworded)
        return not is_elsewhere and bool(
            are_within(values, self.values[places], run.slack + self.slack[places], self.rtol).all()
        )

    def spare(self) -> dict[Site, list[int]]:
        """The positions of the numbers that the port itself printed and that stand for nothing, by statement."""
        found: dict[Site, list[int]] = defaultdict(list)
        own = set(self.own)
        for at in np.flatnonzero(self.is_free):
            if (line := self.lines[self.line_of[at]]) in own:
                found[line.site].append(int(at))
        return found


class Prints:
    def __init__(self, reference: ReferenceEnding, port: PortEnding, terms: Terms) -> None:
        self.reference, self.port, self.terms = reference, port, terms
        self.lines = _reference_lines(reference)
        self.pool = _Pool(port, max(_BEYOND_DIGITS, terms.rtol or 0))
        self.port_words = " ".join(["", *(word for line in self.pool.lines for word in words_in(line.text)), ""])

    def shows(self, value: Any) -> bool:
        """Whether the port printed a value, with enough digits to rule out chance."""
        if isinstance(value, str):
            return len(value) > 3 and any(value in line.text for line in self.pool.lines)
        runs = list(_shown_runs(value, self.port.sites[0]))
        pool = self.pool
        was_free, pool.is_free = pool.is_free, pool.slack <= 1e-3 * np.abs(pool.values) + 1e-6
        is_shown = bool(runs) and all(pool.take(run, set()) is not None for run in runs)
        pool.is_free = was_free
        return is_shown

    def compare(self) -> list[Outcome]:
        labels = {run.label for line in self.lines for run in line.runs} - {""}
        outcomes: dict[Site, Outcome] = {}
        unfound: dict[Site, list[tuple[_Line, _Run]]] = defaultdict(list)
        ends: dict[Site, list[int]] = defaultdict(list)
        coarse: set[Site] = set()
        for line in self.lines:
            site = line.site
            is_ignored = self.terms.ignores(site.variable, *site.reads)
            for run in line.runs if not is_ignored and len(unfound[site]) < 8 else ():
                if np.isinf(run.slack).all():
                    continue
                if (at := self.pool.take(run, labels if run.label else set())) is None:
                    unfound[site].append((line, run))
                    continue
                if max(_COARSE * abs(run.values[-1]), 5 * run.slack[-1]) < self.pool.slack[at] and run.values[-1]:
                    coarse.add(site)
                if site not in outcomes or outcomes[site].step is not line.step:
                    ends[site].append(at)
                    count = outcomes[site].executions + 1 if site in outcomes else 1
                    shown = self.pool.values[at + 1 - run.values.size : at + 1]
                    gap = Gap("", 0.0, run.values, shown if run.values.size == 1 else run.values)
                    outcomes[site] = Outcome(
                        "print",
                        site.variable,
                        "agrees",
                        site,
                        self.pool.lines[self.pool.line_of[at]].site,
                        gap,
                        step=line.step,
                        executions=count,
                    )
        spare = self.pool.spare()
        for site, missed in unfound.items():
            if missed:
                outcomes[site] = self._unfound(
                    missed, spare, outcomes.get(site), {each.port_site for each in outcomes.values()}
                )
        for site, outcome in outcomes.items():
            if outcome.status == "agrees" and (reason := self._other_output(site, outcome, spare, ends[site])):
                outcome.status, outcome.reason = "differs", reason
            elif outcome.status == "agrees" and site in coarse:
                outcome.status, outcome.reason = "missing", "The port prints too few digits to tell."
        for outcome in (*self._words(outcomes), *self._messages()):
            assert outcome.site
            outcomes[outcome.site] = outcome
        return list(outcomes.values())

    def _other_output(self, site: Site, outcome: Outcome, spare: dict[Site, list[int]], ends: list[int]) -> str:
        """How the port's output differs, though it has every number. `ends` are where each pass was found."""
        pool, partner, after = self.pool, outcome.port_site, ends[-1] + 1
        if self._has_more_lines(site, outcome, spare):
            return "The port prints this more often than the reference."
        if ends != sorted(ends) and all(pool.lines[pool.line_of[at]].site is partner for at in ends):
            return "The port prints this in another order."
        is_array = outcome.gap is not None and size_of(outcome.gap.reference) > 1
        if is_array and partner and len(partner.reads) == 1 and after in spare.get(partner, ()):
            is_same_run = (
                pool.line_of[after] == pool.line_of[after - 1] and len(pool.lines[pool.line_of[after]].runs) == 1
            )
            return "The port prints more elements than the reference." * bool(is_same_run)
        return ""

    def _messages(self) -> Iterator[Outcome]:
        """Where both sides have a message without numbers in the same words, they say the same in the same order."""

        def wordings(sites: Sequence[Site]) -> dict[Site, str]:
            return {each: " ".join(words_in(_wording(each))) for each in sites if "print" in (each.kind, each.variable)}

        theirs, ours = wordings(self.reference.trace.sites), wordings(self.port.sites)
        # Only a message that is chosen, by a branch or through %s, is a result.
        chosen = {
            words
            for site, words in theirs.items()
            if (site.guards or site.reads) and not self.terms.ignores(site.variable, *site.reads)
        }
        with_numbers = {theirs.get(line.site) for line in self.lines if line.runs or not line.text}
        with_numbers |= {ours.get(line.site) for line in self.pool.lines if line.runs}
        shared = chosen & set(ours.values()) - with_numbers - {""}
        said = [line for line in self.lines if theirs.get(line.site) in shared]
        own = [line for line in self.pool.lines if ours.get(line.site) in shared]
        for one, other in zip_longest(said, own):
            if one is None or other is None or words_in(one.text) != words_in(other.text):
                one = one or _Line(next(site for site in theirs if theirs[site] == ours[other.site]), "")
                yield _word_outcome(
                    one, other or _Line(next(site for site in ours if ours[site] == theirs[one.site]), "")
                )
                return

    def _has_more_lines(self, site: Site, outcome: Outcome, spare: dict[Site, list[int]]) -> bool:
        partner = outcome.port_site
        if (
            partner not in spare
            or not (words_in(_wording(site)) or (site.loops and partner.loops))
            or words_in(_wording(site)) != words_in(_wording(partner))
        ):
            return False
        lines = {self.pool.line_of[at] for at in spare[partner]}
        return any(self.pool.is_free[self.pool.line_of == line].all() for line in list(lines)[:8])

    def _unfound(
        self,
        missed: list[tuple[_Line, _Run]],
        spare: dict[Site, list[int]],
        partly: Outcome | None,
        taken: set[Site | None],
    ) -> Outcome:
        """A print that the port makes with other numbers differs; one that it does not make is missing."""
        line, run = missed[0]
        site, words = line.site, set(words_in(_wording(line.site)))
        count = sum(each.values.size for each in line.runs)
        is_computed = bool(site.reads)

        def likeness(rival: Site) -> float:
            first = self.pool.lines[self.pool.line_of[spare[rival][0]]]
            as_many = sum(each.values.size for each in first.runs) == count and rival not in taken
            shares = len(words & set(words_in(first.text))) / max(len(words), 1) * (rival not in taken)
            same_subject = (
                bool({self.terms.port_path(each) for each in site.reads} & rival.reads) and rival not in taken
            )
            return 2 * bool(partly and partly.port_site is rival) + shares + is_computed * (as_many + same_subject) / 2

        rival = max(spare, key=likeness, default=None)
        outcome = Outcome("print", site.variable, "missing", site, partly.port_site if partly else None, step=line.step)
        outcome.gap = Gap("shape", np.inf, run.values, np.zeros(0))
        if spare and not partly and (instead := self._under_the_same_heading(line)):
            shown = np.flatnonzero(self.pool.line_of == self.pool.lines.index(instead))
            gap = _gap(run, self.pool.values[shown], self.pool.slack[shown])
            outcome.status, outcome.port_site, outcome.gap = "differs", instead.site, gap
        elif rival and likeness(rival) >= 0.5:
            places = [at for at in spare.pop(rival) if self.pool.labels[at] == run.label or not run.label] or spare.get(
                rival, []
            )
            places = places or list(
                np.flatnonzero(self.pool.is_free & [self.pool.lines[each].site is rival for each in self.pool.line_of])
            )
            outcome.status, outcome.port_site, outcome.gap = (
                "differs",
                rival,
                _gap(run, self.pool.values[places], self.pool.slack[places]),
            )
        elif partly and site.loops and sum(each.site is site for each in self.lines) > partly.executions:
            outcome.status, outcome.reason = "differs", "The port prints this less often than the reference."
        return outcome

    def _under_the_same_heading(self, line: _Line) -> _Line | None:
        """The port's numbers below the words that stand above the reference's, if it prints those words once."""
        heading = next((above for above, each in pairwise(self.lines) if each is line), None)
        words = words_in(heading.text) if heading and not heading.runs else []
        if not words:
            return None
        below = [each for above, each in pairwise(self.pool.own) if not above.runs and words_in(above.text) == words]
        if len(below) != 1 or not below[0].runs:
            return None
        # Numbers with a label of their own may be another print, unless the port is to be line-faithful.
        return below[0] if self.terms.strict or not below[0].runs[0].label else None

    def _words(self, numbers: dict[Site, Outcome]) -> Iterator[Outcome]:
        """Words are a result where the run chose them: through %s, or by the branch that it took."""
        ran = {line.site for line in self.lines}
        said = " ".join(["", *(word for line in self.lines for word in words_in(line.text)), ""])
        for site in (each for each in self.reference.trace.sites if each.kind == "print" and each not in ran):
            phrase = f" {' '.join(words_in(_wording(site)))} "
            rival = next((line for line in self.pool.own if phrase in f" {' '.join(words_in(line.text))} "), None)
            if (
                site.guards
                and phrase.strip()
                and phrase not in said
                and rival
                and not self.terms.ignores(site.variable)
            ):
                sibling = next((line for line in self.lines if -site.guards[-1] in line.site.guards), None)
                yield _word_outcome(sibling or _Line(site, ""), rival)
        for line in {line.site: line for line in reversed(self.lines) if self._unsaid(line)}.values():
            if (
                (rival := self._other_words(line, numbers, said))
                and not self.terms.ignores(line.site.variable, *line.site.reads)
                and (line.site not in numbers or not numbers[line.site].fails)
            ):
                yield _word_outcome(line, rival)

    def _unsaid(self, line: _Line) -> bool:
        """Whether a line has chosen words that the port does not print."""
        fixed = Counter(words_in(_wording(line.site))) if line.site.reads else Counter[str]()
        chosen = [word for word in words_in(line.text) if word not in fixed and word not in ("e", "i", "nan", "inf")]
        is_choice = bool(line.site.reads or (line.site.guards and not line.runs))
        return is_choice and any(f" {word} " not in self.port_words for word in chosen)

    def _other_words(self, line: _Line, numbers: dict[Site, Outcome], said: str) -> _Line | None:
        """A line of the port's that stands in the same place and has chosen words of its own."""
        partner = numbers[line.site].port_site if line.site in numbers else None
        for each in self.pool.own:
            literal = words_in(
                " ".join(
                    node.text
                    for node in each.site.expression.walk()
                    if node.kind == "text" and not _is_choosing(each.site)
                )
            )
            chosen = [
                word for word in words_in(each.text) if (each.site.guards and not each.runs) or word not in literal
            ]
            is_in_place = each.site is partner if partner else not each.runs and not line.runs
            if is_in_place and any(f" {word} " not in said and word not in _NOT_WORDS for word in chosen):
                return each
        return None


_NOT_WORDS = ("e", "j", "nan", "inf", "np", "float", "int", "array", "true", "false")


def _is_choosing(site: Site) -> bool:
    return bool(re.search(r"\bif\b.*\belse\b", site.text, re.DOTALL))


def _word_outcome(line: _Line, rival: _Line) -> Outcome:
    gap = Gap("value", np.inf, line.text.strip(), rival.text.strip())
    return Outcome("print", line.site.variable, "differs", line.site, rival.site, gap, step=line.step)


def _gap(run: _Run, printed: np.ndarray, slack: np.ndarray) -> Gap:
    if printed.size < run.values.size:
        return Gap("shape", np.inf, run.values, printed)
    printed, slack = printed[: run.values.size], slack[: run.values.size] + run.slack
    expected = np.where(np.isinf(slack), printed, run.values)
    with np.errstate(all="ignore"):
        scale = np.abs(expected).max() or 1.0
        error = float(np.nan_to_num(np.abs(expected - printed).max() / scale, nan=np.inf, posinf=np.inf))
    return Gap("value", error, expected, printed, float(slack[np.isfinite(slack)].max(initial=0) / scale))
