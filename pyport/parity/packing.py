"""Lists of many small things cross between processes in a few pieces. Pickling each takes longer than making it did."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

_FEWEST = 4


class Packable(list[Any]):
    """Arrays of one type cross as one array. The list arrives as a plain one."""

    def __reduce__(self) -> tuple[Any, ...]:
        if len(self) < _FEWEST or set(map(type, self)) != {np.ndarray} or len({array.dtype for array in self}) > 1:
            return list, (self[:],)
        numbers = np.concatenate(self, axis=None)
        return _unpacked, (numbers, [array.shape for array in self], [0, *accumulate(array.size for array in self)])


def _unpacked(numbers: np.ndarray, shapes: Sequence[tuple[int, ...]], starts: Sequence[int]) -> list[np.ndarray]:
    return [numbers[starts[at] : starts[at + 1]].reshape(shape) for at, shape in enumerate(shapes)]


class Rows(list[Any]):
    """Named tuples of one kind cross as columns."""

    def __reduce__(self) -> tuple[Any, ...]:
        return (_from_columns, (type(self[0]), *zip(*self))) if self else (list, ())  # noqa: B905


def _from_columns(kind: Any, *columns: Sequence[Any]) -> list[Any]:
    return list(map(kind, *columns))
