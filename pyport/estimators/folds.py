"""Cross-validation folds drawn inside the training data, for the swarm and for calibration."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.utils import column_or_1d

from pyport.matlab import Index, Matrix, Random, Struct, Vector

CALIBRATION_FOLDS = 5
MOST_HELD_OUT = 2000
"""Two numbers are fitted to the held-out samples, and more would only cost time."""


def held_out_masks(X: Matrix, codes: Index, groups: Any, cv: int, rng: Random) -> list[Vector]:
    """For each fold of the swarm, which rows it holds out."""
    masks, group_codes = _dealt(X, codes, groups, cv, rng)
    if np.bincount(group_codes).max() < 2 or any(len(np.unique(codes[~held])) < 2 for held in masks):
        raise ValueError(
            "PSO scores its particles on held-out training samples, and there are too few distinct ones. "
            "Give each class at least 2, or set pso to false."
        )
    return masks


def calibration_masks(X: Matrix, codes: Index, groups: Any, enough: int, rng: Random) -> Iterator[Vector]:
    """Rows to hold out, fold by fold until there are enough. Every class stays in training, so there may be none."""
    for fold in _dealt(X, codes, groups, CALIBRATION_FOLDS, rng)[0]:
        held = fold & np.isin(codes, codes[~fold])
        held[rng.permutation(np.flatnonzero(held))[MOST_HELD_OUT:]] = False
        if held.any():
            yield held
        enough -= held.sum()
        if enough <= 0:
            return


def _dealt(X: Matrix, codes: Index, groups: Any, cv: int, rng: Random) -> tuple[list[Vector], Index]:
    """Each fold's rows, and each group's class. A group stays together; without `groups`, identical rows do."""
    if groups is None:
        seen: dict[int, int] = {}
        groups = [seen.setdefault(hash(row.tobytes()), i) for i, row in enumerate(X)]
    elif len(groups) != len(X):
        raise ValueError(f"groups has {len(groups)} entries for {len(X)} samples.")
    _, first_rows, group_of_row = np.unique(column_or_1d(groups), return_index=True, return_inverse=True)
    # Dealing the groups out class by class spreads every class evenly over the folds.
    order = np.lexsort((rng.random(len(first_rows)), codes[first_rows]))
    fold_of_row = (np.argsort(order) % cv)[group_of_row]
    return [fold_of_row == fold for fold in np.unique(fold_of_row)], codes[first_rows]


def split_fold(X: Matrix, codes: Index, start: Matrix, held: Vector) -> Struct:
    """One fold, as `prbfnn_cost` takes it. `start` is for the rows that are not held out."""
    return {"X": X[~held], "y": codes[~held], "start": start, "X_held": X[held], "y_held": codes[held]}
