"""The MATLAB built-ins whose nearest NumPy namesake means something else."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

import numpy as np
import scipy  # loads scipy.linalg on first use, which predicting never needs
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[Any]
Vector: TypeAlias = NDArray[Any]
Images: TypeAlias = NDArray[Any]
"""A stack of grey images, (n, rows, cols)."""
Index: TypeAlias = NDArray[np.intp]
"""Positions: from 0 here, from 1 in MATLAB."""
Struct: TypeAlias = dict[str, Any]
Random: TypeAlias = "np.random.Generator | np.random.RandomState"

eps = float(np.finfo(float).eps)
realmin = float(np.finfo(float).tiny)


def cov(X: Matrix) -> Matrix:
    """Covariance of the columns of `X`. `np.cov` takes the rows as variables."""
    return np.atleast_2d(np.cov(X, rowvar=False))


def std(X: Matrix, axis: int = 0) -> Any:
    """Standard deviation down each column, over n - 1. `np.std` flattens, and divides by n."""
    return np.std(X, axis=axis, ddof=1 if X.shape[axis] > 1 else 0)


def eig(A: Matrix) -> tuple[Matrix, Matrix]:
    """`[V, D] = eig(A)`: vectors first, values as a diagonal matrix, ascending if `A` is exactly symmetric."""
    values, V = np.linalg.eigh(A) if (A == A.conj().T).all() else np.linalg.eig(A)
    return V, np.diag(values)


def svd(A: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """`[U, S, V] = svd(A, 'econ')`. NumPy gives the diagonal of `S`, and `V` transposed."""
    U, s, Vh = np.linalg.svd(A, full_matrices=False)
    return U, np.diag(s), Vh.conj().T


def sort(x: Vector, direction: Literal["ascend", "descend"] = "ascend") -> tuple[Vector, Index]:
    """`[sorted, order] = sort(x, direction)`. Ties keep their order, which reversing an ascending sort would not."""
    # Complex numbers go by magnitude and then by angle, where NumPy takes the real part first.
    keys = np.array([np.angle(x), np.abs(x)] if np.imag(x).any() else [x.real])
    order = np.lexsort(keys) if direction == "ascend" else len(x) - 1 - np.lexsort(keys[:, ::-1])[::-1]
    return x[order], order


def chol(A: Matrix) -> Matrix:
    """The upper factor `R`, with `R' * R = A`. `np.linalg.cholesky` gives the lower one."""
    return np.linalg.cholesky(A, upper=True)


def mldivide(A: Matrix, B: Matrix) -> Matrix:
    r"""`A \ B`: solves a square system, and gives the least-squares answer to any other."""
    if A.shape[0] != A.shape[1]:
        return np.linalg.lstsq(A, B)[0]
    return scipy.linalg.solve(A, B, check_finite=False)


def mrdivide(B: Matrix, A: Matrix) -> Matrix:
    """`B / A`, which solves `X * A = B`. In NumPy `/` divides element by element."""
    return mldivide(A.T, B.T).T
