"""What the estimators share: checks of their parameters and labels, and classifying by the largest score."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import assert_all_finite, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from pyport.estimators.calibration import fit_calibration
from pyport.estimators.familiar_rows import row_unfamiliarity
from pyport.estimators.folds import calibration_masks
from pyport.matlab import Index, Matrix, Random, Struct, Vector

Fit = TypeVar("Fit", Struct, tuple[Struct, Matrix])

ENOUGH_ROWS = 500
"""Calibration stops holding out folds of a table once it has this many rows."""


class ScoringClassifier(ClassifierMixin, BaseEstimator):
    """A classifier that gives each class a score, and picks the largest."""

    model_: Struct

    def _scores(self, X: Any) -> Matrix:
        raise NotImplementedError

    def _unfamiliarity(self, X: Any) -> Vector | None:
        X = checked_rows(self, X)
        return row_unfamiliarity(self.model_["familiar"], X) if "familiar" in self.model_ else None

    def _encode(self, y: Vector) -> Index:
        """Sets `classes_`, and returns each label's position there."""
        if y.dtype.kind not in "iub":
            # With one sample a class, as a gallery of faces has, scikit-learn warns of a regression problem.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError(f"{type(self).__name__} needs at least 2 classes, but the labels hold only 1 class.")
        return codes

    def decision_function(self, X: Any) -> Matrix:
        """Each class's score, shape (n, n_classes); for two classes, the second's lead over the first, shape (n,)."""
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> Vector:
        """The class with the largest score, shape (n,)."""
        best = np.argmax(self._scores(X), axis=1)
        return self.classes_[best]

    def unfamiliarity(self, X: Any) -> Vector:
        """How unlike the training samples each sample is, shape (n,). The limit of the familiar is 1."""
        unfamiliarity = self._unfamiliarity(X)
        if unfamiliarity is None:
            raise ValueError("This model was stored in format 1, which cannot tell what is unfamiliar. Fit it again.")
        return unfamiliarity

    def is_unfamiliar(self, X: Any) -> Vector:
        """Whether each sample is unlike anything that was trained on, so that its class means little, shape (n,)."""
        return ~(self.unfamiliarity(X) <= 1)


def table_calibration(
    X: Matrix, codes: Index, groups: Any, rng: Random, evidence_on: Callable[[Vector], Matrix]
) -> Struct:
    """`evidence_on(held)` gives the evidence on those rows of a model that is fitted to the others."""
    masks = calibration_masks(X, codes, groups, ENOUGH_ROWS, rng)
    return fit_calibration([(evidence_on(held), codes[held]) for held in masks])


def warn_of_collapse(distinct: int, count: int, noun: str, m: float, is_chosen: bool) -> None:
    if distinct < count:
        warnings.warn(collapse_message(distinct, count, noun, m, is_chosen), ConvergenceWarning, stacklevel=2)


def collapse_message(distinct: int, count: int, noun: str, m: float, is_chosen: bool) -> str:
    """`is_chosen` says that the fuzzifier `m` was chosen from the data, and so is as low as it goes."""
    advice = "Ask for fewer" if is_chosen else "Lower the fuzzifier, or leave it at 'auto'"
    return (
        f"Fuzzy c-means collapsed: with fuzzifier {m:.3g}, {count - distinct} of the {count} {noun} have merged "
        f"with another. {advice}."
    )


def checked_rows(estimator: BaseEstimator, X: Any) -> Matrix:
    """`X` as finite doubles with the columns that `estimator` was fitted on."""
    check_is_fitted(estimator, "model_")
    return validate_data(estimator, X, dtype=np.float64, reset=False)


def fitted_on_finite(X: Matrix, fit: Callable[[], Fit]) -> Fit:
    """`fit()`, or the reason why `X` allows none. A NaN spoils the result, which saves a pass to look for one."""
    with np.errstate(invalid="ignore", over="ignore"), suppress(np.linalg.LinAlgError):
        fitted = fit()
        model = fitted[0] if isinstance(fitted, tuple) else fitted
        if all(np.isfinite(value).all() for value in model.values()):
            return fitted
    assert_all_finite(X, input_name="X")
    raise ValueError("The values in X are too large to square in double precision. Rescale them.")


def check_count(value: Any, name: str, least: int = 1) -> int:
    return int(check_scalar(value, name, Integral, min_val=least))


def check_real(value: Any, name: str, low: float, high: float, included: str) -> float:
    """`included` says which ends belong to the range: "left", "right", "both" or "neither"."""
    if np.isnan(check_scalar(value, name, Real, min_val=low, max_val=high, include_boundaries=included)):
        raise ValueError(f"{name} must be a number, not NaN.")
    return float(value)


def is_auto(value: Any) -> bool:
    return isinstance(value, str) and value == "auto"


def check_fuzzifier(value: Any, highest: float) -> float:
    """The fuzzifier, or for "auto" the highest to try."""
    return highest if is_auto(value) else check_real(value, "fuzzifier", 1, np.inf, "neither")


def check_choice(value: Any, name: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
    return value


def components_to_keep(n_components: Any, default: float, most: int, why: str) -> float:
    """The port's `keep` argument: a count, or below 1 a share. `why` says where the limit `most` comes from."""
    if n_components is None:
        return default
    if not isinstance(n_components, Integral):
        share = check_real(n_components, "n_components, as a share,", 0, 1, "right")
        return share if share < 1 else most
    if check_count(n_components, "n_components") > most:
        raise ValueError(f"n_components={n_components} is too many: {why} allow at most {most}.")
    return int(n_components)


def shares(values: Vector, total: float) -> Vector:
    return values / total if total > 0 else np.zeros_like(values)
