"""What the defects of the LDA script do to its results, over many draws of its data."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from pyport.matlab import Matrix
from pyport.suite.defects import Defect, as_published, runnable_defects
from pyport.suite.invariants import CLASSES, Variables, relative_error
from pyport.suite.plain_port import arithmetic_of
from pyport.suite.script_pairs import LDA_THREE_CLASSES

DRAWS = 200
DUPLICATE_CLASS = ("sw", "SB")
MEASURED_ALONE = (*DUPLICATE_CLASS, "grand-mean", "projection-axes")


@dataclass(frozen=True)
class Accuracy:
    """`change` is from the fixed script on the same draws, and `margin` is two standard errors of that change."""

    mean: float
    change: float
    margin: float

    @property
    def direction(self) -> str:
        return "unchanged" if abs(self.change) <= self.margin else "higher" if self.change > 0 else "lower"


@dataclass(frozen=True)
class Effect:
    """One variant of the script, averaged over the draws. Errors and the angle are against the fixed script."""

    name: str
    defects: tuple[str, ...]
    sw_error: float
    SB_error: float
    axis_degrees: float
    eigenvalues: tuple[float, float]
    accuracy_1d: Accuracy
    accuracy_2d: Accuracy


def lda_effects() -> list[Effect]:
    published = runnable_defects(LDA_THREE_CLASSES)
    variants = {
        "all fixed": [],
        **{defect.id: [defect] for defect in published if defect.id in MEASURED_ALONE},
        "only the two duplicate-class bugs fixed": [d for d in published if d.id not in DUPLICATE_CLASS],
        "all as published": published,
    }
    draw = arithmetic_of(port_with([]))
    with _seeded():
        fixed, held_out = ([draw() for _ in range(DRAWS)] for _ in range(2))
    return [_effect(name, defects, fixed, held_out) for name, defects in variants.items()]


def port_with(defects: Sequence[Defect]) -> str:
    port = LDA_THREE_CLASSES.port
    return as_published(defects).get(port) or port.read_text(encoding="utf-8")


def _effect(name: str, defects: list[Defect], fixed: Sequence[Variables], held_out: Sequence[Variables]) -> Effect:
    run = arithmetic_of(port_with(defects), CLASSES)
    runs = [run(**{c: draw[c] for c in CLASSES}) for draw in fixed]
    both = list(zip(runs, fixed, strict=True))
    first, second, _ = np.mean([np.real(found["eval" if "eval" in found else "evals"]) for found in runs], axis=0)

    def accuracy(axes: str) -> Accuracy:
        found, right = (
            np.array([_hit_rate(*draws, axes) for draws in zip(fits, held_out, strict=True)]) for fits in (runs, fixed)
        )
        return Accuracy(found.mean(), np.mean(found - right), 2 * np.std(found - right, ddof=1) / np.sqrt(DRAWS))

    return Effect(
        name=name,
        defects=tuple(defect.id for defect in defects),
        sw_error=float(np.mean([relative_error(found["sw"], right["sw"]) for found, right in both])),
        SB_error=float(np.mean([relative_error(found["SB"], right["SB"]) for found, right in both])),
        axis_degrees=float(np.mean([degrees_between(found["v4"], right["v4"]) for found, right in both])),
        eigenvalues=(first, second),
        accuracy_1d=accuracy("v4"),
        accuracy_2d=accuracy("v3"),
    )


def degrees_between(first: Matrix, second: Matrix) -> float:
    """The angle between two lines, which have no sign."""
    a, b = np.ravel(first), np.ravel(second)
    return float(np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b)), abs(a @ b))))


def _hit_rate(fit: Variables, fresh: Variables, axes: str) -> float:
    """The share of fresh points whose nearest projected class mean is their own."""
    W = fit[axes].reshape(3, -1)
    means = np.vstack([fit["mu1"], fit["mu2"], fit["mu3"]]) @ W
    distances = [np.linalg.norm((fresh[name] @ W)[:, None] - means, axis=2) for name in CLASSES]
    hits = [distance.argmin(axis=1) == own for own, distance in enumerate(distances)]
    return float(np.concatenate(hits).mean())


@contextmanager
def _seeded() -> Iterator[None]:
    """The script draws from NumPy's global generator, which the caller gets back as it was."""
    state = np.random.get_state()
    np.random.seed(0)
    try:
        yield
    finally:
        np.random.set_state(state)
