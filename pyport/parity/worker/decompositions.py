"""Turn the port's eig, svd, qr, null_space and orth to the reference's free choices.

The port's own function runs first. Its vectors are then given the reference's signs. Where that is not enough,
because the matrix leaves a whole basis open, the port gets the reference's vectors, but only if both sides
decomposed the same matrix. Scale is never replayed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pyport.parity.values import AT_ONCE, is_numeric, is_sparse
from pyport.parity.worker.job import Decomposed, RunRecord

IN_MATLAB = {"eig": "eig", "eigh": "eig", "eigvals": "eig", "eigs": "eigs", "eigsh": "eigs", "svd": "svd"}
IN_MATLAB |= {"svds": "svds", "qr": "qr", "null_space": "null", "orth": "orth"}

_PLAIN_OPTIONS = {"a", "b", "full_matrices", "mode", "compute_uv", "UPLO", "lower", "check_finite", "driver"}
_PLAIN_OPTIONS |= {"lapack_driver", "overwrite_a", "overwrite_b"}

_SAME_MATRIX = 1e-11
"""Two matrices this close differ by the rounding of the statements that made them."""

_UNSEEN = 4 * np.finfo(float).eps
"""A decomposition's own rounding is as if the matrix were off by this share of its largest element."""

_SAME_DIRECTION = 0.9
"""The cosine above which two vectors are the same one; no third, orthogonal to either, can come as close."""

_LOOK_AHEAD = 16
"""How many of the reference's decompositions the port may leave out, or make in another order."""


def is_decomposition(function: Any) -> bool:
    return function.__name__ in IN_MATLAB and (getattr(function, "__module__", None) or "").startswith(
        ("numpy.", "scipy.")
    )


class Decompositions:
    """In a run that `mends_rounding`, the same matrix gives the reference's outputs to their last digits."""

    def __init__(self, records: Sequence[Decomposed], run: RunRecord, mends_rounding: bool) -> None:
        self.waiting, self.done, self.run = list(reversed(records)), list[Decomposed](), run
        self.mends_rounding = mends_rounding

    def replayed(self, function: Any) -> Callable[..., Any]:
        def decompose(*args: Any, **options: Any) -> Any:
            matrices = [_dense(each) for each in (*args, options.get("a"), options.get("b"))]
            matrices = [each.copy() for each in matrices if is_numeric(each) and each.ndim == 2]
            own = function(*args, **options)
            given = list(own) if isinstance(own, tuple) else [own]
            parts = [np.asarray(part) for part in given]
            record = self._record_for(IN_MATLAB[function.__name__], matrices)
            if record is None or not all(
                is_numeric(part) and part.ndim <= 2 and np.isfinite(part).all() for part in parts
            ):
                return own
            # With such an option as left= or type=, the same matrix is another problem.
            is_plain = options.keys() <= _PLAIN_OPTIONS and len(args) <= max(len(matrices), 1) + (
                function.__name__ == "svd"
            )
            try:
                turned = self._replay(function.__name__, parts, matrices if is_plain else [], record)
            except (ValueError, IndexError):
                # Factors in a form of their own, as qr's "raw" are.
                return own
            self.run.was_turned |= not all(map(np.array_equal, parts, turned))
            turned = [np.asmatrix(new) if isinstance(old, np.matrix) else new for old, new in zip(given, turned)]
            if not isinstance(own, tuple):
                return turned[0]
            return type(own)(*turned) if hasattr(own, "_fields") else tuple(turned)

        return decompose

    def _note(self, record: Decomposed, what: str) -> None:
        self.run.replayed.setdefault(record.statement, set()).add(what)

    def _record_for(self, name: str, matrices: list[np.ndarray]) -> Decomposed | None:
        ahead = self.waiting[: -_LOOK_AHEAD - 1 : -1]
        same = (each for each in (*ahead, *self.done[-1:]) if _is_same_problem(each, name, matrices))
        # A port may get eigenvectors from svd, or scale its matrix: the signs can still be replayed.
        sizes = set(matrices[0].shape) if matrices else set()
        alike = [each for each in ahead if sizes & set(np.shape(each.inputs[0])) and _vectors_of(each)]
        record = next(same, None) or next((each for each in alike if each.function == name), next(iter(alike), None))
        if (at := next((k for k, each in enumerate(ahead) if each is record), None)) is not None and record:
            del self.waiting[-1 - at]
            self.done.append(record)
        return record

    def _replay(self, name: str, own: list[Any], matrices: list[np.ndarray], record: Decomposed) -> list[Any]:
        theirs = [np.atleast_2d(_dense(each)) for each in record.outputs]
        is_same = _is_same_problem(record, IN_MATLAB[name], matrices)
        if name == "eigh":
            # It reads one triangle, so for any other matrix it solved another problem.
            is_same = is_same and all(_is_same_matrix(each, each.conj().T) for each in matrices)
        turned = _turned(name, own, _vectors_of(record))
        if _vectors_of(record):
            self._note(record, "signs")
        if IN_MATLAB[name] == "eig" and record.function == "eig":
            turned, target = self._eigenpairs(name, turned, theirs, record, is_same)
        else:
            target = _their_factors(name, own, theirs)
        if not is_same or target is None or (name == "eig" and len(matrices) == 1 and _is_skewed(own, matrices[0])):
            return turned
        if not all(map(_is_settled, turned, target)):
            self._note(record, "basis")
        elif not self.mends_rounding or any(old.dtype != new.dtype for old, new in zip(turned, target)):
            return turned
        return [np.array(each, order="C") for each in target]

    def _eigenpairs(
        self, name: str, own: list[Any], theirs: list[Any], record: Decomposed, is_same: bool
    ) -> tuple[list[Any], list[Any] | None]:
        """The port's eigenpairs in the order that it is to get, and the reference's in that order."""
        values = theirs[-1 if len(theirs) < 3 else 1]
        values = values.ravel() if 1 in values.shape else np.diag(values)
        if own[0].shape != values.shape or len(own) > 2:
            return own, None
        order = _matching(own[0] * (1 if is_same else _largest(values) / _largest(own[0])), values)
        is_symmetric = all(np.array_equal(each, each.conj().T) for each in map(np.atleast_2d, _matrices_of(record)))
        if not is_symmetric and not record.is_sorted_later:
            own, order = [part[..., np.argsort(order)] for part in own], np.arange(len(order))
            self._note(record, "order")
        if (order != np.arange(len(order))).any() and len(self.run.permutations) < _LOOK_AHEAD:
            self.run.permutations.append(order)
        target = [values[order]]
        if len(own) == 2:
            if len(theirs) < 2:
                return own, None
            vectors = theirs[0][:, order]
            target.append(vectors * (np.linalg.norm(own[1], axis=0) / np.linalg.norm(vectors, axis=0)))
            if _keeps_scale(name, vectors, _matrices_of(record)):
                target[1] = vectors
        if name == "eigh" and any(np.iscomplexobj(new) > np.iscomplexobj(old) for old, new in zip(own, target)):
            return own, None
        # SciPy returns complex eigenvalues even when they are real.
        return own, [new if np.imag(old).any() else new + 0 * old for old, new in zip(own, target)]


def _is_skewed(own: list[Any], matrix: np.ndarray) -> bool:
    """For a symmetric matrix's repeated eigenvalue, MATLAB gives orthogonal vectors. NumPy's `eig` need not."""
    if len(own) != 2 or not np.array_equal(matrix, matrix.conj().T):
        return False
    vectors = own[1][:, np.abs(own[0]) > _SAME_MATRIX * _largest(own[0])]
    return not np.allclose(vectors.conj().T @ vectors, np.eye(vectors.shape[1]), atol=1e-3)


def _keeps_scale(name: str, vectors: np.ndarray, matrices: list[np.ndarray]) -> bool:
    """Whether the reference's vectors already have the length that the port's function promises."""
    weighted = matrices[1] @ vectors if name == "eigh" and len(matrices) > 1 else vectors
    return bool(np.allclose(np.sum(vectors.conj() * weighted, axis=0), 1, rtol=0, atol=1e-9))


def _dense(value: Any) -> Any:
    if is_sparse(value):
        return value.toarray() if np.prod(value.shape) < 1e7 else None
    return np.asarray(value) if isinstance(value, list) or hasattr(value, "__array__") else value


def _matrices_of(record: Decomposed) -> list[np.ndarray]:
    first, *others = map(_dense, record.inputs)
    return [np.atleast_2d(first)] * (first is not None) + [each for each in others if is_numeric(each) and each.ndim]


def _vectors_of(record: Decomposed) -> list[np.ndarray]:
    if len(record.outputs) == 1 and record.function not in ("null", "orth"):
        return []
    sets = record.outputs[::2] if record.function in ("svd", "svds") else record.outputs[:1]
    return [np.atleast_2d(_dense(each)) for each in sets]


def _largest(values: np.ndarray) -> float:
    return float(np.abs(values).max(initial=0)) or 1.0


def _is_close(one: np.ndarray, other: np.ndarray, tolerance: float) -> bool:
    return one.shape == other.shape and bool(np.abs(one - other).max(initial=0) <= tolerance * _largest(other))


def _is_same_problem(record: Decomposed, name: str, matrices: list[np.ndarray]) -> bool:
    theirs = _matrices_of(record) if record.function == name else []
    return 0 < len(theirs) == len(matrices) and all(map(_is_same_matrix, matrices, theirs))


def _is_same_matrix(own: np.ndarray, theirs: np.ndarray) -> bool:
    """Each element on the scale of its row or column, or one large element would cover for a mistake in the others."""
    if own.shape != theirs.shape:
        return False
    size = np.abs(theirs * 1.0)
    scale = np.minimum.outer(size.max(axis=1, initial=0), size.max(axis=0, initial=0))
    return bool((np.abs(own * 1.0 - theirs) <= np.maximum(_SAME_MATRIX * scale, _UNSEEN * _largest(size))).all())


def _is_settled(own: np.ndarray, target: np.ndarray) -> bool:
    """Values are held to their own size, since later code may sort the ones that are only rounding noise."""
    if own.ndim == 1:
        gaps = np.diff(np.sort(np.abs(target)))
        is_distinct = (gaps > AT_ONCE * _largest(target)).all() or np.array_equal(own, target)
        return bool(is_distinct and (np.abs(own - target) <= AT_ONCE * np.abs(target)).all())
    return _is_close(own, target, AT_ONCE / 8)


def _matching(own: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """For each of the port's eigenvalues, the position of the reference's. Equal ones keep their order."""
    order = np.empty(len(own), int)
    if np.imag(own).any() or np.imag(theirs).any():
        free = np.ones(len(own), bool)
        for k in np.argsort(-np.abs(own), kind="stable"):
            order[k] = np.argmin(np.where(free, np.abs(theirs - own[k]), np.inf))
            free[order[k]] = False
    else:
        order[np.argsort(own.real, kind="stable")] = np.argsort(theirs.real, kind="stable")
    values, counts = np.unique(theirs, return_counts=True)
    for value in values[counts > 1]:
        order[theirs[order] == value] = np.flatnonzero(theirs == value)
    return order


def _phases(own: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """The factor that turns each column to the one of theirs that it is parallel to; 0 where there is none."""
    if own.shape[0] != theirs.shape[0] or not own.size or not theirs.size:
        return np.zeros(own.shape[1])
    cosines = (own / np.linalg.norm(own, axis=0)).conj().T @ (theirs / np.linalg.norm(theirs, axis=0))
    best = cosines[np.arange(len(cosines)), np.abs(cosines).argmax(axis=1)]
    phases = np.where(np.abs(best) > _SAME_DIRECTION, best / np.abs(best), 0)
    return phases if np.iscomplexobj(own) else np.sign(phases.real)


def _turned(name: str, own: list[Any], theirs: list[np.ndarray]) -> list[Any]:
    """The port's outputs with its vectors turned, and the factors that go with them turned back."""
    is_svd = name in ("svd", "svds")
    place = 1 if IN_MATLAB[name] in ("eig", "eigs") else 0
    if not theirs or (len(own) == 1 and name not in ("null_space", "orth")):
        return own
    sides = [own[0], own[2].conj().T] if is_svd else [own[place]]
    phases = max((_phases(side, each) for side in sides for each in theirs), key=np.count_nonzero)
    count = max(side.shape[1] for side in sides)
    phases = np.pad(np.where(phases == 0, 1, phases), (0, count - len(phases)), constant_values=1)
    turned = list(own)
    turned[place] = own[place] * phases[: own[place].shape[1]].astype(own[place].dtype)
    if is_svd or name == "qr":
        rows = turned[2 if is_svd else 1]
        turned[2 if is_svd else 1] = rows * phases[: len(rows), None].conj().astype(rows.dtype)
    return turned


def _their_factors(name: str, own: list[Any], theirs: list[np.ndarray]) -> list[Any] | None:
    """The reference's outputs in the port's form, where they cover them."""
    if name == "svd" and len(own) == len(theirs) == 3:
        theirs = [theirs[0][:, : own[0].shape[1]], theirs[1].diagonal(), theirs[2].conj().T[: len(own[2])]]
    elif name == "qr" and len(own) == len(theirs) == 2:
        theirs = [theirs[0][:, : own[0].shape[1]], theirs[1][: len(own[1])]]
    elif name not in ("null_space", "orth"):
        return None
    fits = all(old.shape == new.shape and old.dtype == new.dtype for old, new in zip(own, theirs))
    return theirs if fits else None
