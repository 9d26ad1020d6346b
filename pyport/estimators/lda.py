"""Fisher's linear discriminant analysis."""

from typing import Any, Self

import numpy as np
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import validate_data

from pyport.estimators.base import (
    ScoringClassifier,
    check_choice,
    check_real,
    checked_rows,
    components_to_keep,
    fitted_on_finite,
    is_auto,
    shares,
    table_calibration,
)
from pyport.estimators.familiar_rows import summary_of_rows
from pyport.estimators.scoring import lda_proba, lda_scores
from pyport.functions.lda_fit import lda_fit
from pyport.functions.lda_fit_auto import lda_fit_auto
from pyport.functions.project import project
from pyport.matlab import Index, Matrix, Struct, Vector, realmin


class LDA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ScoringClassifier):
    """Fisher's discriminant axes, and classification by the likeliest Gaussian class along them.

    Parameters
    ----------
    n_components : int, float or None, default=None
        How many axes to keep, or as a float the share of the eigenvalue sum to reach. None keeps
        min(n_classes - 1, n_features). Classification uses the kept axes only.
    shrinkage : "auto" or float in [0, 1], default="auto"
        How far to pull the within-class scatter towards a sphere. "auto" builds on Ledoit and Wolf's amount on
        standardised columns, so units never matter, and fades out as the rows reach 12 for each column.
    priors : array of shape (n_classes,), "equal" or None, default=None
        How likely each class is beforehand, in the order of `classes_`. None takes their shares of the training
        rows, as scikit-learn does. With "equal", a row goes to the nearest class mean. The axes do not depend on it.
    calibrate : bool, default=False
        Make `predict_proba` as sure as the model proves to be on held-out training rows. Otherwise it gives the
        probabilities of the Gaussian model, as scikit-learn does.

    Attributes
    ----------
    classes_, priors_ : ndarray of shape (n_classes,)
    scalings_ : ndarray of shape (n_features, n_components)
        The axes. A class has unit variance along each, as in R's MASS::lda.
    eigenvalues_, explained_variance_ratio_ : ndarray of shape (n_components,)
        Between-class over within-class scatter along each axis, and its share of the sum.
    model_ : dict
        What `lda_fit` returned, the priors, and the summary that tells unfamiliar rows.
    """

    def __init__(
        self,
        n_components: float | None = None,
        *,
        shrinkage: float | str = "auto",
        priors: Any = None,
        calibrate: bool = False,
    ) -> None:
        self.n_components = n_components
        self.shrinkage = shrinkage
        self.priors = priors
        self.calibrate = calibrate

    def fit(self, X: Any, y: Any) -> Self:
        """Finds the axes that separate the classes `y` of `X`, shape (n_samples, n_features)."""
        X, y = validate_data(self, X, y, dtype=np.float64, ensure_all_finite=False)
        codes = self._encode(y)
        d, c = X.shape[1], len(self.classes_)
        keep = components_to_keep(self.n_components, np.inf, min(c - 1, d), f"{c} classes and {d} features")
        priors = {"log_priors": np.log(np.maximum(_priors(self.priors, np.bincount(codes)), realmin))}
        model = self._axes(X, codes, keep) | priors | {"familiar": summary_of_rows(X, codes)}
        if self.calibrate:

            def evidence_on(held: Vector) -> Matrix:
                return lda_scores(self._axes(X[~held], codes[~held], keep) | priors, X[held])

            model["calibration"] = table_calibration(X, codes, None, np.random.default_rng(0), evidence_on)
        self.model_ = model
        return self

    def _axes(self, X: Matrix, codes: Index, keep: float) -> Struct:
        if is_auto(self.shrinkage):
            return fitted_on_finite(X, lambda: lda_fit_auto(X, codes, keep))
        shrinkage = check_real(self.shrinkage, "shrinkage", 0, 1, "both")
        return fitted_on_finite(X, lambda: lda_fit(X, codes, keep, shrinkage))

    def transform(self, X: Any) -> Matrix:
        """The coordinates of `X` on the axes, shape (n_samples, n_components)."""
        X = checked_rows(self, X)
        return project(self.model_, X)

    def predict_proba(self, X: Any) -> Matrix:
        """Each class's probability, shape (n_samples, n_classes)."""
        X = checked_rows(self, X)
        return lda_proba(self.model_, X)

    def _scores(self, X: Any) -> Matrix:
        X = checked_rows(self, X)
        return lda_scores(self.model_, X)

    @property
    def priors_(self) -> Vector:
        return np.exp(self.model_["log_priors"]) / np.exp(self.model_["log_priors"]).sum()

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


def _priors(priors: Any, sizes: Vector) -> Vector:
    if priors is None:
        return sizes / sizes.sum()
    if isinstance(priors, str):
        check_choice(priors, "priors, as a word,", ("equal",))
        return np.full(len(sizes), 1 / len(sizes))
    given = np.asarray(priors, dtype=float)
    if given.shape != sizes.shape or not (given >= 0).all() or not 0 < given.sum() < np.inf:
        raise ValueError(f"priors must be {len(sizes)} numbers, one for each class, not negative and not all 0.")
    return given / given.sum()
