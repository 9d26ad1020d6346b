"""Fisher's linear discriminant analysis."""

from typing import Any, Self

import numpy as np
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import validate_data

from pyport.estimators.base import (
    ScoringClassifier,
    check_real,
    checked_rows,
    components_to_keep,
    fitted_on_finite,
    shares,
)
from pyport.estimators.scoring import lda_proba, lda_scores
from pyport.functions.column_scale import column_scale
from pyport.functions.lda_fit import lda_fit
from pyport.functions.project import project
from pyport.matlab import Index, Matrix, Struct, Vector

FEW_SAMPLES_SHRINKAGE = 0.1


class LDA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ScoringClassifier):
    """Fisher's discriminant axes, and classification by the nearest class mean along them.

    Parameters
    ----------
    n_components : int, float or None, default=None
        How many axes to keep, or as a float the share of the eigenvalue sum to reach. None keeps
        min(n_classes - 1, n_features). Classification uses the kept axes only.
    shrinkage : "auto" or float in [0, 1], default="auto"
        How far to pull the within-class scatter towards a sphere. "auto" does not shrink unless there are too few
        samples to estimate the scatter; then it takes 0.1 on standardised columns, so units never matter.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    scalings_ : ndarray of shape (n_features, n_components)
        The axes. A class has unit variance along each, as in R's MASS::lda.
    eigenvalues_, explained_variance_ratio_ : ndarray of shape (n_components,)
        Between-class over within-class scatter along each axis, and its share of the sum.
    model_ : dict
        What `lda_fit` returned.
    """

    def __init__(self, n_components: float | None = None, *, shrinkage: float | str = "auto") -> None:
        self.n_components = n_components
        self.shrinkage = shrinkage

    def fit(self, X: Any, y: Any) -> Self:
        """Finds the axes that separate the classes `y` of `X`, shape (n_samples, n_features)."""
        X, y = validate_data(self, X, y, dtype=np.float64, ensure_all_finite=False)
        codes = self._encode(y)
        (n, d), c = X.shape, len(self.classes_)
        keep = components_to_keep(self.n_components, np.inf, min(c - 1, d), f"{c} classes and {d} features")
        shrinkage = 0 if self.shrinkage == "auto" else check_real(self.shrinkage, "shrinkage", 0, 1, "both")
        if self.shrinkage == "auto" and n - c < d:
            self.model_ = fitted_on_finite(X, lambda: _fit_on_few_samples(X, codes, keep))
        else:
            self.model_ = fitted_on_finite(X, lambda: lda_fit(X, codes, keep, shrinkage))
        return self

    def transform(self, X: Any) -> Matrix:
        """The coordinates of `X` on the axes, shape (n_samples, n_components)."""
        X = checked_rows(self, X)
        return project(self.model_, X)

    def predict_proba(self, X: Any) -> Matrix:
        """Each class's probability if all are Gaussian and equally likely beforehand, shape (n_samples, n_classes)."""
        X = checked_rows(self, X)
        return lda_proba(self.model_, X)

    def _scores(self, X: Any) -> Matrix:
        X = checked_rows(self, X)
        return lda_scores(self.model_, X)

    @property
    def scalings_(self) -> Matrix:
        return self.model_["W"]

    @property
    def eigenvalues_(self) -> Vector:
        return self.model_["lam"]

    @property
    def explained_variance_ratio_(self) -> Vector:
        return shares(self.model_["lam"], self.model_["total"])

    @property
    def _n_features_out(self) -> int:
        return len(self.model_["lam"])


def _fit_on_few_samples(X: Matrix, codes: Index, keep: float) -> Struct:
    mu, s = column_scale(X)
    model = lda_fit((X - mu) / s, codes, keep, FEW_SAMPLES_SHRINKAGE)
    return model | {"mu": mu + model["mu"] * s, "W": model["W"] / s[:, None]}
