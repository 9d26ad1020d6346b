"""pyport.matlab beside Octave's own built-ins."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyport import matlab
from pyport.suite.plain_octave import run_octave

pytestmark = pytest.mark.octave

A = np.array([[4.0, 1, 2], [1, 5, 0], [3, 1, 7], [2, 2, 1]])
SET_UP = "A = [4 1 2; 1 5 0; 3 1 7; 2 2 1]; S = A' * A;"
S = A.T @ A


def in_octave(code):
    """The elements of x, row by row."""
    return np.array(run_octave(f"{SET_UP} {code}; fprintf('%.17g ', x.')").stdout.split(), float)


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("x = cov(A)", matlab.cov(A)),
        ("x = std(A)", matlab.std(A)),
        ("x = std(3)", matlab.std(np.array([3.0]))),
        ("[~, x] = eig(S)", matlab.eig(S)[1]),
        ("[~, x, ~] = svd(A, 'econ')", matlab.svd(A)[1]),
        ("x = chol(S)", matlab.chol(S)),
        (r"x = A \ A(:, 1) .^ 2", matlab.mldivide(A, A[:, 0] ** 2)),
        ("x = A / chol(S)", matlab.mrdivide(A, matlab.chol(S))),
    ],
)
def test_values(code, value):
    assert_allclose(np.ravel(value), in_octave(code))


@pytest.mark.parametrize("direction", ["ascend", "descend"])
@pytest.mark.parametrize("values", ["1 3 nan 3 1", "-2 -1 0.5+3j 0.5-3j 2 -1", "-2+0j 1"])
def test_sort_orders_ties_nan_and_complex_numbers_alike(values, direction):
    x = np.array(values.split(), complex if "j" in values else float)
    assert_array_equal(matlab.sort(x, direction)[1] + 1, in_octave(f"[~, x] = sort([{values}], '{direction}')"))
