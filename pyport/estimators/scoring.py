"""Scores, probabilities and unfamiliarity from a classifier's `model_`. Needs NumPy alone, and checks no input.

A model with no "calibration" was fitted without one, or stored in format 1, and gives plain confidences.
"""

from collections.abc import Callable

import numpy as np

from pyport.estimators.calibration import calibrated, softmax
from pyport.estimators.familiar_faces import face_distances
from pyport.estimators.familiar_rows import row_unfamiliarity
from pyport.functions.face_details import face_details
from pyport.functions.face_features import face_features
from pyport.functions.fcm_memberships import fcm_memberships
from pyport.functions.fisher_directions import fisher_directions
from pyport.functions.lda_predict import lda_predict
from pyport.functions.nearest_neighbour import nearest_neighbour
from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.paper_network_predict import paper_network_predict
from pyport.functions.prbfnn_predict import prbfnn_predict
from pyport.functions.project import project
from pyport.matlab import Images, Matrix, Struct, Vector, realmin

Judgement = tuple[Matrix, Vector | None]
"""Each class's probability, and the unfamiliarity if the model can tell it."""

FEATURES = {"details": face_details, "edges": face_features}
NETWORK_STAGES = ("network", "paper")
UNSHIFTED = np.zeros((1, 2))
ROWS_AT_ONCE = 1024
IMAGES_AT_ONCE = 16
PIXELS_AT_ONCE = 2**22
OUTPUT_NOISE = 0.05
"""A network's outputs that lie this near zero are as good as zero."""
DISTANCE_POWER = 5
"""Odds fall about as this power of the squared distance from a person."""


def lda_scores(model: Struct, X: Matrix) -> Matrix:
    """Log-posteriors, up to a constant, of Gaussian classes that share one covariance."""
    return model.get("log_priors", 0) - lda_predict(model, X)[1].T / 2


def lda_proba(model: Struct, X: Matrix) -> Matrix:
    scores = lda_scores(model, X)
    return calibrated(scores, model["calibration"]) if "calibration" in model else softmax(scores)


def network_scores(model: Struct, X: Matrix) -> Matrix:
    return np.vstack([prbfnn_predict(model, rows)[1] for rows in _batches(X)])


def network_evidence(outputs: Matrix) -> Matrix:
    return _log_estimates(outputs + (1 - outputs.sum(axis=1, keepdims=True)) / outputs.shape[1])


def network_proba(model: Struct, X: Matrix) -> Matrix:
    outputs = network_scores(model, X)
    if "calibration" in model:
        return calibrated(network_evidence(outputs), model["calibration"])
    return _nearest_probabilities(outputs)


def judge_rows(proba: Callable[[Struct, Matrix], Matrix], model: Struct, X: Matrix) -> Judgement:
    return proba(model, X), row_unfamiliarity(model["familiar"], X) if "familiar" in model else None


def face_rows(images: Images, preparation: str, shifts: Matrix = UNSHIFTED) -> tuple[Images, tuple[int, int]]:
    """Each copy of each image as a row, (copies, n, features), and the shape of the picture that starts a row."""
    if preparation == "none":
        return images.reshape(1, len(images), -1).astype(float), images.shape[1:]
    batches = _batches(images, max(1, min(IMAGES_AT_ONCE, PIXELS_AT_ONCE // images[0].size)))
    parts, shapes = zip(*(FEATURES[preparation](batch.astype(float), shifts) for batch in batches), strict=True)
    rows = np.concatenate([S.reshape(len(shifts), -1, S.shape[1]) for S in parts], axis=1)
    return rows, (int(shapes[0][0]), int(shapes[0][1]))


def face_scores(model: Struct, images: Images) -> Matrix:
    return np.vstack([row_scores(model, face_rows(batch, model["preparation"])[0][0]) for batch in _batches(images)])


def row_scores(model: Struct, S: Matrix) -> Matrix:
    """The scores of faces that `face_rows` has prepared."""
    if model["stage"] == "network":
        return network_scores(model["network"], fisher_directions(model["eigen"], model["fisher"], S))
    weights = project(model["eigen"], normalize_faces(S))
    if model["stage"] == "paper":
        return paper_network_predict(model["network"], project(model["fisher"], weights))[1]
    if model["stage"] == "fisherfaces":
        return lda_scores(model["fisher"], weights)
    return -nearest_neighbour(model["gallery"], model["labels"], weights)[1].T


def face_evidence(stage: str, scores: Matrix) -> Matrix:
    if stage in NETWORK_STAGES:
        return _log_estimates(_relative(scores))
    # Likelihoods from a few faces a person are far too sure of themselves; ratios of distances are not.
    return -DISTANCE_POWER * np.log(np.maximum(-scores, realmin))


def judge_faces(model: Struct, images: Images) -> Judgement:
    scores, distances = [], []
    for batch in _batches(images):
        S = face_rows(batch, model["preparation"])[0][0]
        scores.append(row_scores(model, S))
        if "likeness" in model:
            distances.append(face_distances(model["eigen"], model["likeness"], normalize_faces(S)))
    return _face_proba(model, np.vstack(scores)), np.concatenate(distances) / model["limit"] if distances else None


def _face_proba(model: Struct, scores: Matrix) -> Matrix:
    if "calibration" in model:
        return calibrated(face_evidence(model["stage"], scores), model["calibration"])
    if model["stage"] in NETWORK_STAGES:
        return _nearest_probabilities(_relative(scores))
    return fcm_memberships(-scores.T, 1 + 1 / DISTANCE_POWER).T


def _batches(X: Matrix, size: int = ROWS_AT_ONCE) -> list[Matrix]:
    return [X[done : done + size] for done in range(0, len(X), size)]


def _log_estimates(outputs: Matrix) -> Matrix:
    """Least squares on 0/1 targets estimates probabilities, but may go below zero: bend it there, as softplus does."""
    scaled = outputs / OUTPUT_NOISE
    return np.log(np.logaddexp(0, np.maximum(scaled, -30))) + np.minimum(scaled + 30, 0)  # straight below -30


def _relative(outputs: Matrix) -> Matrix:
    """A short descent leaves all outputs small, the more so for many people: only their ratios tell."""
    return outputs / np.maximum(np.abs(outputs).max(axis=1, keepdims=True), realmin)


def _nearest_probabilities(outputs: Matrix) -> Matrix:
    outputs = outputs - outputs.max(axis=1, keepdims=True)
    sums = np.cumsum(np.sort(outputs, axis=1)[:, ::-1], axis=1)
    threshold = np.max((sums - 1) / np.arange(1, outputs.shape[1] + 1), axis=1, keepdims=True)
    return np.maximum(outputs - threshold, 0)
