"""Cross-validation folds for the swarm, drawn inside the training data."""

from typing import Any

import numpy as np
from sklearn.utils import column_or_1d

from pyport.matlab import Index, Matrix, Random, Struct, Vector


def held_out_masks(X: Matrix, codes: Index, groups: Any, cv: int, rng: Random) -> list[Vector]:
    """For each fold, which rows it holds out. A group stays together; without `groups`, identical rows do."""
    if groups is None:
        seen: dict[int, int] = {}
        groups = [seen.setdefault(hash(row.tobytes()), i) for i, row in enumerate(X)]
    elif len(groups) != len(X):
        raise ValueError(f"groups has {len(groups)} entries for {len(X)} samples.")
    _, first_rows, group_of_row = np.unique(column_or_1d(groups), return_index=True, return_inverse=True)
    # Dealing the groups out class by class spreads every class evenly over the folds.
    order = np.lexsort((rng.random(len(first_rows)), codes[first_rows]))
    fold_of_row = (np.argsort(order) % cv)[group_of_row]
    masks = [fold_of_row == fold for fold in np.unique(fold_of_row)]
    if np.bincount(codes[first_rows]).max() < 2 or any(len(np.unique(codes[~held])) < 2 for held in masks):
        raise ValueError(
            "PSO scores its particles on held-out training samples, and there are too few distinct ones. "
            "Give each class at least 2, or turn PSO off."
        )
    return masks


def split_fold(X: Matrix, codes: Index, start: Matrix, held: Vector) -> Struct:
    """One fold, as `prbfnn_cost` takes it."""
    return {"X": X[~held], "y": codes[~held], "start": start[:, ~held], "X_held": X[held], "y_held": codes[held]}
