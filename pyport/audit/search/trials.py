"""The inputs tried on one function, what came of each, and the form in which the port takes its arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Literal

import numpy as np

from pyport.audit.inputs.running import cost, is_timeout, oddities
from pyport.audit.result import Example
from pyport.audit.search.adapting import Adapter
from pyport.audit.search.chaos import is_chaotic
from pyport.audit.search.checking import Checker
from pyport.audit.search.likeness import differing, roughly
from pyport.audit.values import Arguments, arrays, digest
from pyport.parity.errors import CannotRun
from pyport.parity.places import leaves
from pyport.parity.result import Failure, Result

Outcome = Literal["agrees", "differs", "unclear", "declined", "outside", "chaotic", "refused"]
SET_ASIDE: dict[Outcome, str] = {
    "refused": "the reference refused",
    "outside": "gave NaN, Inf or complex numbers in the reference, as no example does",
    "chaotic": "leave the reference's own result to its last digits",
    "declined": "the port declined, on purpose or at a zero divisor",
    "unclear": "could not be judged",
}
MOST_ADAPTATIONS = 10
"""To try on one input; and four times as many on one function."""
LEAST_SECONDS = 4.0
"""For an input that nobody gave. Each try that the costliest example counts for adds one, some ten times its need."""


@dataclass(eq=False)
class Trial:
    example: Example
    adapter: Adapter
    result: Result
    outcome: Outcome
    timed_out: bool = False
    is_located: bool = False

    @property
    def is_judged(self) -> bool:
        return self.outcome in ("agrees", "differs")

    @property
    def is_idle(self) -> bool:
        """Whether a guess agrees only in that neither side made anything of it."""
        outputs = [leaf for _, leaf in leaves(self.result.reference.outputs)]
        is_nothing = all(isinstance(each, np.ndarray) and np.isnan(each).all() for each in outputs)
        return self.outcome == "agrees" and not self.example.vouched and bool(outputs) and is_nothing

    @property
    def port_raised(self) -> bool:
        return self.result.failure is not None and self.result.failure.side == "port"

    @cached_property
    def lines(self) -> frozenset[tuple[str, int]]:
        """By the file's name, since a recording's sources may have moved."""
        return frozenset((file.name, line) for file, lines in self.result.coverage.ran.items() for line in lines)

    @cached_property
    def branches(self) -> frozenset[tuple[object, ...]]:
        outcomes = self.result.coverage.outcomes
        return self.lines | {(file.name, line, way) for (file, line), ways in outcomes.items() for way in ways}

    @property
    def symptoms(self) -> frozenset[str]:
        """What is wrong, as far as a check tells that does not look for the line."""
        if failure := self.result.failure:
            return frozenset({f"stops at {failure.location}"})
        return frozenset(each.variable for each in self.result.divergences)


class Trials:
    """`usual` are the oddities that the examples' own results have. `limit` is the timeout for other inputs."""

    def __init__(self, checker: Checker, adapter: Adapter) -> None:
        self.checker, self.adapter = checker, adapter
        self.timeout = self.limit = checker.pair.settings.timeout
        self.usual: frozenset[str] | None = None
        self.by_input: dict[str, Trial] = {}
        self.timeouts = 0
        self._adaptations_left = 4 * MOST_ADAPTATIONS

    def having(self, *outcomes: Outcome) -> list[Trial]:
        return [trial for trial in self.by_input.values() if trial.outcome in outcomes]

    def end_of_examples(self) -> None:
        """From here on, an input is measured against what the examples did."""
        ran = [trial for trial in self.by_input.values() if trial.outcome != "refused"]
        self.usual = frozenset().union(*(oddities(trial.result.reference.outputs) for trial in ran))
        costliest = max((cost(trial.result.reference) for trial in ran), default=1)
        self.limit = min(LEAST_SECONDS + costliest, self.timeout)

    def located(self, trial: Trial) -> Trial:
        """With the line of each mistake, and the statements paired for a page."""
        is_current = trial.is_located and trial.adapter == self.adapter
        return trial if is_current else self.run(trial.example, locate=True)

    def attempt(self, example: Example, locate: bool = False) -> Trial:
        """Try an input, adapt it if that helps, and keep what came of it."""
        trial = self.run(example, locate=locate)
        if trial.timed_out and trial.port_raised and self.limit < self.timeout and not example.vouched:
            trial = self.run(example, timeout=self.timeout)
        if trial.outcome in ("differs", "declined", "unclear") and not trial.timed_out:
            trial = self._adapted(trial)
        if trial.outcome == "unclear" and self.checker.pair.function.usages.is_random:
            trial = self._sampled(trial)
        return self.keep(trial)

    def keep(self, trial: Trial) -> Trial:
        self.by_input[digest(trial.example.arguments)] = trial
        return trial

    def run(self, example: Example, adapter: Adapter | None = None, locate: bool = False, timeout: float = 0) -> Trial:
        adapter = adapter or self.adapter
        timeout = timeout or (self.timeout if example.vouched or locate else self.limit)
        result = self.checker.check(example.arguments, adapter, timeout, locate)
        if result.failure and not result.failure.side and (example.vouched or not self.having("agrees", "differs")):
            raise CannotRun(result.failure.message, result.failure.location)
        timed_out = is_timeout(result.failure)
        self.timeouts += timed_out
        return Trial(example, adapter, result, self._outcome(example, result), timed_out, locate)

    def _outcome(self, example: Example, result: Result) -> Outcome:
        failure = result.failure
        if failure and failure.side != "port":
            return "refused" if failure.side else "unclear"
        if result.verdict == "match":
            return "agrees"
        if not example.vouched and self._is_outside(example, result):
            return "outside"
        if not example.vouched and failure and _declines(failure):
            return "declined"
        may_nudge = result.verdict == "diverged" and not example.vouched and self.checker.traces is None
        if (
            may_nudge
            and not self.checker.by_distribution
            and is_chaotic(self.checker.pair, example.arguments, result, self.limit)
        ):
            return "chaotic"
        return "unclear" if result.verdict == "inconclusive" else "differs"

    def _is_outside(self, example: Example, result: Result) -> bool:
        """An Inf is often meant, as a distance; but not where the port raises. What went in may come out."""
        given = oddities(example.arguments)
        expected = (
            given | ({"NaN", "Inf"} if given & {"NaN", "Inf"} else set()) | (set() if result.failure else {"Inf"})
        )
        return self.usual is not None and bool(oddities(result.reference.outputs) - expected - self.usual)

    def _adapted(self, trial: Trial) -> Trial:
        """A form that makes this input agree is taken only if all that agreed so far agree in it too.

        Until some input has agreed, a form in which the port at least runs is better than one in which it raises.
        """
        agreed, best = self.having("agrees"), trial
        for _ in range(2):
            start = best
            for adapter in self._promising(start):
                if not self._still_agree(agreed[:1], adapter):
                    continue
                other = self.run(trial.example, adapter)
                if other.outcome == "agrees" and self._still_agree(agreed[1:], adapter):
                    self.adapter = adapter
                    return other
                if (
                    best.port_raised
                    and not agreed
                    and other.outcome in ("differs", "unclear")
                    and not other.port_raised
                ):
                    best = other
            if best is start:
                break
        self.adapter = best.adapter
        return best

    def _promising(self, trial: Trial) -> Iterator[Adapter]:
        """The forms in which the port alone runs and comes nearer. That is quicker to learn than a verdict."""
        arguments, expected = trial.example.arguments, trial.result.reference.outputs
        is_random = self.checker.pair.function.usages.is_random
        wrong = frozenset() if is_random or trial.port_raised else differing(expected, trial.result.port.outputs)
        known = {roughly(trial.result.port.outputs)}
        for adapter in islice(trial.adapter.alternatives(arguments, trial.port_raised), MOST_ADAPTATIONS):
            self._adaptations_left -= 1
            outputs = self._returned(arguments, adapter) if self._adaptations_left > 0 else None
            if outputs is None or (outputs and roughly(outputs) in known):
                continue
            known.add(roughly(outputs))
            if not wrong or not wrong <= differing(expected, outputs):
                yield adapter

    def _returned(self, arguments: Arguments, adapter: Adapter) -> list[Any] | None:
        with suppress(CannotRun):
            return self.checker.port_alone(arguments, adapter, self.limit)
        return None

    def try_stacks(self, arguments: Arguments) -> None:
        """Where a port runs only with a stack's last axis first, no check need be spent on the other form."""
        stacks = frozenset((place, "stack") for place, array in arrays(arguments).items() if array.ndim > 2)
        other = replace(self.adapter, changes=stacks)
        if stacks and self._returned(arguments, self.adapter) is None and self._returned(arguments, other) is not None:
            self.adapter = other

    def _still_agree(self, agreed: list[Trial], adapter: Adapter) -> bool:
        for trial in agreed:
            if {place for place, _ in adapter.changes ^ trial.adapter.changes} & arrays(trial.example.arguments).keys():
                self._adaptations_left -= 1
                if self.run(trial.example, adapter).outcome != "agrees":
                    return False
        return True

    def _sampled(self, trial: Trial) -> Trial:
        """Where draws cannot be replayed, a difference in distribution is still a difference."""
        key = digest(trial.example.arguments)
        if self.checker.by_distribution or (self.checker.samples and key not in self.checker.samples):
            return trial
        result = self.checker.in_distribution(trial.result, trial.example.arguments, trial.adapter, self.limit)
        if result.verdict == "diverged":
            return replace(trial, result=result, outcome="differs")
        if result.verdict == "match":
            trial.result.notes.append(f'{result.summary} If that is enough, set same = "distribution" in pyport.toml.')
        return trial


def _declines(failure: Failure) -> bool:
    """On purpose, or at a zero divisor or singular matrix, where MATLAB carries on with Inf or a warning."""
    is_meant = failure.location is not None and re.match(r"(raise|assert)\b", failure.location.text.strip())
    return bool(is_meant or re.search(r"ZeroDivisionError|LinAlgError|math domain error", failure.message))
