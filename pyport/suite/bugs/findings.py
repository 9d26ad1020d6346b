"""Everything that `pyport bugs` measures."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from pyport.parity import CannotRun
from pyport.suite.bugs.lda_effects import DUPLICATE_CLASS, MEASURED_ALONE, Effect, lda_effects
from pyport.suite.bugs.regression import Regression, Regressions
from pyport.suite.bugs.smallest import Counterexample, smallest_counterexample
from pyport.suite.defects import Defect
from pyport.suite.every_core import on_every_core


@dataclass(frozen=True)
class Findings:
    """`effects` is empty unless one of the defects is among those that it measures."""

    regressions: list[Regression]
    failed: list[Regression]
    effects: list[Effect]
    smallest: dict[str, Counterexample]

    @property
    def versions(self) -> dict[str, str]:
        return self.regressions[0].fixed.versions

    def effect_of(self, regression: Regression) -> Effect | None:
        return next((effect for effect in self.effects if effect.defects == (regression.defect.id,)), None)


def measure(defects: Sequence[Defect], scratch: Path, on_progress: Callable[[], None] = lambda: None) -> Findings:
    """Raises `CannotRun` if a fixed script does not run, since nothing can then be said of its defects.

    `on_progress` is called after each defect.
    """
    duplicating = [defect for defect in defects if defect.id in DUPLICATE_CLASS]
    has_effect = any(defect.id in MEASURED_ALONE for defect in defects)
    jobs: list[Callable[[], Any]] = [partial(_regression, defect, scratch) for defect in defects]
    jobs += [partial(smallest_counterexample, defect) for defect in duplicating]
    jobs += [lda_effects] if has_effect else []
    answers = on_every_core(operator.call, jobs)
    regressions = []
    for _ in defects:
        regressions.append(next(answers))
        on_progress()
    smallest = {defect.id: next(answers) for defect in duplicating}
    failed = [regression for regression in regressions if not regression.passed]
    return Findings(regressions, failed, next(answers, []), smallest)


def _regression(defect: Defect, scratch: Path) -> Regression:
    regression = _regressions_in(scratch).of(defect)
    if failure := regression.fixed.failure:
        raise CannotRun(failure.message, failure.location)
    regression.run_checks()
    return regression


@lru_cache(maxsize=1)
def _regressions_in(scratch: Path) -> Regressions:
    """One for all the defects that this process is given, so that it checks each fixed script once."""
    return Regressions(scratch)
