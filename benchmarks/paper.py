"""The published recogniser and the textbooks' beside ours, on the splits of `accuracy`."""

from time import perf_counter

import numpy as np
from sklearn.base import clone

from benchmarks.face_sets import face_sets
from benchmarks.timing import table
from pyport.estimators import FaceRecognizer, PaperRecognizer
from pyport.experiments.splits import draw_splits

TITLE = "The paper's method beside ours: errors in percent, with 5 training images a person"
SEED = 2011
SPLITS = {"ORL": 20, "Yale": 20, "Yale B": 10}
MODELS = {
    "eigenfaces": FaceRecognizer("eigenfaces"),
    "fisherfaces": FaceRecognizer("fisherfaces"),
    **{f"paper, {each}": PaperRecognizer(each) for each in ("constant", "linear", "quadratic")},
    "network (ours)": FaceRecognizer(),
}


def run() -> str:
    sets, rows = face_sets(SPLITS), []
    for name, model in MODELS.items():
        found = [_errors(clone(model).set_params(calibrate=False), sets[each], SPLITS[each]) for each in sets]
        rows.append((name, *(errors for errors, _ in found), f"{found[0][1]:.2f} s"))
    return table(("Model", *sets, "A split of ORL"), rows)


def _errors(model, samples, count):
    X, y, start = samples.X, samples.labels, perf_counter()
    splits = draw_splits(samples, count, seed=SEED, train_per_class=5)
    errors = np.array([100 * (1 - model.fit(X[train], y[train]).score(X[test], y[test])) for train, test in splits])
    return f"{errors.mean():.2f} ± {errors.std(ddof=1) / np.sqrt(count):.2f}", (perf_counter() - start) / count
