"""What all the examples of one array have in common, and new arrays that have it too."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from pyport.audit.toolboxes.usage import Usage
from pyport.audit.values import rank
from pyport.parity.values import is_whole

PRINTED = 1e-3
"""A rotation or a unit vector that was typed in has only a few digits."""
ROUNDING = 1e-12

Test = Callable[[np.ndarray], object]


def _close(one: np.ndarray, other: np.ndarray | float, tolerance: float = ROUNDING) -> bool:
    return bool(np.all(np.abs(one - other) <= tolerance * max(np.abs(one).max(), np.finfo(float).tiny)))


def _square(test: Test) -> Test:
    return lambda a: a.shape[0] == a.shape[1] > 1 and test(a)


def _vector(test: Test, least: int = 3) -> Test:
    """Two elements are in order by chance."""
    return lambda a: rank(a) == 1 and a.size >= least and test(a.ravel())


def _is_connected(a: np.ndarray) -> bool:
    reach = (a != 0) + np.eye(len(a))
    for _ in range(len(a).bit_length()):
        reach = np.sign(reach @ reach)
    return bool(reach.all())


def _is_orthonormal(a: np.ndarray) -> bool:
    return rank(a) == 2 and _close(a.T @ a, np.eye(a.shape[1]), PRINTED)


def _is_rotation(a: np.ndarray) -> bool:
    return len(a) in (2, 3) and _is_orthonormal(a) and np.linalg.det(a) > 0


def _least_eigenvalue(a: np.ndarray) -> float:
    return float(np.linalg.eigvalsh(a)[0] / (np.abs(a).max() or 1)) if _close(a, a.T) else -1.0


_RANGE: dict[str, Test] = {
    "real": lambda a: not np.iscomplexobj(a),
    "whole": is_whole,
    "count or share": lambda a: a.size <= 1 and is_whole(a[np.abs(a) > 1]),
    "binary": lambda a: np.isin(a, (0, 1)).all(),
    "nonnegative": lambda a: (a.real >= 0).all(),
    "nonpositive": lambda a: (a.real <= 0).all(),
    "nonzero": lambda a: a.all(),
    "at most one": lambda a: (np.abs(a) <= 1).all(),
}
_STRUCTURE: dict[str, Test] = {
    "symmetric": _square(lambda a: _close(a, a.conj().T)),
    "skew": _square(lambda a: _close(a, -a.T)),
    "hollow": _square(lambda a: not a.diagonal().any()),
    "unit diagonal": _square(lambda a: _close(a.diagonal(), 1)),
    "upper": _square(lambda a: not np.tril(a, -1).any()),
    "lower": _square(lambda a: not np.triu(a, 1).any()),
    "definite": _square(lambda a: _least_eigenvalue(a) > 1e-9),
    "semidefinite": _square(lambda a: _least_eigenvalue(a) > -ROUNDING),
    "connected": _square(lambda a: not a.diagonal().any() and not _close(a, -a.T) and _is_connected(a)),
    "orthonormal": _is_orthonormal,
    "rotation": _square(_is_rotation),
    "rigid": _square(lambda a: _is_rotation(a[:-1, :-1]) and _close(a[-1], np.eye(len(a))[-1])),
    "twist": _square(lambda a: len(a) in (3, 4) and _close(a[:-1, :-1], -a[:-1, :-1].T) and not a[-1].any()),
    "rows sum to one": lambda a: a.shape[1] > 1 and (a >= 0).all() and _close(a.sum(axis=1), 1, 1e-9),
    "columns sum to one": lambda a: a.shape[0] > 1 and (a >= 0).all() and _close(a.sum(axis=0), 1, 1e-9),
    "unit length": _vector(lambda a: abs(np.linalg.norm(a) - 1) < PRINTED, 2),
    "ascending": _vector(lambda a: (np.diff(a) >= 0).all(), 2),
    "descending": _vector(lambda a: (np.diff(a) <= 0).all(), 2),
    "distinct": _vector(lambda a: len(np.unique(a)) == a.size, 2),
    "evenly spaced": _vector(lambda a: _close(np.diff(a), a[1] - a[0], 1e-9), 2),
    "labels": lambda a: a.size > 1 and np.array_equal(np.unique(a), np.arange(len(np.unique(a))) + 1),
}
_ORDER = {"ascending", "descending", "distinct", "evenly spaced"}
_TURNS = {"orthonormal", "rigid", "twist", "skew", "unit length"}
SPATIAL = ("rotation", "rigid", "twist")
"""These belong to the plane or to space, so their size is fixed."""
SQUARE = ("symmetric", "skew", "hollow", "unit diagonal", "upper", "lower", "orthonormal")
STYLES = ("plain", "ties", "halves", "zeros", "limits", "magnitudes", "repeats", "nothing", "nan", "inf")


@dataclass(frozen=True)
class Traits:
    """`scale` is the largest magnitude seen, and `density` the share of elements that were not zero."""

    has: frozenset[str]
    scale: float
    density: float
    dtype: np.dtype
    limits: tuple[float, ...] = ()
    styles: tuple[str, ...] = STYLES[:1]

    def holds(self, array: np.ndarray) -> bool:
        return self.has <= traits_in(array, self.has)


def traits_in(array: np.ndarray, wanted: frozenset[str] | None = None) -> frozenset[str]:
    """A stack has the structure that each of its pages has."""
    numbers = array.astype(np.result_type(array, float))
    finite = np.isfinite(numbers)
    pages = [*np.moveaxis(np.where(finite, numbers, 1).reshape(*array.shape[:2], -1), -1, 0)] if array.size else []
    found = {name for name, test in _RANGE.items() if (wanted is None or name in wanted) and test(numbers[finite])}
    tests = {name: test for name, test in _STRUCTURE.items() if wanted is None or name in wanted}
    return frozenset(found | {name for name, test in tests.items() if all(test(page) for page in pages)})


def shared_traits(values: Sequence[np.ndarray], usage: Usage, special: bool) -> Traits:
    """What the examples share, less what is chance, and less what the source shows that it does not need."""
    values = [each for each in values if each.size] or [np.ones((1, 1))]
    has = set(frozenset.intersection(*map(traits_in, values)))
    every = np.concatenate([each.ravel() for each in values]).astype(np.result_type(*values, float))
    finite = np.abs(every[np.isfinite(every)])
    _drop_chance(has, values, usage)
    _drop_handled(has, usage, is_scalar=all(each.size == 1 for each in values))
    styles = ["plain", "ties", "halves", "repeats"]
    styles += ["zeros", "nothing"][: 1 + ("zero" in usage.handles)] if "nonzero" not in has else []
    styles += ["limits"] * bool(usage.limits)
    # What is held against a constant may be far from the number that it is made from.
    is_free = not usage.roles & {"count", "index"} and "at most one" not in has and values[0].dtype.kind == "f"
    styles += ["magnitudes"] * bool(usage.limits and is_free and all(each.size == 1 for each in values))
    for style, test in (("nan", np.isnan), ("inf", np.isinf)):
        styles += [style] * bool(special or style in usage.handles or test(every).any())
    scale, density = float(finite.max(initial=0)) or 1.0, np.count_nonzero(every) / every.size
    return Traits(frozenset(has), scale, density, np.result_type(*values), tuple(sorted(usage.limits)), tuple(styles))


def _drop_chance(has: set[str], values: Sequence[np.ndarray], usage: Usage) -> None:
    longest = max(each.size for each in values)
    is_index = bool(usage.roles & {"index", "labels"})
    if "labels" in has and "distinct" in has and not is_index:
        has.remove("labels")
    if longest < 3 or {"ascending", "descending"} <= has:
        has -= _ORDER | {"labels"}
    if not has & {"ascending", "descending", "labels"} and not is_index:
        has -= _ORDER
    if has & {"whole", "at most one"}:
        has.discard("count or share")
    if longest < 5:
        has.discard("evenly spaced")
    if all(len(np.unique(each)) == 1 for each in values) and longest > 1:
        has -= {"binary", "whole"} if not is_index and values[0].dtype != bool else set()
    if has & _TURNS:
        has -= {"whole", "binary", "nonnegative", "nonpositive", "nonzero", "at most one", "labels", *_ORDER}
        has -= {"upper", "lower", "unit diagonal", "connected", "rows sum to one", "columns sum to one"}
    if has & {"orthonormal", "rigid"}:
        has -= {"symmetric", "definite", "semidefinite", "hollow"}
    if not has & {"nonnegative", "nonpositive"}:
        has.discard("nonzero")
    if longest == 1:
        has -= {"binary", "at most one"} if "whole" in has and values[0].dtype != bool else set()


def _drop_handled(has: set[str], usage: Usage, is_scalar: bool) -> None:
    is_discrete = bool(usage.roles & {"index", "count", "labels"}) or bool(has & {"binary", "labels"})
    is_share = is_scalar and {"nonnegative", "at most one"} <= has
    if "disorder" in usage.handles:
        has -= _ORDER
    if "fractions" in usage.handles and not is_discrete:
        has -= {"whole", "count or share"}
    if usage.handles & ({"negatives"} if is_share or "hollow" in has else {"signs"}) and not is_discrete:
        has -= {"nonnegative", "nonpositive", "nonzero"}
    if 0 in usage.options or ("zero" in usage.handles and not is_scalar and not is_discrete):
        has.discard("nonzero")
    if any(abs(limit) > 1 for limit in usage.limits) and "binary" not in has:
        has.discard("at most one")


def make(shape: tuple[int, ...], traits: Traits, style: str, rng: np.random.Generator) -> np.ndarray:
    """An array in one of STYLES. Traits and styles can conflict, so the caller asks whether the traits hold."""
    if len(shape) > 2:
        pages = [make(shape[:2], traits, style, rng) for _ in range(int(np.prod(shape[2:])))]
        return np.stack(pages, axis=-1).reshape(shape)
    values = _elements(shape, traits, style, rng)
    if "real" not in traits.has:
        values = values + 1j * _elements(shape, traits, style, rng)
    with np.errstate(all="ignore"):
        values = _structured(values, traits.has, style, rng) + 0.0
        if style in ("nan", "inf") and traits.dtype.kind in "fc":
            row, column = (rng.integers(length) for length in shape)
            values[row, column] = float(style)
            if "symmetric" in traits.has:
                values[column, row] = float(style)
        return values.astype(traits.dtype)


def _elements(shape: tuple[int, ...], traits: Traits, style: str, rng: np.random.Generator) -> np.ndarray:
    has = traits.has
    top = 1.0 if "at most one" in has else traits.scale * rng.choice([0.5, 1, 2])
    top = min(top, np.iinfo(traits.dtype).max) if traits.dtype.kind in "iu" else top
    top = max(top, 4.0) if "whole" in has and "at most one" not in has else top
    values = rng.uniform(0.02, 1, shape) * top
    if style == "ties":
        # Powers of two keep the ties exact through sums and products.
        values = rng.choice([0.25, 0.5, 0.75], shape) * 2.0 ** np.floor(np.log2(top))
    elif style == "halves":
        values = rng.integers(0, int(np.clip(top, 4, 50)), shape) + 0.5 if top > 1 else rng.integers(1, 8, shape) / 8
    if has & {"whole", "count or share"}:
        values = np.where((values > 1) | ("whole" in has), np.ceil(values), values)
    if "nonnegative" not in has:
        values *= -1 if "nonpositive" in has else rng.choice([-1, 1], shape)
    if style == "limits" and traits.limits:
        near = rng.choice(traits.limits, shape)
        near = (
            near + rng.integers(-1, 2, shape)
            if "whole" in has
            else near * rng.choice([1, 1, 0.5, 2, 0.96875, 1.03125], shape)
        )
        values = np.where(rng.random(shape) < (1 if values.size == 1 else 0.5), near, values)
    if style == "magnitudes":
        values = values * 10.0 ** rng.choice([1, 1, 2, 3] if "whole" in has else [-2, -1, 1, 2])
    is_pattern = bool(has & {"binary", "hollow"}) and not has & _TURNS
    if "nonzero" not in has and (style == "zeros" or is_pattern):
        usual = np.clip(traits.density * rng.uniform(0.8, 1.6), 0.3, 1) if style != "zeros" else 0.55
        values *= rng.random(shape) < (usual if values.size > 1 or "binary" in has else 0)
    if style == "repeats" and min(shape) > 1:
        values[-1] = values[0]
        values[:, rng.integers(shape[1])] = values[0, 0] if rng.random() < 0.5 else values[:, 0]
    return values * (style != "nothing")


def _structured(values: np.ndarray, has: frozenset[str], style: str, rng: np.random.Generator) -> np.ndarray:
    if has & {"rigid", "twist"} and "skew" not in has:
        inner = frozenset({"rotation", "orthonormal"} if "rigid" in has else {"skew"})
        block = values[:-1, :-1] * (style not in ("zeros", "nothing") or "rigid" in has)
        values[:-1, :-1] = _structured(block, inner, style, rng)
        values[-1] = np.eye(len(values))[-1] * ("rigid" in has)
        return values
    if "orthonormal" in has:
        return _orthonormal(values.shape, "rotation" in has, style, rng)
    if "labels" in has:
        count = values.size if "distinct" in has else rng.integers(2, max(min(values.size // 2, 4), 2) + 1)
        values = rng.permutation(np.arange(values.size) % count + 1.0).reshape(values.shape)
    if has & {*SQUARE, *SPATIAL} and values.shape[0] != values.shape[1]:
        return values
    if "semidefinite" in has:
        values = values @ values.conj().T
        values += np.eye(len(values)) * np.ceil(np.abs(values).max() / 8) * ("definite" in has)
        values /= 2.0 ** np.ceil(np.log2(np.abs(values).max() or 1)) if "at most one" in has else 1
    for name, impose in _IMPOSE.items():
        if name in has:
            values = impose(values)
    return values


def _orthonormal(shape: tuple[int, ...], is_rotation: bool, style: str, rng: np.random.Generator) -> np.ndarray:
    """Apart from the plain ones, these are the exact turns, where formulas have their special cases."""
    size = max(shape)
    if style == "plain":
        turn = np.linalg.qr(rng.normal(size=(size, size)))[0]
    else:
        turn = np.eye(size)[rng.permutation(size) if style in ("ties", "repeats") else slice(None)]
        turn = turn * rng.choice([-1, 1], size) if style != "nothing" else turn
    if is_rotation and np.linalg.det(turn) < 0:
        turn[:, rng.integers(size)] *= -1
    return turn[: shape[0], : shape[1]]


def _with_unit_diagonal(a: np.ndarray) -> np.ndarray:
    spread = np.sqrt(np.abs(a.diagonal()))
    scaled = a / np.outer(spread, spread) if _least_eigenvalue(a) >= 0 else a
    return np.where(np.eye(len(a)), 1, scaled)


def _sorted(a: np.ndarray, step: int) -> np.ndarray:
    return np.sort(a, axis=None)[::step].reshape(a.shape)


_IMPOSE: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "upper": np.triu,
    "lower": np.tril,
    "symmetric": lambda a: np.triu(a, 1) + np.triu(a, 1).conj().T + np.diag(a.diagonal().real),
    "skew": lambda a: np.triu(a, 1) - np.triu(a, 1).T,
    "hollow": lambda a: a - np.diag(a.diagonal()),
    "unit diagonal": _with_unit_diagonal,
    "evenly spaced": lambda a: a.flat[0] + abs(a.flat[-1]) * np.arange(a.size).reshape(a.shape),
    "ascending": partial(_sorted, step=1),
    "descending": partial(_sorted, step=-1),
    "rows sum to one": lambda a: a / a.sum(axis=1, keepdims=True),
    "columns sum to one": lambda a: a / a.sum(axis=0),
    "unit length": lambda a: a / np.linalg.norm(a),
}
