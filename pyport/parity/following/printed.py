"""Compare the numbers that the two sides print, to the digits that they show. The words around them may differ."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from pyport.parity.compare import AT_ONCE, Gap
from pyport.parity.following.findings import Finding, Ledger
from pyport.parity.following.offline import earlier_cause
from pyport.parity.pairing.functions import Pairing
from pyport.parity.pairing.likeness import in_order, share
from pyport.parity.python.observer import Output
from pyport.parity.trace import Site, Step
from pyport.parity.values import is_numeric, plain

_NUMBER = re.compile(
    r"(?<![A-Za-z_\d.])(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|(?i:-?\b(?:nan|inf|true|false)\b))"
)
_IMAGINARY = re.compile(r"(?<=[\d.]) *([-+]) *([\d.]+(?:e[-+]?\d+)?)[ij]\b")
_FORMAT = re.compile(r"%[-+ #0-9.*]*[a-zA-Z]|\{[^{}]*\}|\\[nt]")
_PAIR_FROM = 0.3
_LONGEST = 100_000


@dataclass(slots=True)
class _Numbers:
    """The numbers of one print, each with half a unit of its last digit. `by_rows` has matrices in the other order."""

    values: list[float]
    slack: list[float]
    by_rows: list[float] = field(default_factory=list)


def _literal_text(site: Site) -> str:
    return _FORMAT.sub(" ", " ".join(site.strings))


def words_of(site: Site) -> list[str]:
    return re.findall(r"[^\W\d_]+", _literal_text(site).lower())


def _parsed(text: str, site: Site) -> _Numbers:
    """The numbers in a text, less those that stand in the statement's own wording."""
    literal = Counter(_NUMBER.findall(_literal_text(site)))
    rounds_to_whole = re.search(r"\.0f|round\(|%\d*d", site.text)
    numbers = _Numbers([], [])
    for token in _NUMBER.findall(_IMAGINARY.sub(r" \1\2", text)):
        if literal[token]:
            literal[token] -= 1
            continue
        value = float({"true": "1", "false": "0"}.get(token.lower(), token))
        digits, _, exponent = token.lower().partition("e")
        slack = 0.5 * 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2])) if token[-1] in "0123456789." else 0
        is_whole = "." not in token and not exponent
        numbers.values.append(value)
        # NumPy trims zeros from an array's numbers: "1." stands for all eight places.
        slack = min(slack, 0.5e-8 * max(1, abs(value))) if token.endswith(".") else slack
        numbers.slack.append(slack if not is_whole or rounds_to_whole else min(slack, 5e-5 * abs(value)))
    return numbers


def _of_reference(step: Step, left_out: set[int]) -> _Numbers:
    numbers = _Numbers([], [])
    for position, value in enumerate(step.value):
        if position in left_out:
            continue
        if type(value) is float:
            part = _Numbers([value], [0.0])
        elif isinstance(value, str):
            is_format = position == 0 and step.site.variable in ("fprintf", "printf")
            part = _parsed(_FORMAT.sub(" ", value) if is_format else value, step.site)
        elif is_numeric(array := plain(value)) and array.size <= _LONGEST:
            array = np.stack([array.real.ravel(), array.imag.ravel()]).T.ravel() if array.dtype.kind == "c" else array
            part = _Numbers((array * 1.0).ravel(order="F").tolist(), [0.0] * array.size, (array * 1.0).ravel().tolist())
        else:
            continue
        numbers.values += part.values
        numbers.slack += part.slack
        numbers.by_rows += part.by_rows or part.values
    return numbers


def _precision(numbers: _Numbers) -> float:
    largest = max((abs(value) for value in numbers.values if np.isfinite(value)), default=0)
    return max(min(filter(None, numbers.slack), default=0) / largest if largest else 0, AT_ONCE)


def _agree(theirs: Any, their_slack: Any, ours: Any, our_slack: Any, rtol: float) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        close = np.abs(theirs - ours) <= (their_slack + our_slack) * (1 + 1e-9) + rtol * np.abs(theirs)
    return (close & np.isfinite(theirs)) | (theirs == ours) | (np.isnan(theirs) & np.isnan(ours))


class _Pool:
    """Printed numbers in which to look one up."""

    def __init__(self, lines: list[_Numbers], rtol: float) -> None:
        values = np.array([value for line in lines for value in line.values])
        order = np.argsort(values)
        self.values, self.slack = values[order], np.array([each for line in lines for each in line.slack])[order]
        self.rtol = rtol

    def has(self, numbers: _Numbers) -> np.ndarray:
        values, slack = np.array(numbers.values)[:, None], np.array(numbers.slack)[:, None]
        if not self.values.size:
            return np.zeros(len(values), bool)
        nearest = np.clip(np.searchsorted(self.values, values) + np.arange(-3, 3), 0, self.values.size - 1)
        return np.asarray(_agree(values, slack, self.values[nearest], self.slack[nearest], self.rtol).any(axis=1))


class Printed:
    def __init__(self, pairing: Pairing, outputs: list[Output], ledger: Ledger, rtol: float | None) -> None:
        self.pairing, self.ledger, self.rtol = pairing, ledger, max(AT_ONCE, rtol or 0)
        self.theirs: dict[Site, list[tuple[Step, _Numbers]]] = defaultdict(list)
        self.ours: dict[Site, list[_Numbers]] = defaultdict(list)
        for step in pairing.trace.printed:
            is_ignored = any(map(pairing.is_ignored, (step.site.variable, *step.site.reads)))
            if not is_ignored and (numbers := _of_reference(step, self._timings(step.site))).values:
                self.theirs[step.site].append((step, numbers))
        for output in outputs:
            if (numbers := _parsed(output.values[0], output.site)).values:
                self.ours[output.site].append(numbers)
        self.our_pool = _Pool([line for lines in self.ours.values() for line in lines], self.rtol)

    def _timings(self, site: Site) -> set[int]:
        """The positions of the arguments that hold clock readings."""
        roles = self.pairing.roles
        if site.id not in roles.unrepeatable:
            return set()
        return {at for at, text in enumerate(site.parameters) if roles.readings(site, text)} or set(range(99))

    def shows(self, value: Any) -> bool:
        """Whether the port printed a value, with enough digits to rule out chance."""
        array = plain(value)
        if not is_numeric(array) or array.dtype.kind == "c" or not 0 < array.size <= _LONGEST:
            return False
        return bool(self._telling.has(_Numbers(array.ravel().tolist(), [0.0] * array.size)).all())

    @cached_property
    def _telling(self) -> _Pool:
        exact = [line for lines in self.ours.values() for line in lines]
        telling = [
            _Numbers([number], [slack])
            for line in exact
            for number, slack in zip(line.values, line.slack, strict=True)
            if slack <= 1e-3 * abs(number)
        ]
        return _Pool(telling, self.rtol)

    def compare(self) -> None:
        partners = self._pair()
        for site, lines in self.theirs.items():
            self._compare(site, lines, partners.get(site))

    def _pair(self) -> dict[Site, Site]:
        same_count = len(self.theirs) == len(self.ours)

        def score(theirs: Site, ours: Site) -> float:
            likeness = share(set(words_of(theirs)), set(words_of(ours))) + share(theirs.reads, self.pairing.reads(ours))
            return likeness if likeness > _PAIR_FROM else 0.01 * same_count

        return dict(in_order(list(self.theirs), list(self.ours), score))

    def _is_twin(self, site: Site, partner: Site) -> bool:
        """Whether two statements say the same thing as often, so that their numbers must agree one by one."""
        theirs, ours = (
            [len(numbers.values) for _, numbers in self.theirs[site]],
            [len(each.values) for each in self.ours[partner]],
        )
        same_subject = bool(site.reads) and site.reads == self.pairing.reads(partner)
        is_one_array = same_subject and not any(len(step.value) > 1 for step, _ in self.theirs[site][:1])
        return theirs == ours and (is_one_array or (bool(words_of(site)) and words_of(site) == words_of(partner)))

    def _compare(self, site: Site, lines: list[tuple[Step, _Numbers]], partner: Site | None) -> None:
        ours = self.ours[partner] if partner else []
        is_twin = partner is not None and self._is_twin(site, partner)
        their_pool, timings = None, len(self._timings(site))
        for at, (step, numbers) in enumerate(lines):
            line = ours[at] if at < len(ours) else None
            theirs, found = np.array(numbers.values), np.zeros(len(numbers.values), bool)
            if line and len(line.values) == len(theirs):
                arrays = np.array(numbers.slack), np.array(line.values), np.array(line.slack)
                orders = [(each, _agree(each, *arrays, self.rtol)) for each in self._orders(step, numbers)]
                theirs, found = max(orders, key=lambda each: each[1].sum())
            is_in_place = found.all()
            if not is_in_place and not is_twin:
                theirs, found = np.array(numbers.values), self.our_pool.has(numbers)
            if found.all() and (port_site := partner or next(iter(self.ours), None)):
                shown = np.array(line.values) if line and is_in_place else theirs
                self.ledger.count(
                    step, site.variable, port_site, Gap("", 0.0, theirs, shown, _precision(line or numbers))
                )
            elif partner and line:
                their_pool = their_pool or _Pool(self._known_numbers(), self.rtol)
                wrong = np.array(line.values)[~found if is_twin else ~their_pool.has(line)]
                # With a statement for each of the reference's, the port meant to print these numbers here.
                if not wrong.size and not found.any() and len(self.theirs) == len(self.ours):
                    wrong = np.array(line.values)
                if wrong.size > timings and self._differs(step, partner, theirs[~found], wrong):
                    return

    def _orders(self, step: Step, numbers: _Numbers) -> list[np.ndarray]:
        """disp shows a matrix by rows, as NumPy does. fprintf goes by columns, which a port may or may not keep."""
        is_turned = any(name in step.site.reads for _, name in self.ledger.plan.transposed)
        either = step.site.variable in ("fprintf", "printf") or is_turned
        return [np.array(each) for each in (numbers.by_rows, numbers.values)[: 1 + either]]

    def _known_numbers(self) -> list[_Numbers]:
        """A port that prints more than the reference prints values that the reference has too."""
        scalars = [
            steps[-1].value for steps in self.pairing.trace.root.steps.values() if type(steps[-1].value) is float
        ]
        return [numbers for lines in self.theirs.values() for _, numbers in lines] + [
            _Numbers(scalars, [0.0] * len(scalars))
        ]

    def _differs(self, step: Step, site: Site, expected: np.ndarray, actual: np.ndarray) -> bool:
        """Enter the difference; True once the statement has enough of them."""
        count = min(expected.size, actual.size)
        expected, actual = expected[:count], actual[:count]
        with np.errstate(all="ignore"):
            error = float(
                np.nan_to_num(np.max(np.abs(expected - actual) / np.abs(expected)), nan=np.inf, posinf=np.inf)
            )
        gap = Gap("value", error, expected, actual)
        finding = Finding(
            "value", step.site.variable, step, site, step.time, gap, True, earlier_cause(self.ledger, step)
        )
        self.ledger.add(finding).when = step.time
        self.ledger.wrong_results.add((step.site.id, step.site.variable))
        return self.ledger.count(step, step.site.variable, site, gap).steps > 10_000
