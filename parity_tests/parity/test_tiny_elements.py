"""An element far below the largest: rounding is no mistake, and a mistake is shown on the element's own scale."""

import pytest

pytestmark = pytest.mark.octave

ZEROS_BUT_FOR_ROUNDING = {
    "mirrored by a sign": (
        "w = cos((0:6) * pi / 6) / 3;\nT = toeplitz(w, -w([7, 6:-1:1]));",
        "from scipy.linalg import toeplitz\nw = np.cos(np.arange(7) * np.pi / 6) / 3\nT = toeplitz(w, w)",
    ),
    "sparse difference": (
        "x = (1:9)' / 7;\nA = sparse(diag(x * 0.1 * 3));\nB = sparse(diag([x(1:8) * 0.3; 0]));\nC = A - B;",
        "from scipy import sparse\nx = np.arange(1, 10) / 7\nA = sparse.diags(0.1 * 3 * x)\n"
        "B = sparse.diags(np.r_[x[:8] * 0.3, 0])\nC = A - B",
    ),
    "inverse transform": (
        "X = fft([1 2 3 zeros(1, 20)] * 0.7);\ny = real(ifft(X .* X));",
        "X = np.fft.fft(np.r_[1, 2, 3, np.zeros(20)] * 0.7)\ny = np.fft.ifft(X * X).real",
    ),
}


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("name", ZEROS_BUT_FOR_ROUNDING)
def test_a_zero_but_for_rounding_is_no_mistake(pair, name, strict):
    pair(*ZEROS_BUT_FOR_ROUNDING[name]).matches(strict=strict)


def test_a_tiny_element_that_is_wrong_is_reported_on_its_own_scale(pair):
    _, divergence = pair("p = [1 2 3e-17] * 0.7;", "p = np.array([1, 2, <<3e-17|6e-17>>]) * 0.7").proves()
    assert (divergence.element, divergence.error) == ("(3)", pytest.approx(1))
    assert divergence.tolerance < 1e-11


def test_a_large_integer_has_no_tolerance(pair):
    matlab, python = "q = int64(2 ^ 53) + int64([2 4]);", "q = np.int64(2**53) + np.array([2, <<4|6>>])"
    _, divergence = pair(matlab, python).proves()
    assert (divergence.element, divergence.tolerance) == ("(2)", 0)


def test_a_tail_that_another_method_loses_is_a_doubt(pair):
    matlab = "g = exp(-linspace(-6, 6, 200) .^ 2);\ny = conv(g, g);"
    python = "from scipy.signal import fftconvolve\ng = np.exp(-np.linspace(-6, 6, 200) ** 2)\ny = fftconvolve(g, g)"
    result = pair(matlab, python).check()
    assert result.verdict == "inconclusive"
    assert "only in its smallest elements" in result.summary


@pytest.mark.parametrize("strict", [False, True])
def test_cancellation_in_an_earlier_statement_excuses_no_mistake_in_a_tiny_element(pair, strict):
    matlab = """
        t = 1.7e9 + [0.1 0.2003 0.3001 0.4004 0.5002];
        dt = diff(t);
        summary = [t(1), std(dt)];
    """
    python = """
        t = 1.7e9 + np.array([0.1, 0.2003, 0.3001, 0.4004, 0.5002])
        dt = np.diff(t)
        summary = np.array([t[0], dt.std(ddof=<<1|0>>)])
    """
    pair(matlab, python).proves(strict=strict)


@pytest.mark.parametrize("strict", [False, True])
def test_a_result_that_turns_on_an_exact_zero_is_not_excused_as_drift(pair, strict):
    result = pair(
        "h = [12 0 5 0 3];\np = h / sum(h);\nn = sum(p > 0);",
        "h = np.array([12, 0, 5, 0, 3])\np = h / h.sum()<<| + 2e-16>>\nn = np.sum(p > 0)",
    ).rejects(strict=strict)
    assert "exact zero" in result.summary


def test_a_residual_after_an_inexact_zero_still_matches(pair):
    pair(
        "u = [cosd(90) sind(90)];\nr = u * [0.3; 0];",
        "u = np.array([np.cos(np.pi / 2), np.sin(np.pi / 2)])\nr = u @ [0.3, 0]",
    ).matches()
