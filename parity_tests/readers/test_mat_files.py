"""MAT-files: their variables as Python values, and the samples among them."""

import subprocess
import sys
from pathlib import Path

import h5py
import matio
import numpy as np
import pandas as pd
import pytest
import scipy.io
from scipy.sparse import csc_array

from pyport.readers import BadInput, NoLabel, ReadOptions, read_labelled, read_like, read_unlabelled
from pyport.readers.matfile import load_variables

X = np.random.default_rng(0).normal(size=(6, 4))
Y = np.array([[1.0, 1, 2, 2, 3, 3]])
LABELS = list("112233")
IMAGES = np.random.default_rng(1).integers(0, 256, (6, 5, 4), dtype=np.uint8)


def cell(*items):
    array = np.empty((1, len(items)), dtype=object)
    for k, item in enumerate(items):
        array[0, k] = item
    return array


@pytest.fixture(params=["v5", "v7", "v7.3"])
def save(request, tmp_path):
    def save(name="data.mat", **variables):
        if request.param == "v7.3":
            matio.save_to_mat(tmp_path / name, variables, version="v7.3")
        else:
            scipy.io.savemat(tmp_path / name, variables, do_compression=request.param == "v7")
        return tmp_path / name

    return save


def test_classes_and_shapes_are_kept(save):
    arrays = {
        "a": X,
        "b": np.array([[True, False]]),
        "c": np.array([[1 + 2j], [3]]),
        "d": np.array([[-7]], dtype=np.int8),
        "e": X.astype(np.float32).reshape(2, 3, 4),
        "f": np.empty((0, 3)),
    }
    loaded = load_variables(save(**arrays))
    assert list(loaded) == list(arrays)
    for name, array in arrays.items():
        np.testing.assert_array_equal(loaded[name], array, strict=True)


def test_text_structs_cells_and_sparse(save):
    loaded = load_variables(save(name_="frêne", s={"inner": {"w": X}}, c=cell("ab", Y), m=csc_array(np.eye(2))))
    assert loaded["name_"] == "frêne"
    assert np.array_equal(loaded["s"]["inner"]["w"], X)
    assert (loaded["c"][0], loaded["c"][1].tolist()) == ("ab", Y.tolist())
    assert loaded["m"].toarray().tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("name", ["testdouble_7.4_GLNX86.mat", "testdouble_6.1_SOL2.mat", "testhdf5_7.4_GLNX86.mat"])
def test_files_that_matlab_itself_wrote(name):
    loaded = load_variables(Path(scipy.io.__file__).parent / "matlab/tests/data" / name)
    np.testing.assert_allclose(loaded["testdouble"], [np.arange(9) * np.pi / 4], strict=True)


def test_a_function_handle_is_refused_by_name():
    with pytest.raises(BadInput, match="the variable testfunc holds a function handle"):
        load_variables(Path(scipy.io.__file__).parent / "matlab/tests/data/testfunc_7.4_GLNX86.mat")


def test_a_damaged_file(save):
    path = save(X=X)
    path.write_bytes(path.read_bytes()[:-60])
    with pytest.raises(BadInput, match=r"data\.mat is damaged"):
        load_variables(path)


def test_octaves_text_format_gets_advice(tmp_path):
    (tmp_path / "data.mat").write_text("# Created by Octave 7.3.0\n# name: a\n# type: scalar\n1\n")
    with pytest.raises(BadInput, match=r"save -v7 data\.mat"):
        load_variables(tmp_path / "data.mat")


def test_a_huge_variable_is_refused_unread(tmp_path):
    matio.save_to_mat(tmp_path / "data.mat", {"y": Y}, version="v7.3")
    with h5py.File(tmp_path / "data.mat", "a") as file:
        file.create_dataset("X", (10**6, 10**6), "f8", chunks=(10, 10)).attrs["MATLAB_class"] = np.bytes_("double")
    with pytest.raises(BadInput, match="1,000,000,000,006 elements"):
        load_variables(tmp_path / "data.mat")


def test_importing_the_loader_is_light():
    code = "import sys, pyport.readers.matfile; sys.exit('pandas' in sys.modules or 'sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "variables",
    [
        {"fea": X, "gnd": Y.T},
        {"X": X, "y": Y, "names": cell(*"abcd"), "mu": X.mean(axis=0)[None]},
        {"X": X.T, "y": Y, "title": "trees", "count": np.array([[6.0]])},
        {"data": {"X": X, "y": Y.astype(np.uint8)}},
        {"X": csc_array(X), "y": cell(*LABELS)},
        {"inputs": X.T, "targets": np.repeat(np.eye(3), 2, axis=1)},
        {"all": np.hstack([X, Y.T])},
    ],
)
def test_samples_in_rows_or_columns(save, variables):
    samples = read_labelled(save(**variables))
    assert (samples.X.tolist(), samples.labels.tolist()) == (X.tolist(), LABELS)


@pytest.mark.parametrize("images", [IMAGES, IMAGES.transpose(1, 2, 0), cell(*IMAGES)])
def test_a_stack_of_images(save, images):
    samples = read_labelled(save(faces=images, who=Y))
    assert np.array_equal(samples.X, IMAGES)
    assert np.array_equal(read_like(save("new.mat", face=IMAGES[0]), samples.layout).X, IMAGES[:1])


@pytest.mark.parametrize("version", ["v7", "v7.3"])
def test_a_matlab_table(tmp_path, version):
    table = pd.DataFrame({"height": X[:, 0], "girth": X[:, 1], "kind": pd.Categorical(list("aabbcc"))})
    matio.save_to_mat(tmp_path / "data.mat", {"T": table}, version=version)
    samples = read_labelled(tmp_path / "data.mat")
    assert (samples.X.tolist(), samples.labels.tolist()) == (X[:, :2].tolist(), list("aabbcc"))
    assert samples.layout.columns == ("height", "girth")


def test_images_without_classes_can_be_read_alone(save):
    path = save(faces=IMAGES.transpose(1, 2, 0))
    with pytest.raises(NoLabel):
        read_labelled(path)
    assert np.array_equal(read_unlabelled(path).X, IMAGES)


def test_ambiguous_variables_are_listed(save):
    path = save(raw=X, scaled=2 * X, y=Y)
    with pytest.raises(BadInput, match=r"--variable raw --label y, --variable scaled .* raw \(6x4\)"):
        read_labelled(path)
    assert np.array_equal(read_labelled(path, ReadOptions(variable="Scaled")).X, 2 * X)


def test_a_square_matrix_needs_a_direction(save):
    square = np.arange(36.0).reshape(6, 6)
    path = save(X=square, y=Y)
    with pytest.raises(BadInput, match="--samples-in"):
        read_labelled(path)
    assert np.array_equal(read_labelled(path, ReadOptions(samples_in="columns")).X, square.T)


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"X": np.where(X[4, 1] == X, np.nan, X), "y": Y}, r"variable X: element \(5, 2\) is nan"),
        ({"X": X, "y": np.where(Y == 3, np.nan, Y)}, r"y\(5\): the class is missing"),
        ({"X": X, "y": Y[:, :5]}, r"no variable gives one class for each sample of X.*y \(1x5\)"),
        ({"X": X + 1j, "y": Y}, r"found no matrix.*X \(6x4 complex\)"),
    ],
)
def test_a_fault_is_named(save, variables, message):
    with pytest.raises(BadInput, match=message):
        read_labelled(save(**variables))


def test_new_samples_lie_whichever_way_fits_the_model(save):
    layout = read_labelled(save(X=X, y=Y)).layout
    assert np.array_equal(read_like(save("new.mat", X=X.T, y=Y), layout).X, X)
    assert np.array_equal(read_like(save("one.mat", x=X[:1].T), layout).X, X[:1])
