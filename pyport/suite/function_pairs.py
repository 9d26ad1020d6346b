"""Every function with arguments to run it on, and the script of the paper's face recogniser."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyport.functions.class_scatter import class_scatter
from pyport.functions.fisherfaces_fit import fisherfaces_fit
from pyport.functions.lda_fit import lda_fit
from pyport.functions.paper_network_fit import paper_network_fit
from pyport.functions.paper_network_predict import paper_network_predict
from pyport.functions.pca_fit import pca_fit
from pyport.functions.prbfnn_fit import prbfnn_fit
from pyport.functions.rosenbrock import rosenbrock
from pyport.functions.shrink_scatter import shrink_scatter
from pyport.matlab import Images, Matrix, Struct, Vector
from pyport.parity import Differently
from pyport.reference import reference_folder
from pyport.suite.faces import FaceFolder
from pyport.suite.pair import Pair

Calls = dict[str, tuple[Any, ...]]
"""Arguments by function. After a hyphen, a name says which other branch its arguments reach."""

MOST_PEOPLE = 10
NETWORK = {"degree": 2, "m": 1.7, "rate": 0.6, "momentum": 0.7, "epochs": 4, "standardize": True, "form": "primal"}
FROM_THE_DATA = {"lower": True, "focus": 1.0, "stop": True, "epochs": 30}


def _recognition_inputs(faces: FaceFolder) -> dict[str, Any]:
    sizes = {"people": min(faces.people, MOST_PEOPLE), "per_person": faces.per_person}
    return {"folder": str(faces.folder), **sizes, "irow": faces.rows, "icol": faces.cols}


FACE_RECOGNITION = Pair.shipped(
    "scripts", "face_recognition", paths=(reference_folder() / "functions",), face_inputs=_recognition_inputs
)


def function_pairs() -> list[Pair]:
    rng = np.random.default_rng(0)
    y = np.array([7.0, 2, 5, 5, 2, 7, 7, 2, 5, 7, 2, 7, 5, 7])
    X = rng.normal(size=(len(y), 4)) * [1, 3, 0.5, 2] + np.sin(np.outer(y, [1, 2, 3, 4])) + 5
    images = rng.uniform(10, 240, size=(2, 13, 9))
    calls = every_call(X, y, images, rng)
    calls["pca_fit-large"] = (rng.normal(size=(190, 185)) * 0.6 ** np.arange(185), 1)
    calls["pca_iterate-flat"] = (rng.normal(size=(30, 25)), 2, 4, 20)
    calls["scatter_matrix-tall"] = (rng.normal(size=(4200, 2)) + 5,)
    tall = rng.normal(size=(2100, 1))
    calls["class_scatter-tall"] = (tall + 5, np.sign(np.arange(len(tall))), np.arange(2.0))
    calls["prbfnn_fit-tall"] = (tall, np.sign(tall[:, 0] - 0.3), rng.random((2, len(tall))), NETWORK)
    return [FACE_RECOGNITION, *pairs_for(calls)]


def every_call(X: Matrix, y: Vector, images: Images, rng: np.random.Generator) -> Calls:
    classic = pca_calls(X) | lda_calls(X, y) | fuzzy_calls(X, rng)
    ours = network_calls(X, y, rng) | swarm_calls(X, y, rng) | image_calls(images) | face_calls(X, y)
    return classic | ours | paper_calls(X, y, np.random.default_rng(2))


def pairs_for(calls: Calls) -> list[Pair]:
    stems = {name: name.partition("-")[0] for name in calls}
    return [
        replace(Pair.shipped("toolbox" if stem == "pca" else "functions", stem, *calls[name]), name=name)
        for name, stem in stems.items()
    ]


def pca_calls(X: Matrix) -> Calls:
    model = with_rows(pca_fit(X, 3))
    return {
        "pca": (X,),
        "scatter_matrix": (X,),
        "eig_descend": (X.T @ X,),
        "count_components": (model["lam"], 0.8),
        "count_components-count": (model["lam"], 2),
        "orient_columns": (X - X.mean(),),
        "pca_fit": (X, 2),
        "pca_fit_project": (X, 2),
        "pca_fit_project-wide": (X.T, 0.9),
        "pca_iterate": (X, 1, min(*X.shape, 3), 30),
        "pca_direct": (X, 2),
        "pca_direct-wide": (X.T, 0.9),
        "pca_direct-collinear": (np.column_stack([X, X[:, 0] - X[:, -1]]), np.inf),
        "project": (model, X),
        "pca_reconstruct": (model, X @ model["W"][:, :2]),
    }


def lda_calls(X: Matrix, y: Vector) -> Calls:
    Sw, Sb, _, _ = class_scatter(X, y, np.unique(y))
    repeated = np.column_stack([X, X[:, 0], np.ones(len(X))])
    return {
        "class_scatter": (X, y, np.unique(y)),
        "shrink_scatter": (Sw, Sb, 0.3, len(Sw) + 1),
        "shrink_scatter-singular": (*class_scatter(repeated, y, np.unique(y))[:2], 0, repeated.shape[1]),
        "lda_axes": (shrink_scatter(Sw, Sb, 0.1, len(Sw)), Sb, min(len(set(y)) - 1, len(Sw))),
        "lda_fit": (X, y, np.inf, 0.1),
        "lda_fit-wide": (_widened(X), y, 0.99, 0.2),
        "ledoit_wolf": (X - X.mean(axis=0), len(X) - 1),
        "ledoit_wolf-wide": (X.T - X.T.mean(axis=0), X.shape[1] - 1),
        "lda_fit_auto": (X, y, np.inf),
        "lda_fit_auto-ample": (np.tile(X[:, :1], (6, 1)), np.tile(y, 6), np.inf),
        "lda_predict": (with_rows(lda_fit(X, y, np.inf, 0.1)), X),
        "nearest_neighbour": (X, y, (X[:3] + 2 * X[-3:]) / 3),
    }


def fuzzy_calls(X: Matrix, rng: np.random.Generator) -> Calls:
    V = np.vstack([X[1], X.mean(axis=0), X[-1] * 1.001])  # one centre on a point, and one very near another
    return {
        "squared_distances": (V, X, Differently(matlab=np.vecdot(X, X)[None], python=np.vecdot(X, X))),
        "fcm_memberships": (((V[:, None] - X) ** 2).sum(axis=2), 1.7),
        "fcm_fit": (X, rng.random((3, len(X))), 1.7, 60, 0.01),
        "fcm_start": (X, V[:2], rng.random(4)),
        "count_distinct": (rng.random((4, len(X))) ** [[9], [1], [2], [9]],),
        "fcm_fit_distinct": (X, rng.random((3, len(X))), 12.0, 8, 0.01),
    }


def network_calls(X: Matrix, y: Vector, rng: np.random.Generator) -> Calls:
    start = rng.random((2, len(X)))
    primal = with_rows(prbfnn_fit(X, y, start, NETWORK | {"focus": 1.0}))
    dual = with_rows(prbfnn_fit(X, y, start, NETWORK | {"form": "dual"}))
    Z = dual["Z"]
    balanced = {"weights": np.column_stack(np.unique(y, return_counts=True)) ** [1.0, -1.0]}
    return {
        "column_scale": (np.column_stack([X, np.full(len(X), 0.1)]),),
        "polynomial_terms": (X, 2),
        "polynomial_terms-linear": (X, 1),
        "polynomial_terms-constant": (X, 0),
        "prbfnn_basis": (primal, Z, start),
        "prbfnn_basis-dual": (dual, Z[:3], start[:, :3]),
        "gradient_descent": (Z @ Z.T + 1, start.T, 0.6, 0.7, 4),
        "gradient_descent-long": (Z.T @ Z, Z.T @ start.T, 0.6, 0.7, 5 * X.shape[1]),
        "stopped_descent": (Z.T @ Z, Z.T @ start.T, start.T, False, 0.6, 0.7, 30),
        "stopped_descent-dual": (Z @ Z.T + 1, start.T, start.T, True, 0.6, 0.7, 30),
        "count_rules": (10 * len(X), X.shape[1], 3, 0),
        "count_rules-quadratic": (*X.shape, 3, 2),
        "prbfnn_inputs": (X, y, NETWORK | FROM_THE_DATA),
        "prbfnn_start": (X, y, rng.random(len(set(y)) + 2), NETWORK | FROM_THE_DATA),
        "prbfnn_start-few": (X, y, rng.random(2), NETWORK),
        "prbfnn_fit": (X, y, start, NETWORK),
        "prbfnn_fit-distinct": (X, y, start, NETWORK | FROM_THE_DATA | balanced | {"m": 6.0}),
        "prbfnn_fit-dual": (Z, y, start, NETWORK | {"form": "auto", "standardize": False}),
        "prbfnn_predict": (primal, X),
        "prbfnn_primal": (dual,),
    }


def paper_calls(X: Matrix, y: Vector, rng: np.random.Generator) -> Calls:
    start, P = rng.random((2, len(X))), np.array([[0.6, 0.7, 1.7], [0.3, 0.2, 1.2]])
    model = paper_network_fit(X, y, start, 2, P[0], 4)
    named, outputs = paper_network_predict(model, X)
    held = np.arange(len(X)) % 3 == 2
    fold = {"X": X[~held], "y": y[~held], "start": start[:, ~held], "X_held": X[held], "y_held": y[held]}
    return {
        "momentum_step": (X, X[::-1], X**2, 0.6, 0.7),
        "rule_terms": (X, start, 2),
        "back_propagation": (X, start.T, 0.6, 0.7, 4),
        "paper_network_fit": (X, y, start, 1, P[0], 4),
        "paper_network_predict": (model, X),
        "held_out_cost": (named, outputs, y, model["classes"]),
        "paper_network_costs": (P, fold, 2, 4),
        "paper_ranges": (),
    }


def swarm_calls(X: Matrix, y: Vector, rng: np.random.Generator) -> Calls:
    halves = np.arange(len(X)) % 2 == np.arange(2)[:, None]
    folds = [
        {"X": X[~held], "y": y[~held], "start": rng.random((2, sum(~held))), "X_held": X[held], "y_held": y[held]}
        for held in halves
    ]
    lo, hi = np.array([[-3, -8, -6.5]]), np.array([[7, 4, 9]])
    guess = rng.uniform(0.9, 1.1, size=(1, 3)) * lo  # a poor one, so that the swarm has work to do
    return {
        "rosenbrock": (np.column_stack([X, y]),),
        "pso_minimize": (Differently(matlab="rosenbrock", python=rosenbrock), lo, hi, guess, 7, 12),
        "prbfnn_cost": (np.array([0.4, 0.5, 1.3]), folds, NETWORK),
        "prbfnn_tune": (folds[:1], NETWORK, 3, 2),
    }


def image_calls(images: Images) -> Calls:
    _, rows, cols = images.shape
    return {
        "gaussian_weights": (rows, 5, 0.1),
        "resample_images": (images, 5, 4, np.array([0.1, -0.05])),
        "edge_maps": (images,),
        "normalize_faces": (images.reshape(-1, rows * cols),),
        "smooth_images": (images, 2),
        "even_edges": (images,),
        "face_levels": (images,),
        "face_details": (images, np.array([[0, 0], [0.05, -0.1]])),
        "face_features": (images, np.array([[0, 0], [0.05, -0.1]])),
    }


def face_calls(X: Matrix, y: Vector) -> Calls:
    S = _widened(X)
    eigen, fisher = fisherfaces_fit(S, y, 5, 0.1)
    return {
        "eigenfaces_fit": (S, 3),
        "fisherfaces_fit": (S, y, 5, 0.1),
        "fisher_directions": (with_rows(eigen), with_rows(fisher), S),
    }


def _widened(X: Matrix) -> Matrix:
    """The same samples, described by more columns than there are rows."""
    return np.hstack([X, np.random.default_rng(1).normal(scale=X.std(axis=0).max(), size=(len(X), len(X)))])


def with_rows(model: Struct) -> Struct:
    """A vector reaches Octave as a column, and these fields are rows there."""
    return {field: value[None] if field in ("mu", "s") else value for field, value in model.items()}
