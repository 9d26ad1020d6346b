"""The error of each stage on public faces, beside scikit-learn and OpenCV on the same splits."""

import cv2
import numpy as np
from rich.console import Console
from rich.progress import track
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from benchmarks.enrolment import strangers, uneven_enrolment
from benchmarks.face_sets import face_sets
from benchmarks.timing import table
from pyport.estimators import FaceRecognizer
from pyport.estimators.faces import training_copies
from pyport.experiments.splits import draw_splits

TITLE = "Errors, in percent: mean and standard error over random splits of 5 training images a person"
SEED = 2011
SPLITS = {"ORL": 20, "Yale": 20, "Yale B": 10}
OURS = {
    "Eigenfaces, nearest neighbour": {"stage": "eigenfaces"},
    "PCA + LDA with shrinkage, nearest class mean": {"stage": "fisherfaces", "shrinkage": 0.05},
    **{
        f"Network, {consequent}{', PSO' if pso else ''}": {"consequent": consequent, "pso": pso}
        for consequent in ("constant", "linear", "quadratic")
        for pso in (False, True)
    },
}
SCIKIT_LEARN = {
    "nearest neighbour": KNeighborsClassifier(1),
    "LDA": LinearDiscriminantAnalysis(),
    "LDA with shrinkage": LinearDiscriminantAnalysis("lsqr", shrinkage=0.1),
    "linear SVC": SVC(kernel="linear", C=100),
    "RBF SVC": SVC(C=100),
}
COMPONENTS = (40, 80, 200, 400)
OPENCV = {"Eigenfaces": cv2.face.EigenFaceRecognizer_create, "Fisherfaces": cv2.face.FisherFaceRecognizer_create}


def run() -> str:
    sets = face_sets(SPLITS)
    orl, columns = sets["ORL"], {}
    for name, samples in sets.items():
        people = np.unique(samples.labels, return_inverse=True)[1]
        splits = draw_splits(samples, SPLITS[name], seed=SEED, train_per_class=5)
        columns[f"{name}, raw"] = _errors(samples.X, people, splits, "none")
        columns[name] = _errors(samples.X, people, splits, "details")
    rows = [(model, *(column[model] for column in columns.values())) for model in columns["ORL"]]
    return "\n\n".join([table(("Model", *columns), rows), uneven_enrolment(orl), strangers(orl)])


def _errors(images, y, splits, preparation):
    copies = training_copies(images, preparation)[0]
    trials = {}
    for train, test in track(splits, f"preparation={preparation}", console=Console(stderr=True), transient=True):
        for name, options in OURS.items():
            named = (
                FaceRecognizer(preparation=preparation, calibrate=False, **options)
                .fit(images[train], y[train])
                .predict(images[test])
            )
            trials.setdefault(name, {}).setdefault(None, []).append(np.mean(named != y[test]))
        for name, k, named in _peers(copies[:, train], y[train], copies[0, test]):
            trials.setdefault(name, {}).setdefault(k, []).append(np.mean(named != y[test]))
    # A peer is shown at whichever number of components did best on the test images, which can only flatter it.
    best = {name: 100 * np.array(min(by_count.values(), key=np.mean)) for name, by_count in trials.items()}
    return {name: f"{e.mean():.2f} ± {e.std(ddof=1) / np.sqrt(len(e)):.2f}" for name, e in best.items()}


def _peers(copies, y, unseen):
    S, labels = np.vstack(copies), np.tile(y, len(copies))
    pca = PCA(min(max(COMPONENTS), len(S) - 1), svd_solver="full").fit(S)
    weights, unseen_weights = pca.transform(S), pca.transform(unseen)
    for name, classifier in SCIKIT_LEARN.items():
        for k in COMPONENTS:
            yield f"scikit-learn PCA + {name}", k, classifier.fit(weights[:, :k], labels).predict(unseen_weights[:, :k])
    for name, create in OPENCV.items():
        model = create()
        model.train(list(copies[0][:, None]), y.astype(np.int32))  # its eigensolver is too slow for the extra copies
        yield f"OpenCV {name}", None, np.array([model.predict(row)[0] for row in unseen[:, None]])
