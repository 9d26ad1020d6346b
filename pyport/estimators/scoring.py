"""Scores and probabilities from a classifier's `model_`, one column a class. Needs NumPy alone, and checks no input."""

from collections.abc import Callable

import numpy as np

from pyport.functions.face_features import face_features
from pyport.functions.fcm_memberships import fcm_memberships
from pyport.functions.fisher_directions import fisher_directions
from pyport.functions.lda_predict import lda_predict
from pyport.functions.nearest_neighbour import nearest_neighbour
from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.prbfnn_predict import prbfnn_predict
from pyport.functions.project import project
from pyport.matlab import Images, Matrix, Struct, realmin

UNSHIFTED = np.zeros((1, 2))
ROWS_AT_ONCE = 1024
IMAGES_AT_ONCE = 16
PIXELS_AT_ONCE = 2**22


def lda_scores(model: Struct, X: Matrix) -> Matrix:
    """Log-likelihoods, up to a constant, of Gaussian classes that share one covariance."""
    return -lda_predict(model, X)[1].T / 2


def lda_proba(model: Struct, X: Matrix) -> Matrix:
    return _softmax(lda_scores(model, X))


def network_scores(model: Struct, X: Matrix) -> Matrix:
    return _in_batches(lambda rows: prbfnn_predict(model, rows)[1], X)


def network_proba(model: Struct, X: Matrix) -> Matrix:
    return _nearest_probabilities(network_scores(model, X))


def face_rows(images: Images, preparation: str, shifts: Matrix = UNSHIFTED) -> tuple[Images, tuple[int, int]]:
    """Each copy of each image as a row, (copies, n, features), and the shape of the picture that starts a row."""
    if preparation == "none":
        return images.reshape(1, len(images), -1).astype(float), images.shape[1:]
    count = max(1, min(IMAGES_AT_ONCE, PIXELS_AT_ONCE // images[0].size))
    batches = [images[done : done + count] for done in range(0, len(images), count)]
    parts, shapes = zip(*(face_features(batch.astype(float), shifts) for batch in batches), strict=True)
    rows = np.concatenate([S.reshape(len(shifts), -1, S.shape[1]) for S in parts], axis=1)
    return rows, (int(shapes[0][0]), int(shapes[0][1]))


def face_scores(model: Struct, images: Images) -> Matrix:
    return _in_batches(lambda batch: _row_scores(model, face_rows(batch, model["preparation"])[0][0]), images)


def face_proba(model: Struct, images: Images) -> Matrix:
    scores = face_scores(model, images)
    if model["stage"] == "network":
        # A short descent leaves all outputs small, the more so for many people: only their ratios tell.
        return _nearest_probabilities(scores / np.maximum(np.abs(scores).max(axis=1, keepdims=True), realmin))
    # Likelihoods from a few faces a person are far too sure of themselves; ratios of distances are not.
    return fcm_memberships(-scores.T, 1.2).T


def _row_scores(model: Struct, S: Matrix) -> Matrix:
    if model["stage"] == "network":
        return network_scores(model["network"], fisher_directions(model["eigen"], model["fisher"], S))
    weights = project(model["eigen"], normalize_faces(S))
    if model["stage"] == "fisherfaces":
        return lda_scores(model["fisher"], weights)
    return -nearest_neighbour(model["gallery"], model["labels"], weights)[1].T


def _in_batches(score: Callable[[Matrix], Matrix], X: Matrix) -> Matrix:
    return np.vstack([score(X[done : done + ROWS_AT_ONCE]) for done in range(0, len(X), ROWS_AT_ONCE)])


def _softmax(scores: Matrix) -> Matrix:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def _nearest_probabilities(outputs: Matrix) -> Matrix:
    """Least squares on 0/1 targets estimates the probabilities, but may leave their range: project back into it."""
    outputs = outputs - outputs.max(axis=1, keepdims=True)
    sums = np.cumsum(np.sort(outputs, axis=1)[:, ::-1], axis=1)
    threshold = np.max((sums - 1) / np.arange(1, outputs.shape[1] + 1), axis=1, keepdims=True)
    return np.maximum(outputs - threshold, 0)
