"""Our face recogniser: a preparation of the images, then eigenfaces, LDA and our version of the paper's network."""

from math import ceil
from typing import Any, Self

import numpy as np
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from pyport.estimators.base import check_choice, check_count, check_real, components_to_keep, is_auto
from pyport.estimators.calibration import fit_calibration
from pyport.estimators.familiar_faces import distance_limit, face_distances, fit_likeness
from pyport.estimators.folds import calibration_masks
from pyport.estimators.network import NetworkClassifier
from pyport.estimators.scoring import (
    FEATURES,
    NETWORK_STAGES,
    UNSHIFTED,
    face_evidence,
    face_rows,
    face_scores,
    judge_faces,
    row_scores,
)
from pyport.functions.eigenfaces_fit import eigenfaces_fit
from pyport.functions.fisher_directions import fisher_directions
from pyport.functions.lda_fit import lda_fit
from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.pca_reconstruct import pca_reconstruct
from pyport.functions.project import project
from pyport.matlab import Images, Index, Matrix, Random, Struct, Vector

STAGES = ("eigenfaces", "fisherfaces", "network")
PREPARATIONS = (*FEATURES, "none")
USUAL_EIGENFACES = {"details": 400, "edges": 200, "none": 80}
SHIFT = 0.05
SHRINKAGE = 0.05
FIVE_WAYS = np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])
HIGHEST_FUZZIFIER = 1.25
"""Above this, the rule of a person with one photograph drifts towards the people with many."""
ENOUGH_FACES = 100
"""Calibration stops holding out folds once it has this many faces."""


class FaceRecognizer(NetworkClassifier):
    """Names the person in a grey image. The defaults scale with the image.

    Parameters
    ----------
    stage : {"eigenfaces", "fisherfaces", "network"}, default="network"
        Where to stop: at the nearest neighbour among eigenface weights, at the nearest class mean after LDA, or at
        the network. `PaperRecognizer` is the published method.
    preparation : {"auto", "details", "edges", "none"}, default="auto"
        "edges" describes a face by a small grey picture and the strength of its edges in eight directions. "details"
        adds the edges of its fine detail, and bears side lighting far better. "none" takes the pixels, as the paper
        and the textbooks do. "auto" is "details" for the network, and "none" for the two earlier stages.
    shift : float in [0, 0.5), default=0.05
        After a preparation, PCA and LDA also learn from four copies of each face, moved by this share of its size.
    mirror : bool, default=True
        They learn from its mirror image too, which shows them its lighting from the other side.
    n_components : int, float or None, default=None
        How many eigenfaces, or as a float the share of the variance. None keeps up to 400, or one a person if that
        is more; with "edges" up to 200, and with "none" up to 80. Where LDA does not shrink, it also keeps at most
        half as many as there are faces beyond each person's first.
    shrinkage : "auto" or float in [0, 1], default="auto"
        How far LDA pulls the within-class scatter towards a sphere. "auto" is 0 for Fisherfaces on the pixels, as in
        the textbooks, and otherwise 0.05.
    n_rules : "auto" or int, default="auto"
        "auto" gives the network one rule for each person.
    fuzzifier : "auto" or float above 1, default="auto"
        "auto" takes 1.25, and lowers it until the rules are distinct.
    class_weight : "balanced", dict or None, default="balanced"
        Whether every person weighs alike in the network's training, or as given, or every photograph does.
    calibrate : bool, default=True
        Set `predict_proba`, and the limit of `is_unfamiliar`, by held-out training faces, which takes up to five more
        fits. It changes no prediction. Without it the limit is a typical one.
    consequent, learning_rate, momentum, n_epochs, pso, n_particles, n_iterations, cv, n_jobs, random_state
        As in `PRBFNNClassifier`, but with momentum 0.5 and 30 epochs: LDA has already drawn each person's training
        faces together, and fitting those exactly costs accuracy on unseen ones. PSO refits PCA and LDA in each fold.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    image_shape_ : (rows, cols)
    mean_face_ : ndarray of shape (h, w)
        This and the next two show the grey part of what `preparation` made.
    eigenfaces_ : ndarray of shape (n_components, h, w)
    fisherfaces_ : ndarray of shape (n_classes - 1, h, w)
        Empty at the stage "eigenfaces".
    eigenvalues_ : ndarray of shape (n_components,)
    n_rules_, n_distinct_rules_, n_epochs_, learning_rate_, momentum_, fuzzifier_, pso_history_
        As in `PRBFNNClassifier`.
    model_ : dict
        What the port's functions returned.
    """

    _stages: tuple[str, ...] = STAGES

    def __init__(
        self,
        stage: str = "network",
        *,
        preparation: str = "auto",
        shift: float = SHIFT,
        mirror: bool = True,
        n_components: float | None = None,
        shrinkage: float | str = "auto",
        consequent: str = "quadratic",
        n_rules: int | str = "auto",
        fuzzifier: float | str = "auto",
        learning_rate: float = 0.9,
        momentum: float = 0.5,
        n_epochs: int | str = 30,
        class_weight: Any = "balanced",
        calibrate: bool = True,
        pso: bool = False,
        n_particles: int = 10,
        n_iterations: int = 10,
        cv: int = 3,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.stage = stage
        self.preparation = preparation
        self.shift = shift
        self.mirror = mirror
        self.n_components = n_components
        self.shrinkage = shrinkage
        self.consequent = consequent
        self.n_rules = n_rules
        self.fuzzifier = fuzzifier
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.n_epochs = n_epochs
        self.class_weight = class_weight
        self.calibrate = calibrate
        self.pso = pso
        self.n_particles = n_particles
        self.n_iterations = n_iterations
        self.cv = cv
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Learns the people `y` from `X`, shape (n, rows, cols). Images with one value in `groups` stay in one fold."""
        stage = check_choice(self.stage, "stage", self._stages)
        preparation = self.chosen_preparation()
        shift = check_real(self.shift, "shift", 0, 0.5, "left")
        shrinkage = self._chosen_shrinkage()
        images, y = validate_data(self, X, y, allow_nd=True)
        _check_grey_stack(images)
        codes = self._encode(y)
        people = len(self.classes_)
        if stage != "eigenfaces" and not shrinkage and len(images) == people and preparation == "none":
            raise ValueError(
                "LDA without shrinkage learns from how a person's photographs differ, and each has only one. "
                "Give more, or use the default model."
            )
        options = self._options(codes, people - 1, HIGHEST_FUZZIFIER) if stage in NETWORK_STAGES else {}
        rng = check_random_state(self.random_state)

        copies, shape = training_copies(images, preparation, shift, bool(self.mirror))
        most = min(len(copies) * len(images), copies.shape[2])
        usual = max(USUAL_EIGENFACES[preparation], people)
        keep = components_to_keep(self.n_components, usual, most, f"these {len(images)} images")

        def spaces_without(held: Vector) -> Struct:
            # As the eigenfaces near this number, the scatter within people turns singular.
            freedom = len(copies) * np.sum(~held) - len(np.unique(codes[~held]))
            is_limited = stage != "eigenfaces" and not shrinkage and self.n_components is None
            count = min(keep, max(ceil(freedom / 2), 1)) if is_limited else keep
            return _spaces(stage, copies[:, ~held] if held.any() else copies, codes[~held], count, shrinkage)

        model = spaces_without(np.zeros(len(images), bool)) | {"preparation": preparation}
        model |= {"image_shape": np.array(images.shape[1:]), "picture_shape": np.array(shape)}
        if stage in NETWORK_STAGES:
            inputs = self._inputs(model, copies[0])
            model["network"], options = self._train(
                images, inputs, codes, groups, options, rng, lambda held: self._inputs(spaces_without(held), copies[0])
            )
        masks = calibration_masks(images, codes, groups, ENOUGH_FACES, rng) if self.calibrate else ()
        folds = [self._held_out(spaces_without(held), copies[0], codes, held, options, rng) for held in masks]
        model["limit"] = distance_limit(np.concatenate([[], *(distances for _, distances in folds)]), people)
        if self.calibrate:
            model["calibration"] = fit_calibration([evidence for evidence, _ in folds])
        self.model_ = model
        return self

    def chosen_preparation(self) -> str:
        """`preparation`, or what "auto" stands for at this stage."""
        if is_auto(self.preparation):
            return "details" if self.stage == "network" else "none"
        return check_choice(self.preparation, "preparation", PREPARATIONS)

    def _chosen_shrinkage(self) -> float:
        if is_auto(self.shrinkage):
            return 0.0 if self.stage != "network" and self.chosen_preparation() == "none" else SHRINKAGE
        return check_real(self.shrinkage, "shrinkage", 0, 1, "both")

    def _inputs(self, model: Struct, S: Matrix) -> Matrix:
        """What the network is given for these prepared faces."""
        return fisher_directions(model["eigen"], model["fisher"], S)

    def _held_out(
        self, model: Struct, S: Matrix, codes: Index, held: Vector, options: Struct, rng: Random
    ) -> tuple[tuple[Matrix, Index], Vector]:
        """The evidence on the faces that `model` has not seen, with who they are, and their distances."""
        if model["stage"] in NETWORK_STAGES:
            model = model | {"network": self._fit_network(self._inputs(model, S[~held]), codes[~held], options, rng)}
        evidence = face_evidence(model["stage"], row_scores(model, S[held]))
        return (evidence, codes[held]), face_distances(model["eigen"], model["likeness"], normalize_faces(S[held]))

    def _usual_rules(self, n: int, d: int, classes: int, degree: int) -> int:
        return classes

    def predict_proba(self, X: Any) -> Matrix:
        """Each person's probability, if the face is one of theirs, shape (n, n_classes). See `is_unfamiliar`."""
        images = self._checked_images(X)
        return judge_faces(self.model_, images)[0]

    def _unfamiliarity(self, X: Any) -> Vector | None:
        images = self._checked_images(X)
        return judge_faces(self.model_, images)[1]

    def prepare(self, X: Any) -> Images:
        """The grey picture of each face as the recogniser sees it, shape (n, h, w)."""
        return self._pictures(self._normalized_rows(X))

    def reconstruct(self, X: Any, n_components: int | None = None) -> Images:
        """That picture rebuilt from the leading eigenfaces (by default, all), shape (n, h, w)."""
        rows = self._normalized_rows(X)
        count = None if n_components is None else check_count(n_components, "n_components", 0)
        return self._pictures(pca_reconstruct(self.model_["eigen"], project(self.model_["eigen"], rows)[:, :count]))

    def _scores(self, X: Any) -> Matrix:
        images = self._checked_images(X)
        return face_scores(self.model_, images)

    def _checked_images(self, X: Any) -> Images:
        check_is_fitted(self, "model_")
        images = check_array(X, allow_nd=True)
        _check_grey_stack(images)
        if images.shape[1:] != self.image_shape_:
            sizes = "{} rows and {} columns".format
            raise ValueError(f"The images have {sizes(*images.shape[1:])}; training's had {sizes(*self.image_shape_)}.")
        return images

    def _normalized_rows(self, X: Any) -> Matrix:
        images = self._checked_images(X)
        return normalize_faces(face_rows(images, self.model_["preparation"])[0][0])

    def _pictures(self, rows: Matrix) -> Images:
        h, w = self.model_["picture_shape"]
        return rows[:, : h * w].reshape(len(rows), h, w)

    @property
    def image_shape_(self) -> tuple[int, ...]:
        return tuple(int(size) for size in self.model_["image_shape"])

    @property
    def mean_face_(self) -> Matrix:
        return self._pictures(self.model_["eigen"]["mu"][None])[0]

    @property
    def eigenfaces_(self) -> Images:
        return self._pictures(self.model_["eigen"]["W"].T)

    @property
    def eigenvalues_(self) -> Vector:
        return self.model_["eigen"]["lam"]

    @property
    def fisherfaces_(self) -> Images:
        if "fisher" not in self.model_:
            return self.eigenfaces_[:0]
        return self._pictures((self.model_["eigen"]["W"] @ self.model_["fisher"]["W"]).T)

    @property
    def _network(self) -> Struct:
        untrained = {
            "V": (),
            "distinct": 0,
            "epochs": 0,
            "rate": np.nan,
            "momentum": np.nan,
            "m": np.nan,
            "history": np.zeros(0),
        }
        return self.model_.get("network", untrained)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.three_d_array = True
        return tags


def training_copies(
    images: Images, preparation: str = "details", shift: float = SHIFT, mirror: bool = True
) -> tuple[Images, tuple[int, int]]:
    """As `face_rows`. The first copy is the face itself."""
    copies, shape = face_rows(images, preparation, shift * FIVE_WAYS if shift else UNSHIFTED)
    if mirror and preparation != "none":
        copies = np.concatenate([copies, face_rows(images[:, :, ::-1], preparation)[0]])
    return copies, shape


def _check_grey_stack(images: Images) -> None:
    if images.ndim != 3 or images.size == 0:
        raise ValueError(
            f"Expected grey images as an array of shape (n, rows, cols), but got shape {images.shape}. "
            "Use image[None] for a single image, and average the channels of colour ones."
        )


def _spaces(stage: str, copies: Images, codes: Index, keep: float, shrinkage: float) -> Struct:
    """All of a model that comes before the network."""
    S, labels = copies.reshape(-1, copies.shape[2]), np.tile(codes, len(copies))
    eigen, weights = eigenfaces_fit(S, min(keep, len(S) - 1))
    model = {"stage": stage, "eigen": eigen, "likeness": fit_likeness(weights, labels, S.shape[1])}
    if stage == "eigenfaces":
        return model | {"gallery": weights, "labels": labels}
    return model | {"fisher": lda_fit(weights, labels, np.inf, shrinkage)}
