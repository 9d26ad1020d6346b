"""Principal component analysis."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import check_array
from sklearn.utils.validation import check_is_fitted, validate_data

from pyport.estimators.base import checked_rows, components_to_keep, fitted_on_finite, shares
from pyport.functions.pca_fit import pca_fit
from pyport.functions.pca_fit_project import pca_fit_project
from pyport.functions.pca_reconstruct import pca_reconstruct
from pyport.functions.project import project
from pyport.matlab import Matrix, Vector


class PCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Principal component analysis, with MATLAB's signs. Columns are centred but not rescaled.

    Parameters
    ----------
    n_components : int, float or None, default=None
        How many axes to keep, or as a float the share of the variance to reach. None keeps
        min(n_samples - 1, n_features), as MATLAB does.

    Attributes
    ----------
    mean_ : ndarray of shape (n_features,)
    components_ : ndarray of shape (n_components_, n_features)
        Orthonormal axes. The largest entry of each is positive.
    explained_variance_, explained_variance_ratio_ : ndarray of shape (n_components_,)
    n_components_ : int
    model_ : dict
        What `pca_fit` returned.
    """

    def __init__(self, n_components: float | None = None) -> None:
        self.n_components = n_components

    def fit(self, X: Any, y: Any = None) -> Self:
        """Finds the axes of `X`, shape (n_samples, n_features)."""
        X, keep = self._checked_training(X)
        self.model_ = fitted_on_finite(X, lambda: pca_fit(X, keep))
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        """`fit`, then the coordinates of the same rows, which wide data give at no further cost."""
        X, keep = self._checked_training(X)
        self.model_, Y = fitted_on_finite(X, lambda: pca_fit_project(X, keep))
        return Y

    def _checked_training(self, X: Any) -> tuple[Matrix, float]:
        X = validate_data(self, X, dtype=np.float64, ensure_min_samples=2, ensure_all_finite=False)
        n, d = X.shape
        return X, components_to_keep(self.n_components, min(n - 1, d), min(n, d), f"{n} samples of {d} features")

    def transform(self, X: Any) -> Matrix:
        """The coordinates of `X` on the axes, shape (n_samples, n_components_)."""
        X = checked_rows(self, X)
        return project(self.model_, X)

    def inverse_transform(self, X: Any) -> Matrix:
        """The points that have the coordinates `X`, shape (n_samples, n_features)."""
        check_is_fitted(self, "model_")
        Y = check_array(X, dtype=np.float64)
        if Y.shape[1] != self.n_components_:
            raise ValueError(f"X has {Y.shape[1]} columns, but this PCA has {self.n_components_} components.")
        return pca_reconstruct(self.model_, Y)

    @property
    def mean_(self) -> Vector:
        return self.model_["mu"]

    @property
    def components_(self) -> Matrix:
        return self.model_["W"].T

    @property
    def explained_variance_(self) -> Vector:
        return self.model_["lam"]

    @property
    def explained_variance_ratio_(self) -> Vector:
        return shares(self.model_["lam"], self.model_["total"])

    @property
    def n_components_(self) -> int:
        return len(self.model_["lam"])

    @property
    def _n_features_out(self) -> int:
        return self.n_components_
