"""A vector from a file reaches the port as a 1-D array. A port that wants a row or a column is no mistake."""

import numpy as np
import pytest
import scipy.io
from typer.testing import CliRunner

from parity_tests.parity.pairs import from_file
from pyport.cli import app
from pyport.parity import check, record

pytestmark = pytest.mark.octave

X, W, Y = [[1, 0.5], [1, 1.75], [1, 4]], [[0.3], [1.2]], [[1], [2.5], [4.25]]
MATLAB = "function J = model(X, w, y)\nr = X * w - y;\nJ = sum(r .^ 2) / 2;"
WANTS_A_COLUMN = "def model(X, w, y):\n    r = X @ w[:, None] - y\n    J = np.sum(r**2) / <<2|3>>\n    return J"
ARGUMENTS = [from_file(each) for each in (X, W, Y)]


def test_only_the_vector_that_needs_it_is_in_doubt(pair):
    assert pair(MATLAB, WANTS_A_COLUMN).matches_as_advised(*ARGUMENTS) == ["y"]


def test_a_port_that_stops_on_1d_arrays(pair):
    both = pair(MATLAB, "def model(X, w, y):\n    return np.sum((X @ w[:, 0] - y[:, 0]) ** 2) / 2")
    assert both.matches_as_advised(*ARGUMENTS) == ["w", "y"]


def test_a_row_stays_a_row(pair):
    both = pair("function s = model(v)\ns = v(2) / 3;", "def model(v):\n    return v[0, 1] / 3")
    assert both.matches_as_advised(from_file([[1.5, 2.5]])) == ["v"]


def test_a_mistake_is_still_a_mistake(pair):
    both = pair(MATLAB, WANTS_A_COLUMN)
    assert both.wrong(*ARGUMENTS).verdict == "diverged"
    assert both.catches(*ARGUMENTS, keep_2d=["y"]).variable == "J"


def test_the_doubt_names_the_vectors_that_stay_flat(pair):
    assert "It still got `w` in one dimension." in pair(MATLAB, WANTS_A_COLUMN).check(*ARGUMENTS).summary


@pytest.mark.parametrize(
    ("matlab", "python", "verdict"),
    [
        ("r = y / 3;", "return y[:, 0] / 4", "error"),
        ("r = [1; 2; 4] / 3 - y;", "return np.array([[1], [2], [4]]) / 4 - y", "diverged"),
    ],
)
def test_a_wrong_port_that_wants_a_column_is_told_of_the_option(pair, matlab, python, verdict):
    result = pair(f"function r = model(y)\n{matlab}", f"def model(y):\n    {python}").check(from_file(Y))
    assert (result.verdict, any("--keep-2d y" in note for note in result.notes)) == (verdict, True)


def test_a_wrong_port_that_takes_a_1d_array_is_not(pair):
    result = pair("function r = model(y)\nr = y / 3;", "def model(y):\n    return y / 4").check(from_file(Y))
    assert (result.verdict, any("--keep-2d" in note for note in result.notes)) == ("diverged", False)


def test_a_1d_array_that_the_user_gave_is_no_guess(pair):
    both, arguments = pair(MATLAB, WANTS_A_COLUMN), (np.array(X), np.ravel(W), np.ravel(Y))
    assert both.check(*arguments).verdict == "diverged"
    both.matches(*arguments, keep_2d="y")


@pytest.mark.parametrize("name", ["X", "z"])
def test_only_a_vector_argument_can_be_named(pair, name):
    result = pair(MATLAB, WANTS_A_COLUMN).check(*ARGUMENTS, keep_2d=[name])
    assert (result.verdict, f"no argument `{name}`" in result.summary) == ("error", True)


def test_a_recording_brings_its_vectors(pair, tmp_path):
    both, recording = pair(MATLAB, WANTS_A_COLUMN), tmp_path / "model.npz"
    record(both.ref, recording, *ARGUMENTS)
    assert [str(doubt.setting) for doubt in check(recording, both.port).doubts] == ["--keep-2d y"]
    assert check(recording, both.port, keep_2d=["y"]).verdict == "match"


def test_the_command(pair, tmp_path):
    both, file = pair(MATLAB, WANTS_A_COLUMN), tmp_path / "given.mat"
    scipy.io.savemat(file, {"X": X, "w": W, "y": Y})
    command = ["check", str(both.ref), str(both.port), "--input", str(file)]
    doubted = CliRunner().invoke(app, command)
    assert (doubted.exit_code, "--keep-2d y" in doubted.output) == (3, True)
    assert CliRunner().invoke(app, [*command, "--keep-2d", "y"]).exit_code == 0
