"""Everything that `pyport bugs` measures."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pyport.parity import CannotRun
from pyport.suite.bugs.lda_effects import DUPLICATE_CLASS, MEASURED_ALONE, Effect, lda_effects
from pyport.suite.bugs.regression import Regression, Regressions
from pyport.suite.bugs.smallest import Counterexample, smallest_counterexamples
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


def measure(defects: Sequence[Defect], scratch: Path, on_progress: Callable[[int], None] = lambda _: None) -> Findings:
    """Raises `CannotRun` if a fixed script does not run, since nothing can then be said of its defects.

    `on_progress` is told how many defects are done.
    """
    duplicating = [defect for defect in defects if defect.id in DUPLICATE_CLASS]
    has_effect = any(defect.id in MEASURED_ALONE for defect in defects)
    scripts = dict.fromkeys(defect.pair.name for defect in defects)
    # Hypothesis comes first, since it starts by reading the source of each module that is loaded.
    jobs: list[Callable[[], Any]] = [partial(smallest_counterexamples, duplicating)]
    # One process takes all of a script's defects, and so checks the fixed script only once.
    jobs += [partial(_regressions, [each for each in defects if each.pair.name == name], scratch) for name in scripts]
    jobs += [lda_effects] if has_effect else []
    answers = on_every_core(operator.call, jobs)
    smallest = next(answers)
    by_id: dict[str, Regression] = {}
    for _ in scripts:
        by_id |= {regression.defect.id: regression for regression in next(answers)}
        on_progress(len(by_id))
    regressions = [by_id[defect.id] for defect in defects]
    failed = [regression for regression in regressions if not regression.passed]
    return Findings(regressions, failed, next(answers, []), smallest)


def _regressions(defects: Sequence[Defect], scratch: Path) -> list[Regression]:
    regressions = list(map(Regressions(scratch).of, defects))
    for regression in regressions:
        if failure := regression.fixed.failure:
            raise CannotRun(failure.message, failure.location)
        regression.run_checks()
    return regressions
