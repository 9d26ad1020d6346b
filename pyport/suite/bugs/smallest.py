"""The smallest data set on which a defect of the LDA script breaks `sw + SB = total scatter`."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from pyport.matlab import Matrix
from pyport.suite.bugs.lda_effects import port_with
from pyport.suite.defects import Defect, as_published
from pyport.suite.invariants import CLASSES, total_scatter
from pyport.suite.plain_port import arithmetic_of


@dataclass(frozen=True)
class Counterexample:
    """The three classes, and `sw + SB` as Octave computes it on them with the defect and with the fix."""

    classes: dict[str, Matrix]
    published: Matrix
    fixed: Matrix


def smallest_counterexamples(defects: Sequence[Defect]) -> dict[str, Counterexample]:
    """By the id of each defect."""
    found = [(defect, _search(defect)) for defect in defects]
    return {defect.id: _in_octave(defect, classes) for defect, classes in found}


def _in_octave(defect: Defect, classes: dict[str, Matrix]) -> Counterexample:
    pair = defect.pair.given(**classes)
    published, fixed = (pair.run_reference(edits=as_published(defects)).variables for defects in ([defect], []))
    return Counterexample(classes, published["sw"] + published["SB"], fixed["sw"] + fixed["SB"])


def _search(defect: Defect) -> dict[str, Matrix]:
    """c1, c2 and c3 as Hypothesis shrinks them, among data with an invertible `sw` both with the defect and without."""
    # Slow to import, and only the process that searches needs it.
    from hypothesis import HealthCheck, Phase, configuration, find, settings
    from hypothesis import strategies as st

    point, label = st.tuples(*[st.integers(0, 9)] * 3), st.integers(0, len(CLASSES) - 1)
    # One point for each class, then any others: so the shrinker can move a point between classes.
    data = st.tuples(st.tuples(point, point, point), st.lists(st.tuples(label, point), max_size=12))
    search = settings(
        max_examples=1000,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )
    published, fixed = (arithmetic_of(port_with(defects), CLASSES) for defects in ([defect], []))

    def exposes(classes: dict[str, Matrix]) -> bool:
        try:
            wrong, right = published(**classes), fixed(**classes)
        except np.linalg.LinAlgError:
            return False
        return all(np.linalg.matrix_rank(run["sw"]) == 3 for run in (wrong, right)) and total_scatter(wrong) > 1e-6

    # Hypothesis keeps caches in the current folder unless it is given another.
    with TemporaryDirectory(prefix="pyport-") as scratch, warnings.catch_warnings(action="ignore"):
        configuration.set_hypothesis_home_dir(scratch)
        try:
            return find(data.map(_as_classes), exposes, settings=search, random=Random(0))
        finally:
            configuration.set_hypothesis_home_dir(None)


def _as_classes(data: tuple) -> dict[str, Matrix]:
    firsts, others = data
    return {
        name: np.array([firsts[own], *(point for label, point in others if label == own)], dtype=float)
        for own, name in enumerate(CLASSES)
    }
