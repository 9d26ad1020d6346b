"""The polynomial RBF network, and its tuning by particle swarm."""

from collections.abc import Callable, Iterable
from math import comb
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from sklearn.utils import check_random_state
from sklearn.utils.validation import validate_data

from pyport.estimators.base import (
    ScoringClassifier,
    check_choice,
    check_count,
    check_real,
    checked_rows,
    fitted_on_finite,
)
from pyport.estimators.folds import held_out_masks, split_fold
from pyport.estimators.scoring import network_proba, network_scores
from pyport.functions.prbfnn_fit import prbfnn_fit
from pyport.functions.prbfnn_tune import prbfnn_tune
from pyport.matlab import Index, Matrix, Struct, Vector

CONSEQUENTS = ("constant", "linear", "quadratic")
MEMORY_LIMIT = 4 * 2**30
"""The most bytes that training one network may take."""


class NetworkClassifier(ScoringClassifier):
    """The training that `PRBFNNClassifier` and `FaceRecognizer` share."""

    consequent: str
    n_rules: int
    fuzzifier: float
    learning_rate: float
    momentum: float
    n_epochs: int
    pso: bool
    n_particles: int
    n_iterations: int
    cv: int
    n_jobs: int | None
    random_state: Any
    model_: Struct

    def _options(self, n: int, d: int, *, standardize: bool) -> Struct:
        """The port's options for `n` rows of `d` inputs, if they are valid and the network fits in memory."""
        degree = CONSEQUENTS.index(check_choice(self.consequent, "consequent", CONSEQUENTS))
        terms = check_count(self.n_rules, "n_rules") * comb(d + degree, degree)
        needed = 2 * 8 * (n**2 if n < terms else terms * (terms + 2048))  # the matrix and a block of rows, twice
        if needed > MEMORY_LIMIT:
            raise ValueError(
                f"A {self.consequent} network with {self.n_rules} rules on {n:,} rows of {d:,} inputs needs "
                f"{needed / 2**30:.1f} GiB, and the limit is {MEMORY_LIMIT / 2**30:g} GiB. "
                "Use a simpler consequent, fewer rules or fewer rows, or reduce the inputs with PCA or LDA first."
            )
        return {
            "degree": degree,
            "m": check_real(self.fuzzifier, "fuzzifier", 1, np.inf, "neither"),
            "rate": check_real(self.learning_rate, "learning_rate", 0, 2, "neither"),
            "momentum": check_real(self.momentum, "momentum", 0, 1, "left"),
            "epochs": check_count(self.n_epochs, "n_epochs"),
            "standardize": standardize,
            "form": "auto",
        }

    def _train(
        self,
        samples: Matrix,
        inputs: Matrix,
        codes: Index,
        groups: Any,
        options: Struct,
        inputs_without: Callable[[Vector], Matrix],
    ) -> Struct:
        """The network on `inputs`. `inputs_without(held)` makes them again, learning nothing from those samples."""
        rng = check_random_state(self.random_state)
        start = rng.random((self.n_rules, len(codes)))
        history = np.zeros(0)
        if self.pso:
            particles = check_count(self.n_particles, "n_particles")
            iterations = check_count(self.n_iterations, "n_iterations")
            masks = held_out_masks(samples, codes, groups, check_count(self.cv, "cv", 2), rng)
            # Nothing in a fold depends on the particle, so the whole search shares them.
            folds = [split_fold(inputs_without(held), codes, start, held) for held in masks]
            options, history = prbfnn_tune(folds, options, particles, iterations, rng, self._map)
        used = {"rate": options["rate"], "momentum": options["momentum"], "history": history}
        return fitted_on_finite(inputs, lambda: prbfnn_fit(inputs, codes, start, options)) | used

    def _map(self, cost: Callable[[Vector], float], particles: Matrix) -> Iterable[float]:
        return Parallel(n_jobs=self.n_jobs)(delayed(cost)(particle) for particle in particles)

    @property
    def _network(self) -> Struct:
        return self.model_

    @property
    def learning_rate_(self) -> float:
        return float(self._network["rate"])

    @property
    def momentum_(self) -> float:
        return float(self._network["momentum"])

    @property
    def fuzzifier_(self) -> float:
        return float(self._network["m"])

    @property
    def pso_history_(self) -> Vector:
        return self._network["history"]


class PRBFNNClassifier(NetworkClassifier):
    """Kim, Yoo and Oh's polynomial RBF network: fuzzy rules, each with a polynomial for every class.

    Parameters
    ----------
    consequent : {"constant", "linear", "quadratic"}, default="quadratic"
    n_rules : int, default=4
        The number of fuzzy c-means clusters.
    fuzzifier : float above 1, default=1.5
    learning_rate : float in (0, 2), default=0.9
        Relative to the size of the data, so that the whole range is stable.
    momentum : float in [0, 1), default=0.9
    n_epochs : int, default=300
    standardize : bool, default=True
        Bring the columns to one scale first.
    pso : bool, default=False
        Search for the learning rate, momentum and fuzzifier by cross-validation, starting from the values above.
    n_particles, n_iterations, cv : int, default=10, 10, 3
        The size of the swarm, its steps, and the number of folds.
    n_jobs : int or None, default=None
        How many particles joblib scores at once.
    random_state : int, RandomState or None, default=0

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    learning_rate_, momentum_, fuzzifier_ : float
        The values used.
    pso_history_ : ndarray of shape (n_iterations,)
        The least cost after each step of the search; empty without one.
    model_ : dict
        What `prbfnn_fit` returned, and the search's outcome.
    """

    def __init__(
        self,
        consequent: str = "quadratic",
        *,
        n_rules: int = 4,
        fuzzifier: float = 1.5,
        learning_rate: float = 0.9,
        momentum: float = 0.9,
        n_epochs: int = 300,
        standardize: bool = True,
        pso: bool = False,
        n_particles: int = 10,
        n_iterations: int = 10,
        cv: int = 3,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.consequent = consequent
        self.n_rules = n_rules
        self.fuzzifier = fuzzifier
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.n_epochs = n_epochs
        self.standardize = standardize
        self.pso = pso
        self.n_particles = n_particles
        self.n_iterations = n_iterations
        self.cv = cv
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Trains on `X`, shape (n_samples, n_features). Rows with one value in `groups` stay in one fold of PSO."""
        X, y = validate_data(self, X, y, dtype=np.float64)
        codes = self._encode(y)
        options = self._options(*X.shape, standardize=bool(self.standardize))
        self.model_ = self._train(X, X, codes, groups, options, lambda held: X)
        return self

    def predict_proba(self, X: Any) -> Matrix:
        """The probabilities nearest to the network's outputs, shape (n_samples, n_classes)."""
        X = checked_rows(self, X)
        return network_proba(self.model_, X)

    def _scores(self, X: Any) -> Matrix:
        X = checked_rows(self, X)
        return network_scores(self.model_, X)
