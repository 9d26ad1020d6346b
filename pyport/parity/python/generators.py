"""NumPy's and Python's random functions, computed from the reference's draws."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np

from pyport.parity.python.draws import DrawPool, Owner
from pyport.parity.trace import Draw, Site

_NOT_DRAWS = ("seed", "get_state", "set_state", "getstate", "setstate", "spawn", "jumped")
SEEDERS = ("seed", "default_rng", "RandomState")
_FUNCTION_OF = {"uniform": "rand", "normal": "randn"}


@dataclass(frozen=True)
class Unreplayed:
    """A random call that did not get the reference's draws. With `draw`, it asks for something else than that one."""

    site: Site
    reason: str
    draw: Draw | None = None
    is_surplus: bool = False


class _NotReplayed(Exception):  # noqa: N818
    def __init__(self, reason: str, draw: Draw | None = None, is_surplus: bool = False) -> None:
        self.reason, self.draw, self.is_surplus = reason, draw, is_surplus


def is_random(function: Any) -> bool:
    owner = getattr(function, "__self__", None)
    if isinstance(owner, (np.random.Generator, np.random.RandomState, random.Random)):
        return function.__name__ not in _NOT_DRAWS
    return owner is not None and function.__name__ == "rvs" and hasattr(owner, "ppf")


def seeding(function: Any, pool: DrawPool) -> Any:
    """Replay would hide a port that starts its generator twice from the same seed, and so repeats its draws."""

    def seed(*args: Any, **options: Any) -> Any:
        for value in (*args, *options.values()):
            if isinstance(value, (int, np.integer)):
                pool.note_seed(int(value))
        return function(*args, **options)

    return seed if (getattr(function, "__module__", None) or "random").startswith(("numpy.", "random")) else function


def replayed(
    function: Any, pool: DrawPool, site: Site, owner: Owner | None, on_miss: Callable[[Unreplayed], None]
) -> Any:
    """A stand-in for a generator's method. Where it cannot replay, it says so and lets the real one draw."""
    kind = _Python if isinstance(function.__self__, random.Random) else _NumPy
    formula = getattr(kind(pool, owner, function.__self__), function.__name__, None)

    def draw(*args: Any, **options: Any) -> Any:
        try:
            if formula is None:
                raise _NotReplayed(f"`{function.__name__}` draws cannot be replayed")
            return formula(*args, **options)
        except _NotReplayed as miss:
            on_miss(Unreplayed(site, miss.reason, miss.draw, miss.is_surplus))
            return function(*args, **options)

    return draw


def _shape(size: Any, *parameters: Any) -> tuple[int, ...]:
    if size is None:
        return np.broadcast_shapes(*map(np.shape, parameters))
    # An empty array checks the size as NumPy's own function would.
    return np.empty(size, "V0").shape


@dataclass
class _Source:
    pool: DrawPool
    owner: Owner | None
    generator: Any

    def _take(self, kind: str, shape: tuple[int, ...]) -> Any:
        other = "normal" if kind == "uniform" else "uniform"
        rival = self.pool.next_draw(other, self.owner, own_only=True)
        if rival and rival.values.size == prod(shape) and not self.pool.next_draw(kind, self.owner, own_only=True):
            raise _NotReplayed(f"the port draws {kind} values where the reference calls {_FUNCTION_OF[other]}", rival)
        draw, values = self.pool.next_draw(kind, self.owner), self.pool.take(kind, self.owner, shape)
        if values is None:
            raise _NotReplayed(f"the port asks for more {kind} draws than the reference made", is_surplus=True)
        if values.size and (fault := self.pool.seeding_fault(kind, float(values.flat[0]))):
            raise _NotReplayed(fault, draw)
        return values if shape else float(values)

    def _below(self, width: int, shape: tuple[int, ...]) -> Any:
        """Integers from 0 to width - 1: the reference's randi, or else what floor(width * rand) gives."""
        draw = self._first_of("integer", "uniform")
        if draw and draw.kind == "uniform":
            values = np.floor(self._take("uniform", shape) * width)
        else:
            self._check_width(draw, width)
            values = self.pool.take("integer", self.owner, shape)
            if draw is None or values is None:
                raise _NotReplayed("the port asks for more random integers than the reference drew", is_surplus=True)
            values = values - draw.bounds[0]
        return values.astype(np.int64)[()]

    def _order(self, count: int, kept: int) -> np.ndarray:
        """The reference's randperm, or else the order that sorts its rand."""
        draw = self._first_of("permutation", "uniform")
        if draw and draw.kind == "uniform" and draw.values.size == count:
            return np.argsort(self._take("uniform", (count,)))[:kept]
        if draw is None or draw.kind != "permutation":
            raise _NotReplayed("the port asks for more permutations than the reference drew", is_surplus=True)
        self._check_width(draw, count)
        self.pool.take("permutation", self.owner, (draw.values.size,))
        first = draw.values.ravel().astype(np.int64) - 1
        return np.concatenate([first, np.setdiff1d(np.arange(count), first)])[:kept]

    def _first_of(self, *kinds: str) -> Draw | None:
        draws = (self.pool.next_draw(kind, self.owner, own_only) for own_only in (True, False) for kind in kinds)
        return next((draw for draw in draws if draw), None)

    def _check_width(self, draw: Draw | None, width: int) -> None:
        if draw and (expected := draw.bounds[1] - draw.bounds[0] + 1) != width:
            self.pool.take(draw.kind, self.owner, (draw.values.size,))
            raise _NotReplayed(f"the port draws from {width} values where the reference draws from {expected}", draw)


class _NumPy(_Source):
    def random(self, size: Any = None, dtype: Any = float) -> Any:
        values = self._take("uniform", _shape(size))
        return values if size is None else values.astype(dtype)

    random_sample = random

    def standard_normal(self, size: Any = None, dtype: Any = float) -> Any:
        values = self._take("normal", _shape(size))
        return values if size is None else values.astype(dtype)

    def rand(self, *size: int) -> Any:
        return self.random(size or None)

    def randn(self, *size: int) -> Any:
        return self.standard_normal(size or None)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return np.add(low, np.subtract(high, low) * self._take("uniform", _shape(size, low, high)))

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return np.add(loc, np.multiply(scale, self._take("normal", _shape(size, loc, scale))))

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        return np.exp(self.normal(mean, sigma, size))

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        return np.multiply(scale, -np.log(self._take("uniform", _shape(size, scale))))

    def standard_exponential(self, size: Any = None) -> Any:
        return self.exponential(1.0, size)

    def multivariate_normal(self, mean: Any, cov: Any, size: Any = None, **options: Any) -> Any:
        return mean + self._take("normal", (*_shape(size), len(mean))) @ np.linalg.cholesky(cov).T

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        if np.any(np.not_equal(n, 1)):
            raise _NotReplayed("`binomial` draws of more than one trial cannot be replayed")
        return np.less(self._take("uniform", _shape(size, p)), p).astype(np.int64)

    def integers(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False) -> Any:
        low, high = (0, low) if high is None else (low, high)
        if np.ndim(low) or np.ndim(high):
            raise _NotReplayed("random integers with an array of limits cannot be replayed")
        return (int(low) + self._below(int(high) - int(low) + endpoint, _shape(size))).astype(dtype)

    randint = integers

    def permutation(self, x: Any, axis: int = 0) -> np.ndarray:
        items = np.arange(x) if np.ndim(x) == 0 else np.asarray(x)
        return items.take(self._order(items.shape[axis], items.shape[axis]), axis)

    def shuffle(self, x: Any) -> None:
        order = self._order(len(x), len(x))
        x[:] = x[order] if isinstance(x, np.ndarray) else [x[k] for k in order]

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None, **options: Any) -> Any:
        items, shape = np.arange(a) if np.ndim(a) == 0 else np.asarray(a), _shape(size)
        if p is None:
            chosen = self._below(len(items), shape) if replace else self._order(len(items), prod(shape)).reshape(shape)
        elif replace:
            chosen = np.minimum(np.searchsorted(np.cumsum(p), self._take("uniform", shape)), len(items) - 1)
        else:
            raise _NotReplayed("a weighted `choice` without replacement cannot be replayed")
        return items[chosen]

    def rvs(self, *args: Any, size: Any = None, random_state: Any = None, **options: Any) -> Any:
        """SciPy's normal and uniform distributions."""
        name = getattr(self.generator, "dist", self.generator).name
        if name not in ("norm", "uniform"):
            raise _NotReplayed(f"draws from scipy.stats.{name} cannot be replayed")
        if name == "norm":
            return self.normal(self.generator.mean(*args, **options), self.generator.std(*args, **options), size)
        low, high = self.generator.support(*args, **options)
        return self.uniform(low, high, size)


class _Python(_Source):
    def random(self) -> float:
        return float(self._take("uniform", ()))

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        return mu + sigma * float(self._take("normal", ()))

    normalvariate = gauss

    def choice(self, seq: Any) -> Any:
        return seq[self._below(len(seq), ())]

    def randrange(self, *limits: int) -> int:
        return int(self.choice(range(*limits)))

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def sample(self, population: Any, k: int) -> list[Any]:
        return [population[each] for each in self._order(len(population), k)]

    def shuffle(self, x: list[Any]) -> None:
        x[:] = self.sample(x, len(x))
