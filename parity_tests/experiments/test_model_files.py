"""A saved model predicts as it did, and a damaged or newer one is refused."""

import json
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.exceptions import NotFittedError

from pyport.estimators import LDA, PCA, FaceRecognizer, FuzzyCMeans, PRBFNNClassifier
from pyport.estimators.saving import load_model, read_model, save_model
from pyport.readers import BadInput, read_like
from pyport.suite.faces import generated_faces

FIRST_FORMAT = Path(__file__).with_name("first_format")
SECOND_FORMAT = FIRST_FORMAT.with_name("second_format")
THIRD_FORMAT = FIRST_FORMAT.with_name("third_format")
X, Y = make_classification(60, 5, n_informative=3, n_classes=3, random_state=0)
LABELS = np.array(["=1+1", "가", "c"])[Y]
FACES, PEOPLE = generated_faces(people=3, per_person=4)


@pytest.fixture
def path(tmp_path):
    save_model(LDA().fit(X, LABELS), tmp_path / "model")
    return tmp_path / "model"


def rewrite(path, name, change):
    with ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, change(data) if member == name else data)


@pytest.mark.parametrize(
    ("estimator", "data", "labels", "method"),
    [
        (PCA(2), X, None, "transform"),
        (FuzzyCMeans(), X, None, "transform"),
        (LDA(), pd.DataFrame(X, columns=list("abcde")), LABELS.astype(object), "predict"),
        (PRBFNNClassifier("linear", pso=True, n_particles=2, n_iterations=2), X, Y, "decision_function"),
        (PRBFNNClassifier(), X, LABELS, "decision_function"),
        (PRBFNNClassifier(class_weight={0: 2, 2: 0.5}), X, Y, "unfamiliarity"),
        (LDA(priors=[0.2, 0.3, 0.5], calibrate=True), X, Y, "predict_proba"),
        (FaceRecognizer(), FACES, PEOPLE, "unfamiliarity"),
        *(
            (FaceRecognizer(stage), FACES, PEOPLE, "predict_proba")
            for stage in ("eigenfaces", "fisherfaces", "network")
        ),
    ],
)
def test_a_loaded_estimator_gives_identical_results(tmp_path, estimator, data, labels, method):
    save_model(estimator.fit(data, labels), tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert loaded.get_params() == estimator.get_params()
    np.testing.assert_array_equal(getattr(loaded, method)(data), getattr(estimator, method)(data), strict=True)


@pytest.mark.parametrize("name", sorted(file.stem for file in FIRST_FORMAT.glob("*.pyport")))
def test_models_of_the_first_format_still_predict_the_same(name):
    """Never write these files again: users' models of this format must open in every later release."""
    expected = json.loads((FIRST_FORMAT / "expected.json").read_text())[name]
    saved = read_model(FIRST_FORMAT / f"{name}.pyport")
    samples = read_like(FIRST_FORMAT / expected["data"], saved.layout)
    labels, scores = saved.label(samples)
    assert labels.tolist() == saved.as_estimator().predict(samples.X).tolist() == expected["labels"]
    np.testing.assert_allclose(scores, expected["scores"], rtol=1e-8)


@pytest.mark.parametrize("name", sorted(file.stem for file in SECOND_FORMAT.glob("*.pyport")))
def test_models_of_the_second_format_still_predict_the_same(name):
    """Never write these files again, either."""
    assert_predicts_as_recorded(SECOND_FORMAT, name)


@pytest.mark.parametrize("name", sorted(file.stem for file in THIRD_FORMAT.glob("*.pyport")))
def test_models_of_the_third_format_still_predict_the_same(name):
    """Nor these."""
    assert_predicts_as_recorded(THIRD_FORMAT, name)


def assert_predicts_as_recorded(folder, name):
    expected = json.loads((folder / "expected.json").read_text())[name]
    saved = read_model(folder / f"{name}.pyport")
    samples = read_like(FIRST_FORMAT / expected["data"], saved.layout)
    labels, scores = saved.label(samples)
    assert labels.tolist() == expected["labels"]
    np.testing.assert_allclose(scores, expected["scores"], rtol=1e-8)
    np.testing.assert_allclose(saved.as_estimator().unfamiliarity(samples.X), expected["unfamiliarity"], atol=1e-5)


@pytest.mark.parametrize("name", ["table-lda", "table-primal", "faces-network"])
def test_a_model_of_the_first_format_can_be_saved_again_and_owns_up_to_what_it_cannot_tell(name, tmp_path):
    saved = read_model(FIRST_FORMAT / f"{name}.pyport")
    samples = read_like(FIRST_FORMAT / ("faces" if saved.layout.is_images else "trees.csv"), saved.layout)
    save_model(saved.as_estimator(), tmp_path / "again", saved.layout)
    again = read_model(tmp_path / "again")
    np.testing.assert_array_equal(again.predict(samples).scores, saved.predict(samples).scores)
    assert again.predict(samples).unfamiliar is None
    with pytest.raises(ValueError, match="format 1"):
        again.as_estimator().is_unfamiliar(samples.X)


def test_no_damage_goes_unnoticed(path):
    """A changed byte is refused, unless it lay in a part of the zip that means nothing, such as a date."""
    whole, expected = path.read_bytes(), load_model(path).decision_function(X)
    for at in range(0, len(whole), 11):
        path.write_bytes(whole[:at])
        with pytest.raises(BadInput, match="damaged"):
            load_model(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
        with suppress(BadInput):
            assert np.array_equal(load_model(path).decision_function(X), expected)


def test_a_newer_format_is_refused(path):
    rewrite(path, "model.json", lambda data: data.replace(b'"version": 3', b'"version": 4'))
    with pytest.raises(BadInput, match="format 4, from a newer pyport"):
        load_model(path)


def test_a_pickled_array_is_refused(path):
    pickled = BytesIO()
    np.save(pickled, np.array([{}], dtype=object))
    rewrite(path, "fitted/model_/W.npy", lambda data: pickled.getvalue())
    with pytest.raises(BadInput, match="damaged"):
        load_model(path)


def test_a_failed_save_leaves_the_old_model(path, monkeypatch):
    def disk_full(*arguments, **options):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    with pytest.raises(NotFittedError):
        save_model(LDA(), path)
    monkeypatch.setattr(np.lib.format, "write_array", disk_full)
    with pytest.raises(OSError, match="No space"):
        save_model(PCA().fit(X), path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
