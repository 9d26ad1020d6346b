"""The outputs of a decomposition are one value: they are replayed, mended and nudged together."""

import numpy as np
import pytest

from pyport.report.terminal import as_text
from pyport.suite.script_pairs import LDA_THREE_CLASSES

pytestmark = pytest.mark.octave

PORT = LDA_THREE_CLASSES.port.read_text(encoding="utf-8")
EIG_LINE = PORT[: PORT.index("eig(v)")].count("\n") + 1


def lda_in(dimensions):
    """Three classes leave all but two eigenvalues zero, in whatever order rounding gives them."""
    rng = np.random.default_rng(dimensions)
    classes = {name: rng.normal(size=(30, dimensions)) + 4 * rng.normal(size=dimensions) for name in ("c1", "c2", "c3")}
    return LDA_THREE_CLASSES.given(**classes)


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize("dimensions", range(3, 11))
def test_zero_eigenvalues_are_no_false_alarm(dimensions, strict):
    result = lda_in(dimensions).check(strict=strict)
    assert result.verdict == "match", as_text(result)


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize("factor", [1.01, 1.0001])
@pytest.mark.parametrize("dimensions", [3, 6, 8, 10])
def test_zero_eigenvalues_excuse_no_error_in_the_others(dimensions, factor, strict):
    edits = {LDA_THREE_CLASSES.port: PORT.replace("eig(v)", f"eig(v * {factor})")}
    result = lda_in(dimensions).check(edits=edits, strict=strict, fixes=False)
    assert [each.python.line for each in result.divergences] == [EIG_LINE], as_text(result)


def test_the_vectors_of_a_repeated_eigenvalue_excuse_no_error_in_another_vector(pair):
    matlab = """
        u = sqrt([1; 2; 3; 5; 7]);
        A = u * u' / 3;
        [V, D] = eig(A);
    """
    python = """
        def decomposed(A):
            return (lambda D, V: (V + <<0|1e-6>> * np.eye(5)[4], D))(*np.linalg.eigh(A))
        u = np.sqrt([1, 2, 3, 5, 7])
        A = np.outer(u, u) / 3
        V, D = decomposed(A)
    """
    model = pair(matlab, python)
    model.matches()
    assert model.wrong().verdict == "diverged"


def test_small_eigenvalues_beside_a_huge_one_must_still_be_sorted(pair):
    matlab = """
        K = [5 -1 0 0; -1 3 -1 0; 0 -1 1 0; 0 0 0 1e13];
        lam = sort(eig(K));
        lowest = sqrt(lam(1));
    """
    python = """
        K = np.array([[5, -1, 0, 0], [-1, 3, -1, 0], [0, -1, 1, 0], [0, 0, 0, 1e13]])
        lam = <<np.sort|np.array>>(np.linalg.eigvals(K))
        lowest = np.sqrt(lam[0])
    """
    assert pair(matlab, python).rejects().verdict == "diverged"


def test_a_diagonal_matrix_may_hold_its_eigenvalues_in_another_order_until_they_are_sorted(pair):
    matlab = """
        A = [4 1 0; 1 3 1; 0 1 9] / 7;
        [V, D] = eig(A);
        lam = sort(diag(D), 'descend');
    """
    python = """
        def eig(A):
            values, vectors = np.linalg.eig(A)
            return vectors, np.diag(values)
        A = np.array([[4, 1, 0], [1, 3, 1], [0, 1, 9]]) / 7
        V, D = eig(A)
        lam = <<np.sort(np.diag(D))[::-1]|np.diag(D)>>
    """
    pair(matlab, python).proves(strict=True)


BESIDE_A_LARGE_ELEMENT = {
    "a ridge": (
        "K = [2e10 0 0; 0 2.5 0.7; 0 0.7 1.5];\n[V, D] = eig(K + 1e-3 * eye(3));\nW = V * diag(1 ./ sqrt(diag(D)));",
        "K = np.array([[2e10, 0, 0], [0, 2.5, 0.7], [0, 0.7, 1.5]])\n"
        "D, V = np.linalg.eigh(K + <<1e-3|1e-2>> * np.eye(3))\nW = V @ np.diag(1 / np.sqrt(D))",
    ),
    "a column": (
        "A = [1e12 * ones(4, 1), [0.1; 0.4; 0.5; 0.9]];\n[Q, R] = qr(A, 0);",
        "A = np.column_stack([np.full(4, 1e12), [0.1, 0.4, 0.5, 0.9]])\nQ, R = np.linalg.qr(A<<| ** [1, 2]>>)",
    ),
}


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("name", BESIDE_A_LARGE_ELEMENT)
def test_one_large_element_does_not_make_two_matrices_the_same(pair, name, strict):
    pair(*BESIDE_A_LARGE_ELEMENT[name]).proves(strict=strict)
