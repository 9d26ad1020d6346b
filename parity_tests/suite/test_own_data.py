"""`pyport parity --data`: which pairs get which part of the data, and that both sides agree on it."""

import json

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import make_classification
from typer.testing import CliRunner

from pyport.cli import app
from pyport.readers import ReadOptions
from pyport.suite import own_data
from pyport.suite.faces import generated_faces

X, Y = make_classification(40, 4, n_informative=3, n_redundant=0, n_classes=4, n_clusters_per_class=1, random_state=0)


@pytest.fixture
def pairs_on(tmp_path):
    def pairs_on(*columns):
        np.savetxt(tmp_path / "table.txt", np.column_stack(columns))
        pairs, notes = own_data.pairs_on(tmp_path / "table.txt", ReadOptions(), tmp_path)
        return {pair.name: pair for pair in pairs}, "\n".join(notes)

    return pairs_on


def test_functions_get_all_of_a_small_table_and_scripts_a_stated_part(pairs_on):
    table = np.column_stack([np.full(40, 0.5), X[:, 0], 2 * X[:, 0], X[:, 1:]])
    pairs, notes = pairs_on(table, Y)
    assert all(np.array_equal(pairs[name].args[0], table) for name in ("pca_fit", "lda_fit", "fcm_fit", "prbfnn_fit"))
    assert np.array_equal(pairs["pca_steps"].inputs["x1"], X[:, 0])
    assert np.array_equal(pairs["lda_three_classes"].inputs["c2"], X[Y == 1, :3])
    assert "takes columns 2, 3" in notes
    assert "classes '0', '1', '2' and columns 2, 4, 5" in notes


def test_pairs_that_do_not_apply_are_named(pairs_on):
    pairs, notes = pairs_on(X, Y % 2)
    assert "lda_fit" in pairs
    assert "lda_three_classes" not in pairs
    assert "lda_three_classes is left out" in notes
    pairs, notes = pairs_on(X)
    assert np.array_equal(pairs["pca_fit"].args[0], X)
    assert "lda_fit" not in pairs
    assert "LDA and the network are left out" in notes


def test_a_large_table_is_thinned_in_proportion_and_says_so(pairs_on, monkeypatch):
    monkeypatch.setattr(own_data, "MOST_ROWS", 20)
    pairs, notes = pairs_on(X, np.arange(40) % 2)
    assert np.unique(pairs["lda_fit"].args[1], return_counts=True)[1].tolist() == [10, 10]
    assert "Checking 20 of the 40 rows" in notes


def test_images_go_to_the_face_scripts(tmp_path):
    for k, (image, person) in enumerate(zip(*generated_faces(people=3, per_person=4), strict=True)):
        Image.fromarray(image[:50, :40]).save(tmp_path / f"p{person}_{k}.png")
    pairs, _ = own_data.pairs_on(tmp_path, ReadOptions(), tmp_path / "scratch")
    assert [(pair.name, pair.inputs["irow"]) for pair in pairs] == [("face_preparation", 50), ("face_recognition", 50)]


@pytest.mark.octave
def test_both_sides_agree_on_a_table_in_mixed_units(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savetxt("table.csv", np.column_stack([Y, X * [1, 1000, 0.01, 1] + 50]), delimiter=";")
    result = CliRunner().invoke(app, "parity --data table.csv --json out.json", catch_exceptions=False)
    assert result.exit_code == 0, result.output
    pairs = json.loads((tmp_path / "out.json").read_text())["pairs"]
    assert len(pairs) == 11
    assert all(pair["verdict"] == "match" and pair["steps_compared"] for pair in pairs)
