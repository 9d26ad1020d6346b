"""What the estimators share: checks of their parameters and labels, and classifying by the largest score."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import assert_all_finite, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from pyport.matlab import Index, Matrix, Struct, Vector

Fit = TypeVar("Fit", Struct, tuple[Struct, Matrix])


class ScoringClassifier(ClassifierMixin, BaseEstimator):
    """A classifier that gives each class a score, and picks the largest."""

    def _scores(self, X: Any) -> Matrix:
        raise NotImplementedError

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
