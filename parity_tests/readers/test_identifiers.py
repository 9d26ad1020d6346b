"""A column that only names the rows is no measurement, wherever it stands."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from pyport.readers import NoLabel, ReadOptions, read_labelled, read_like

ROWS = 60
NOISE = pd.DataFrame(np.random.default_rng(0).normal(size=(ROWS, 3)).round(3), columns=list("abc"))
TABLE = NOISE.assign(kind=np.repeat([1, 2], ROWS // 2)).rename(columns={"kind": "class"})
NUMBERINGS = {
    "id": np.arange(1, ROWS + 1),
    "n": np.arange(1001, 1001 + ROWS),
    "PatientID": 7 * np.arange(ROWS) + 3,
    "Sample No.": np.arange(ROWS) ** 2,
    "participant": 3 * np.arange(ROWS) + np.arange(ROWS) % 2,
    "ID number": np.maximum(np.arange(ROWS), 1),
    "shuffled": np.random.default_rng(1).permutation(ROWS),
    "animal": np.r_[301:331, 101:131],
    "animal, shuffled": np.r_[np.random.default_rng(6).permutation(30) + 301, 101:131],
    "subject": np.arange(ROWS) // 2 + 1,
    "specimen": np.r_[1:20, 19:60],
    "line": np.r_[1:41, 1:21],
}


def read(table, tmp_path, **options):
    table.to_csv(tmp_path / "table.csv", index=False, **options)
    return read_labelled(tmp_path / "table.csv")


def with_column(name, values, place, table=TABLE):
    table = table.copy()
    table.insert(place, name, values)
    return table


@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("name", NUMBERINGS)
def test_it_is_left_out_and_named(name, place, tmp_path):
    samples = read(with_column(name, NUMBERINGS[name], place), tmp_path)
    np.testing.assert_array_equal(samples.X, NOISE)
    assert any(note.startswith(f"Left out column '{name}', which seems only to name") for note in samples.notes)


@pytest.mark.parametrize("place", range(5))
def test_without_a_header(place, tmp_path):
    samples = read(with_column("", np.arange(ROWS), place), tmp_path, header=False)
    np.testing.assert_array_equal(samples.X, NOISE)
    assert samples.labels.tolist() == TABLE["class"].astype(str).tolist()


def test_shuffled_numbers_of_a_long_table(tmp_path):
    long = pd.concat([TABLE] * 200, ignore_index=True)
    samples = read(with_column("n", np.random.default_rng(2).permutation(len(long)), 2, long), tmp_path)
    assert samples.layout.columns == ("a", "b", "c")


@pytest.mark.parametrize(("name", "values"), [("age", 18 + np.arange(ROWS)), ("acid", np.arange(ROWS) ** 2)])
def test_rising_measurements_stay_where_the_classes_are_mixed(name, values, tmp_path):
    mixed = TABLE.assign(**{"class": np.arange(ROWS) % 2})
    assert name in read(with_column(name, values, 1, mixed), tmp_path).layout.columns


def test_a_measurement_that_is_sorted_within_each_class_stays(tmp_path):
    ages = np.r_[20 + np.arange(30) // 2, 27 + np.arange(30) // 2]
    assert "age" in read(with_column("age", ages, 1), tmp_path).layout.columns


@pytest.mark.parametrize("name", NUMBERINGS)
def test_keep_takes_it_all_the_same(name, tmp_path):
    read(with_column(name, NUMBERINGS[name], 1), tmp_path)
    assert name in read_labelled(tmp_path / "table.csv", ReadOptions(keep=(name,))).layout.columns


def test_a_matrix_beside_its_classes(tmp_path):
    savemat(
        tmp_path / "data.mat", {"X": with_column("n", NUMBERINGS["n"], 1, NOISE).values, "y": TABLE["class"].values}
    )
    samples = read_labelled(tmp_path / "data.mat")
    np.testing.assert_array_equal(samples.X, NOISE)
    np.testing.assert_array_equal(read_like(tmp_path / "data.mat", samples.layout).X, NOISE)
    assert read_labelled(tmp_path / "data.mat", ReadOptions(keep=("2",))).X.shape == (ROWS, 4)


@pytest.mark.parametrize("place", [0, 1024])
def test_many_classes_that_count_up_at_the_top_of_a_wide_table_stay(place, tmp_path):
    wide, people = pd.DataFrame(np.random.default_rng(3).integers(256, size=(120, 1024))), np.arange(120) % 40
    samples = read(with_column("person", people, place, wide), tmp_path, header=False)
    np.testing.assert_array_equal(samples.labels.astype(int), people)
    np.testing.assert_array_equal(samples.X, wide)


def test_an_id_that_repeats_is_left_out_unless_it_is_the_class(tmp_path):
    subjects = np.arange(ROWS) // 2
    np.testing.assert_array_equal(read(with_column("subject_id", subjects, 2), tmp_path).X, NOISE)
    assert read(with_column("subject_id", subjects, 0, NOISE), tmp_path).labels.tolist() == list(map(str, subjects))


def test_numbers_given_to_one_batch_after_another(tmp_path):
    batches = TABLE.assign(**{"class": np.arange(ROWS) // 15 % 2})
    np.testing.assert_array_equal(read(with_column("n", NUMBERINGS["n"], 2, batches), tmp_path).X, NOISE)


WIDE = pd.DataFrame(np.random.default_rng(4).normal(size=(300, 144)).round(2))
WIDE_CLASSES = np.arange(len(WIDE)) // 100


def write_wide(order, numbers, tmp_path):
    parts = {"values": WIDE, "class": pd.Series(WIDE_CLASSES), "id": pd.Series(numbers)}
    pd.concat([parts[name] for name in order], axis=1).to_csv(tmp_path / "wide.csv", index=False, header=False)
    return tmp_path / "wide.csv"


@pytest.mark.parametrize("order", list(permutations(["values", "class", "id"])), ids=" ".join)
@pytest.mark.parametrize("numbers", [np.arange(1, 301), np.random.default_rng(5).permutation(300)], ids=["up", "mixed"])
def test_a_wide_table_without_a_header(order, numbers, tmp_path):
    samples = read_labelled(write_wide(order, numbers, tmp_path))
    np.testing.assert_array_equal(samples.X, WIDE)
    np.testing.assert_array_equal(samples.labels.astype(int), WIDE_CLASSES)
    assert sum("seems only to name the rows" in note for note in samples.notes) == 1
    np.testing.assert_array_equal(read_like(tmp_path / "wide.csv", samples.layout).X, WIDE)


def test_other_numbers_that_hide_the_class_are_named_with_the_cure(tmp_path):
    path = write_wide(["values", "class", "id"], 1001 + np.arange(300), tmp_path)
    with pytest.raises(NoLabel, match=r"If column 146 only names the rows.*--ignore 146"):
        read_labelled(path)
    np.testing.assert_array_equal(read_labelled(path, ReadOptions(ignore=("146",))).X, WIDE)


def test_predictions_are_named_by_it(tmp_path):
    trained = read(with_column("id", NUMBERINGS["id"], 2), tmp_path)
    assert read_like(tmp_path / "table.csv", trained.layout).row_names[:2] == ["1", "2"]
