"""The paper's face recogniser: eigenfaces, then LDA, then the polynomial RBF network."""

from typing import Any, Self

import numpy as np
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted, validate_data

from pyport.estimators.base import check_choice, check_count, check_real, components_to_keep
from pyport.estimators.network import NetworkClassifier
from pyport.estimators.scoring import UNSHIFTED, face_proba, face_rows, face_scores
from pyport.functions.eigenfaces_fit import eigenfaces_fit
from pyport.functions.fisher_directions import fisher_directions
from pyport.functions.fisherfaces_fit import fisherfaces_fit
from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.pca_reconstruct import pca_reconstruct
from pyport.functions.project import project
from pyport.matlab import Images, Index, Matrix, Struct, Vector

STAGES = ("eigenfaces", "fisherfaces", "network")
PREPARATIONS = ("edges", "none")
SHIFT = 0.05
FIVE_WAYS = np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])


class FaceRecognizer(NetworkClassifier):
    """Names the person in a grey image. The defaults were chosen on the ORL faces, and scale with the image.

    Parameters
    ----------
    stage : {"eigenfaces", "fisherfaces", "network"}, default="network"
        Where to stop: at the nearest neighbour among eigenface weights, at the nearest class mean after LDA, or at
        the network.
    preparation : {"edges", "none"}, default="edges"
        "edges" describes a face by a small grey picture and the strength of its edges in eight directions. "none"
        takes the pixels, as the paper does.
    shift : float in [0, 0.5), default=0.05
        With "edges", PCA and LDA also learn from four copies of each face, moved by this share of its size.
    mirror : bool, default=True
        With "edges", they learn from its mirror image too, which shows them its lighting from the other side.
    n_components : int, float or None, default=None
        How many eigenfaces, or as a float the share of the variance. None keeps up to 200, or one a person if that
        is more; with preparation="none", up to 80.
    shrinkage : float in [0, 1], default=0.05
        How far LDA pulls the within-class scatter towards a sphere.
    consequent, n_rules, fuzzifier, learning_rate, momentum, n_epochs, pso, n_particles, n_iterations, cv, n_jobs, \
random_state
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
    learning_rate_, momentum_, fuzzifier_, pso_history_
        As in `PRBFNNClassifier`.
    model_ : dict
        What the port's functions returned.
    """

    def __init__(
        self,
        stage: str = "network",
        *,
        preparation: str = "edges",
        shift: float = SHIFT,
        mirror: bool = True,
        n_components: float | None = None,
        shrinkage: float = 0.05,
        consequent: str = "quadratic",
        n_rules: int = 4,
        fuzzifier: float = 1.5,
        learning_rate: float = 0.9,
        momentum: float = 0.5,
        n_epochs: int = 30,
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
        self.pso = pso
        self.n_particles = n_particles
        self.n_iterations = n_iterations
        self.cv = cv
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Learns the people `y` from `X`, shape (n, rows, cols). Images of one group stay in one fold of PSO."""
        stage = check_choice(self.stage, "stage", STAGES)
        preparation = check_choice(self.preparation, "preparation", PREPARATIONS)
        shift = check_real(self.shift, "shift", 0, 0.5, "left")
        shrinkage = check_real(self.shrinkage, "shrinkage", 0, 1, "both")
        images, y = validate_data(self, X, y, allow_nd=True)
        _check_grey_stack(images)
        codes = self._encode(y)
        options = self._options(len(images), len(self.classes_) - 1, standardize=False) if stage == "network" else {}

        copies, shape = training_copies(images, preparation, shift, bool(self.mirror))
        S, labels = _stacked(copies, codes)
        default = max(200 if preparation == "edges" else 80, len(self.classes_))
        keep = components_to_keep(self.n_components, default, min(S.shape), f"these {len(images)} images")
        model: Struct = {"stage": stage, "preparation": preparation}
        model |= {"image_shape": np.array(images.shape[1:]), "picture_shape": np.array(shape)}
        if stage == "eigenfaces":
            model["eigen"], model["gallery"] = eigenfaces_fit(S, min(keep, len(S) - 1))
            model["labels"] = labels
        else:
            model["eigen"], model["fisher"] = _fisherfaces(S, labels, keep, shrinkage)
        if stage == "network":

            def inputs_without(held: Vector) -> Matrix:
                spaces = _fisherfaces(*_stacked(copies[:, ~held], codes[~held]), keep, shrinkage)
                return fisher_directions(*spaces, copies[0])

            inputs = fisher_directions(model["eigen"], model["fisher"], copies[0])
            model["network"] = self._train(images, inputs, codes, groups, options, inputs_without)
        self.model_ = model
        return self

    def predict_proba(self, X: Any) -> Matrix:
        """A confidence in each person, shape (n, n_classes). Each row sums to 1."""
        images = self._checked_images(X)
        return face_proba(self.model_, images)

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
        untrained = {"rate": np.nan, "momentum": np.nan, "m": np.nan, "history": np.zeros(0)}
        return self.model_.get("network", untrained)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        tags.input_tags.three_d_array = True
        return tags


def training_copies(
    images: Images, preparation: str = "edges", shift: float = SHIFT, mirror: bool = True
) -> tuple[Images, tuple[int, int]]:
    """As `face_rows`. The first copy is the face itself."""
    copies, shape = face_rows(images, preparation, shift * FIVE_WAYS if shift else UNSHIFTED)
    if mirror and preparation == "edges":
        copies = np.concatenate([copies, face_rows(images[:, :, ::-1], preparation)[0]])
    return copies, shape


def _check_grey_stack(images: Images) -> None:
    if images.ndim != 3 or images.size == 0:
        raise ValueError(
            f"Expected grey images as an array of shape (n, rows, cols), but got shape {images.shape}. "
            "Use image[None] for a single image, and average the channels of colour ones."
        )


def _stacked(copies: Images, codes: Index) -> tuple[Matrix, Index]:
    return copies.reshape(-1, copies.shape[2]), np.tile(codes, len(copies))


def _fisherfaces(S: Matrix, labels: Index, keep: float, shrinkage: float) -> tuple[Struct, Struct]:
    return fisherfaces_fit(S, labels, min(keep, len(S) - 1), shrinkage)
