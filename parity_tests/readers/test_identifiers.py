"""A column that only names the rows is no measurement, wherever it stands."""

import numpy as np
import pandas as pd
import pytest

from pyport.readers import read_labelled, read_like

ROWS = 60
NOISE = pd.DataFrame(np.random.default_rng(0).normal(size=(ROWS, 3)).round(3), columns=list("abc"))
TABLE = NOISE.assign(kind=np.repeat([1, 2], ROWS // 2)).rename(columns={"kind": "class"})
NUMBERINGS = {
    "id": np.arange(1, ROWS + 1),
    "n": np.arange(1001, 1001 + ROWS),
    "PatientID": 7 * np.arange(ROWS) + 3,
    "Sample No.": np.arange(ROWS) ** 2,
    "shuffled": np.random.default_rng(1).permutation(ROWS),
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
    assert f"Left out column '{name}', which only names the rows." in samples.notes


@pytest.mark.parametrize("place", range(5))
def test_without_a_header(place, tmp_path):
    samples = read(with_column("", np.arange(ROWS), place), tmp_path, header=False)
    np.testing.assert_array_equal(samples.X, NOISE)
    assert samples.labels.tolist() == TABLE["class"].astype(str).tolist()


def test_shuffled_numbers_of_a_long_table(tmp_path):
    long = pd.concat([TABLE] * 200, ignore_index=True)
    samples = read(with_column("n", np.random.default_rng(2).permutation(len(long)), 2, long), tmp_path)
    assert samples.layout.columns == ("a", "b", "c")


@pytest.mark.parametrize(("name", "values"), [("price", 7 * np.arange(ROWS)), ("acid", np.arange(ROWS) ** 2)])
def test_distinct_whole_measurements_stay(name, values, tmp_path):
    assert name in read(with_column(name, values, 1), tmp_path).layout.columns


def test_many_classes_that_count_up_at_the_top_of_a_wide_table_stay(tmp_path):
    wide = pd.DataFrame(np.random.default_rng(3).integers(256, size=(120, 1024))).assign(person=np.arange(120) % 40)
    assert len(set(read(wide, tmp_path, header=False).labels)) == 40


def test_predictions_are_named_by_it(tmp_path):
    trained = read(with_column("id", NUMBERINGS["id"], 2), tmp_path)
    assert read_like(tmp_path / "table.csv", trained.layout).row_names[:2] == ["1", "2"]
