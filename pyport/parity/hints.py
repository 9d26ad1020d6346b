"""Name the likely cause of a difference, where the two values or the two statements show it."""

from __future__ import annotations

import re
from collections.abc import Callable

import numpy as np

from pyport.parity.compare import Gap, are_integers
from pyport.parity.python.unwritten import is_unwritten
from pyport.parity.trace import Site
from pyport.parity.values import is_numeric

Test = Callable[[np.ndarray, np.ndarray], object]


def _same(one: np.ndarray, other: np.ndarray) -> bool:
    scale = np.abs(one[np.isfinite(one)]).max(initial=0)
    return one.shape == other.shape and bool(np.allclose(one, other, rtol=0, atol=1e-10 * scale, equal_nan=True))


def _factor(theirs: np.ndarray, ours: np.ndarray) -> float:
    """The constant that the port's values are the reference's times, or NaN."""
    if theirs.shape != ours.shape or not theirs.any():
        return np.nan
    at = np.argmax(np.abs(theirs))
    factor = (ours.flat[at] / theirs.flat[at]).real
    return float(factor) if _same(ours, theirs * factor) else np.nan


def _off_by_n(theirs: np.ndarray, ours: np.ndarray) -> bool:
    ratios = _factor(theirs, ours) ** np.array([1.0, 2, -1, -2])
    counts = 1 / (1 - ratios[(ratios >= 0.5 - 1e-9) & (ratios < 1)])
    return bool((np.abs(counts - np.round(counts)) < 1e-6).any() and counts.max() < 1e5)


def _reshaped(theirs: np.ndarray, ours: np.ndarray) -> bool:
    return theirs.ndim > 1 and (_same(theirs.ravel("F"), ours.ravel()) or _same(theirs.ravel(), ours.ravel("F")))


def _signs(theirs: np.ndarray, ours: np.ndarray) -> bool:
    return _same(np.abs(theirs), np.abs(ours))


_DIVIDES = re.compile(r"\b(std|var|cov|zscore)\(|/ *(\(.*- *1 *\)|[nNmM]\b|numel|length|size)")
_COLUMN_MAJOR = "The elements are in row-major order. MATLAB fills column by column: pass order='F'."

_BY_VALUE: dict[str, Test] = {
    "Some elements of np.empty were never written.": lambda _, ours: is_unwritten(np.atleast_1d(ours)).any(),
    "The port's value is the transpose. np.linalg.svd returns V transposed, and cholesky the lower factor.": (
        lambda theirs, ours: theirs.ndim == 2 and _same(theirs.T, ours)
    ),
    "The port's value is the complex conjugate. MATLAB's ' conjugates; .T does not.": (
        lambda theirs, ours: np.imag(theirs).any() and _same(theirs.conj(), ours)
    ),
    _COLUMN_MAJOR: _reshaped,
    "The port's value is one less: counted from 0 where MATLAB's number is wanted?": (
        lambda theirs, ours: are_integers(theirs) and _same(theirs - 1, ours)
    ),
    "The port's value is one more: 1 was added once too often?": (
        lambda theirs, ours: are_integers(theirs) and _same(theirs + 1, ours)
    ),
    "The values are the same, in another order. Check the direction and ties of a sort, and the order of a mask.": (
        lambda theirs, ours: theirs.size > 1 and _same(np.sort(theirs, axis=None), np.sort(ours, axis=None))
    ),
    "The values differ only in sign.": _signs,
    "The values are rounded to single precision. Use float64.": (
        lambda theirs, ours: theirs.shape == ours.shape and np.array_equal(theirs.real.astype(np.float32), ours)
    ),
    "The values are cut to integers. An integer array or // drops the fractions.": (
        lambda theirs, ours: are_integers(ours) and not are_integers(theirs) and _same(np.trunc(theirs.real), ours)
    ),
    "The values are off by n/(n-1), or its root. MATLAB's std, var and cov divide by n-1: pass ddof=1.": _off_by_n,
    "The port has one element fewer. A MATLAB range includes its end; range, arange and slices do not.": (
        lambda theirs, ours: theirs.ndim == ours.ndim == 1 and theirs.size == ours.size + 1
    ),
    "A column and a row were broadcast into a matrix. Check for an (n, 1) array beside an (n,) one.": (
        lambda theirs, ours: theirs.ndim == 1 and ours.shape == theirs.shape * 2
    ),
    "The port has one number where MATLAB works column by column: pass axis=0.": (
        lambda theirs, ours: theirs.ndim == 1 and ours.ndim == 0
    ),
    "The port has NaN where MATLAB has none. MATLAB's max and min skip NaN, and its sqrt and log go complex.": (
        lambda theirs, ours: np.isnan(ours).sum() > np.isnan(theirs).sum()
    ),
    "Integers wrapped around. MATLAB's saturate at the ends of their range.": (
        lambda theirs, ours: theirs.shape == ours.shape and np.isin(theirs[theirs != ours], (0, 255, 65535)).all()
        and are_integers(ours) and theirs.size > 1 and ours.max() > 127
    ),
}  # fmt: skip

_BY_SOURCE: list[tuple[str, str, str]] = [
    (
        r"\bround\(",
        r"\b(round|rint)\(",
        "NumPy rounds halves to the even neighbour; MATLAB rounds them away from zero.",
    ),
    (r"\brem\(", r"%|\b(mod|remainder)\(", "MATLAB's rem keeps the sign of the dividend: use np.fmod."),
    (r"\bnorm\([^,]*\)", r"\bnorm\([^,]*\)", "MATLAB's norm of a matrix is its largest singular value: pass ord=2."),
    (r"\breshape\(|\(:\)", r"^(?!.*order=).*\.(reshape|ravel|flatten)\(", _COLUMN_MAJOR),
    (r"\bcov\(", r"np\.cov\((?!.*rowvar)", "np.cov takes rows as variables: pass rowvar=False."),
    (r"[^.]\*", r"^[^@]*\*[^@]*$", "If these are matrices: MATLAB's * is NumPy's @."),
    (
        r"\b(ode\d+\w*|fminsearch|fminbnd|fminunc|fzero|fsolve|quad\w*|integral|pcg|gmres)\(",
        r"",
        "Two iterative solvers agree only to their own tolerance. If that is all, pass --rtol.",
    ),
]

_OCTAVE_IS_NOT_MATLAB = [
    (
        r"\bcov\(\s*[\w.]+\s*,\s*[A-Za-z]",
        "Octave 7 gives a scalar for cov(x, y), where MATLAB and Octave 10 give a 2 x 2 matrix.",
    ),
    (
        r"\\",
        "With more unknowns than equations, Octave's \\ gives the minimum-norm answer; MATLAB's is reported to differ.",
    ),
    (r"\bhanning\(", "Octave's hanning starts and ends with 0, as NumPy's does; MATLAB's leaves those points out."),
    (
        r"\bimread\(",
        "Octave's imread gives logical values for an image of only 0 and 255, and indices for one with a palette.",
    ),
    (r"\beig\(", "Octave's eig changes its order and scaling when rounding makes a matrix slightly asymmetric."),
]


def hint(gap: Gap | None, theirs: Site, ours: Site) -> str:
    if gap and gap.fault == "value" and gap.error < 1e-9:
        return "The difference is tiny beside the largest element, but more than rounding explains."
    fitting = [text for one, other, text in _BY_SOURCE if re.search(one, theirs.text) and re.search(other, ours.text)]
    if gap and is_numeric(gap.expected) and is_numeric(gap.actual):
        expected, actual = (
            np.squeeze(each if each.dtype.kind in "fc" else each * 1.0) for each in (gap.expected, gap.actual)
        )
        with np.errstate(all="ignore"):
            tests = {
                text: test for text, test in _BY_VALUE.items() if test is not _off_by_n or _DIVIDES.search(theirs.text)
            }
            found = next((text for text, test in tests.items() if test(expected, actual)), "")
            factor = _factor(expected, actual) if expected.size > 1 else np.nan
        if found.startswith("The values are the same") and "reshape" in theirs.text and _COLUMN_MAJOR in fitting:
            return _COLUMN_MAJOR
        if found or not np.isnan(factor):
            return found or f"The port's values are {factor:.6g} times the reference's."
    is_matrix = gap is not None and is_numeric(gap.expected) and gap.expected.ndim == 2
    return next((text for text in fitting if is_matrix or "@" not in text), "")


def octave_caveat(site: Site) -> str:
    """Where Octave is known to differ from MATLAB at this statement."""
    return next((text for pattern, text in _OCTAVE_IS_NOT_MATLAB if re.search(pattern, site.code)), "")
