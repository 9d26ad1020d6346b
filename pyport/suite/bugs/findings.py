"""Everything that `pyport bugs` measures."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pyport.parity import CannotRun
from pyport.suite.bugs.lda_effects import DUPLICATE_CLASS, MEASURED_ALONE, Effect, lda_effects
from pyport.suite.bugs.regression import Regression, Regressions
from pyport.suite.bugs.smallest import Counterexample, smallest_counterexample
from pyport.suite.defects import Defect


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


def measure(defects: Iterable[Defect], scratch: Path) -> Findings:
    """Raises `CannotRun` if a fixed script does not run, since nothing can then be said of its defects."""
    regressions, failed, smallest = [], [], {}
    for regression in map(Regressions(scratch).of, defects):
        if failure := regression.fixed.failure:
            raise CannotRun(failure.message, failure.location)
        regressions.append(regression)
        if not regression.passed:
            failed.append(regression)
        if regression.defect.id in DUPLICATE_CLASS:
            smallest[regression.defect.id] = smallest_counterexample(regression.defect)
    has_effect = any(regression.defect.id in MEASURED_ALONE for regression in regressions)
    return Findings(regressions, failed, lda_effects() if has_effect else [], smallest)
