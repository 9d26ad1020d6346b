"""NumPy's and Python's random functions, computed from the reference's draws.

The real function is always called first, so it refuses what it would refuse, and gives the shape and type to match.
"""

from __future__ import annotations

import copy
import random
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np

from pyport.parity.worker.draws import DrawPool
from pyport.parity.worker.job import Drawn, Miss

_GENERATORS = (np.random.Generator, np.random.RandomState, random.Random)
_NOT_DRAWS = ("seed", "get_state", "set_state", "getstate", "setstate", "spawn", "jumped")
_PLAIN = {"rand": "uniform", "random": "uniform", "randn": "normal", "standard_normal": "normal"}
"""Without arguments, these give one draw as it is."""
_FUNCTION_OF = {"uniform": "rand", "normal": "randn"}


class _NotReplayed(Exception):  # noqa: N818
    """With `draw`, the port asks for something else than the reference drew there."""

    def __init__(self, reason: str, draw: Drawn | None = None) -> None:
        self.reason, self.draw = reason, draw


def is_random(function: Any) -> bool:
    owner = getattr(function, "__self__", None)
    if isinstance(owner, _GENERATORS):
        return function.__name__ not in _NOT_DRAWS
    return owner is not None and function.__name__ == "rvs"


def replayed(function: Any, pool: DrawPool, site: int) -> Any:
    """A stand-in for a generator's method. Where it cannot replay, it says so and gives the real draws."""
    name, generator = function.__name__, function.__self__

    def draw(*args: Any, **options: Any) -> Any:
        state = _state(generator, options) if pool.watches_repeats(generator) else ""
        is_plain = name in _PLAIN and not (args or options or state)
        if is_plain and (single := pool.next_single(_PLAIN[name], site)) is not None:
            function()
            return single
        source = (_Python if isinstance(generator, random.Random) else _NumPy)(pool, site, generator, state)
        own = function(*(map(copy.copy, args) if name == "shuffle" else args), **options)
        out = options.pop("out", None)
        try:
            values = _computed(source, name, args, options if out is None else options | {"size": out.shape}, own)
        except _NotReplayed as miss:
            if all(each.site != site for each in pool.record.misses):
                pool.record.misses.append(
                    Miss(site, miss.reason, miss.draw.statement if miss.draw else 0, bool(miss.draw))
                )
            return function(*args, **options) if name == "shuffle" else own
        if out is None:
            return values
        out[...] = values
        return out

    return draw


def _computed(source: _Source, name: str, args: Any, options: Any, own: Any) -> Any:
    try:
        values = getattr(source, name)(*args, **options)
    except (AttributeError, TypeError, ValueError, IndexError) as error:
        raise _NotReplayed(
            f"draws by `{name}` cannot be replayed" + " with these arguments" * hasattr(source, name)
        ) from error
    if type(own) is type(values) is float:
        return values
    if isinstance(own, (np.ndarray, np.generic)) and np.shape(values) != own.shape:
        raise _NotReplayed(f"draws by `{name}` cannot be replayed with these arguments")
    if isinstance(own, np.ndarray):
        return np.asarray(values).astype(own.dtype)
    return type(own)(values) if isinstance(own, (int, float)) and np.ndim(values) == 0 else values


def _state(generator: Any, options: dict[str, Any]) -> str:
    """What decides the generator's next draws."""
    if not isinstance(generator, _GENERATORS):
        given = options.get("random_state")
        generator = generator.random_state if given is None else given
    if isinstance(generator, np.random.Generator):
        return repr(generator.bit_generator.state)
    if isinstance(generator, np.random.RandomState):
        _, key, *position = generator.get_state()
        return repr((hash(np.asarray(key).tobytes()), position))
    if isinstance(generator, random.SystemRandom):
        return ""  # It has no state, and so never repeats itself.
    return repr(hash(generator.getstate()) if isinstance(generator, random.Random) else generator)


def _shape(size: Any, *parameters: Any) -> tuple[int, ...]:
    if size is None:
        return np.broadcast_shapes(*map(np.shape, parameters)) if parameters else ()
    return tuple(map(int, np.atleast_1d(size)))


@dataclass
class _Source:
    """`state` is the generator's before this call, or "" once that is no longer watched."""

    pool: DrawPool
    site: int
    generator: Any
    state: str

    def _take(self, kind: str, shape: tuple[int, ...]) -> Any:
        if not shape and not self.state and (single := self.pool.next_single(kind, self.site)) is not None:
            return single
        other = "normal" if kind == "uniform" else "uniform"
        rival = self.pool.next_draw(other, self.site, own_only=True)
        if rival and np.size(rival.values) == prod(shape) and not self.pool.next_draw(kind, self.site, own_only=True):
            raise _NotReplayed(f"the port draws {kind} values where the reference calls {_FUNCTION_OF[other]}", rival)
        draw, values = self.pool.next_draw(kind, self.site), self.pool.take(kind, self.site, shape)
        if values is None:
            raise _NotReplayed(f"the port asks for more {kind} draws than the reference made")
        self._check_seeding(kind, values, draw)
        return values if shape else float(values)

    def _check_seeding(self, kind: str, values: np.ndarray, draw: Drawn | None) -> None:
        if not values.size or not self.state:
            return
        if fault := self.pool.seeding_fault(kind + self.state, float(values.flat[0]), kind not in _FUNCTION_OF):
            raise _NotReplayed(fault, draw)

    def _converted(self, kind: str, shape: tuple[int, ...]) -> Any:
        """Draws to make another distribution from, which the reference may do by another formula."""
        self.pool.record.converted.add(self.site)
        return self._take(kind, shape)

    def _below(self, width: int, shape: tuple[int, ...]) -> Any:
        """Integers from 0 to width - 1: the reference's randi, or else what floor(width * rand) gives."""
        draw = self._first_of("integer", "uniform")
        if draw and draw.kind == "uniform":
            values = np.floor(self._converted("uniform", shape) * width)
        else:
            self._check_width(draw, width)
            values = self.pool.take("integer", self.site, shape)
            if draw is None or values is None:
                raise _NotReplayed("the port asks for more random integers than the reference drew")
            values = values - draw.bounds[0]
            self._check_seeding(f"below {width}", values, draw)
        return values.astype(np.int64)[()]

    def _order(self, count: int, kept: int) -> np.ndarray:
        """The reference's randperm, or else the order that sorts its rand."""
        draw = self._first_of("permutation", "uniform")
        if draw and draw.kind == "uniform" and np.size(draw.values) == count:
            return np.argsort(self._converted("uniform", (count,)))[:kept]
        draw = self._first_of("permutation")
        if draw is None:
            raise _NotReplayed("the port asks for more permutations than the reference drew")
        self._check_width(draw, count)
        self.pool.take("permutation", self.site, (np.size(draw.values),))
        first = np.ravel(draw.values).astype(np.int64) - 1
        self._check_seeding(f"order of {count}", first, draw)
        return np.concatenate([first, np.setdiff1d(np.arange(count), first)])[:kept]

    def _first_of(self, *kinds: str) -> Drawn | None:
        draws = (self.pool.next_draw(kind, self.site, own_only) for own_only in (True, False) for kind in kinds)
        return next((draw for draw in draws if draw), None)

    def _check_width(self, draw: Drawn | None, width: int) -> None:
        if draw and (expected := draw.bounds[1] - draw.bounds[0] + 1) != width:
            self.pool.take(draw.kind, self.site, (np.size(draw.values),))
            raise _NotReplayed(f"the port draws from {width} values where the reference draws from {expected}", draw)


class _NumPy(_Source):
    def random(self, size: Any = None, dtype: Any = float) -> Any:
        values = self._take("uniform", _shape(size))
        return values if size is None else values.astype(dtype)

    random_sample = sample = ranf = random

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
        return np.multiply(scale, -np.log(self._converted("uniform", _shape(size, scale))))

    def standard_exponential(self, size: Any = None) -> Any:
        return self.exponential(1.0, size)

    def multivariate_normal(self, mean: Any, cov: Any, size: Any = None, **options: Any) -> Any:
        return mean + self._converted("normal", (*_shape(size), len(mean))) @ np.linalg.cholesky(cov).T

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        if np.any(np.not_equal(n, 1)):
            raise _NotReplayed("`binomial` draws of more than one trial cannot be replayed")
        return np.less(self._converted("uniform", _shape(size, p)), p).astype(np.int64)

    def integers(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False) -> Any:
        low, high = (0, low) if high is None else (low, high)
        if np.ndim(low) or np.ndim(high):
            raise _NotReplayed("random integers with an array of limits cannot be replayed")
        return (int(low) + self._below(int(high) - int(low) + endpoint, _shape(size))).astype(dtype)

    randint = integers

    def permutation(self, x: Any, axis: int = 0) -> np.ndarray:
        items = np.arange(x) if np.ndim(x) == 0 else np.asarray(x)
        return items.take(self._order(items.shape[axis], items.shape[axis]), axis)

    def shuffle(self, x: Any, axis: int = 0) -> None:
        x[:] = self.permutation(x, axis) if isinstance(x, np.ndarray) else [x[k] for k in self._order(len(x), len(x))]

    def choice(
        self, a: Any, size: Any = None, replace: bool = True, p: Any = None, axis: int = 0, shuffle: bool = True
    ) -> Any:
        items, shape = np.arange(a) if np.ndim(a) == 0 else np.asarray(a), _shape(size)
        count = items.shape[axis]
        if p is None:
            chosen = self._below(count, shape) if replace else self._order(count, prod(shape)).reshape(shape)
        elif replace:
            chosen = np.minimum(np.searchsorted(np.cumsum(p), self._converted("uniform", shape)), count - 1)
        else:
            raise _NotReplayed("a weighted `choice` without replacement cannot be replayed")
        return items.take(chosen, axis)

    def rvs(self, *args: Any, size: Any = None, random_state: Any = None, **options: Any) -> Any:
        """SciPy's normal and uniform distributions."""
        name = getattr(getattr(self.generator, "dist", self.generator), "name", type(self.generator).__name__)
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
