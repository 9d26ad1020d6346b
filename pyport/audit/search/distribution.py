"""Whether two random functions give results of the same distribution, from many runs of each on its own.

This can show a difference and never prove that there is none: it sees only the measures below, each by itself.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyport.parity.places import leaves, path_of

FALSE_ALARM = 1e-4
"""The most that two equal distributions may be called different, for one input and over all its measures."""
MOST_ELEMENTS = 100
"""Of one array, to be followed one by one. More would only raise the bar for the others."""
ROUNDING = 1e-9


@dataclass(frozen=True)
class Gap:
    output: str
    measure: str
    reference: np.ndarray
    port: np.ndarray
    chance: float

    def __str__(self) -> str:
        sides = [f"{each.mean():.4g} ± {each.std():.2g}" for each in (self.reference, self.port)]
        return (
            f"Over {len(self.port)} runs, {self.measure} is {sides[0]} in the reference and {sides[1]} in the port. "
            f"The chance of such a gap is {self.chance:.0e}."
        )


def widest_gap(name: str, reference: Sequence[Any], port: Sequence[Any], is_index: bool, share: float) -> Gap | None:
    """Each side has one value of the output for each run. `share` is this test's part of FALSE_ALARM."""
    gap = _widest(name, reference, port, 0, share)
    return gap if gap and (not is_index or _widest(name, reference, port, 1, share)) else None


def _widest(name: str, reference: Sequence[Any], port: Sequence[Any], offset: int, share: float) -> Gap | None:
    from scipy.stats import ks_2samp

    ours, theirs = (
        [dict(_measures(name, each, add)) for each in runs] for runs, add in ((reference, 0), (port, offset))
    )
    gaps = []
    for measure in (each for each in ours[0] if all(each in run for run in (*ours, *theirs))):
        one, other = (np.array([run[measure] for run in runs], float) for runs in (ours, theirs))
        ranks = _ranks(np.concatenate([one, other]))
        gaps.append(Gap(name, measure, one, other, ks_2samp(ranks[: len(one)], ranks[len(one) :]).pvalue))
    widest = min(gaps, key=lambda gap: gap.chance)
    return widest if widest.chance < FALSE_ALARM * share / len(gaps) else None


def _ranks(values: np.ndarray) -> np.ndarray:
    """Values that differ only by rounding share a rank, and so do all that are NaN."""
    scale = max(np.abs(values[np.isfinite(values)]).max(initial=0), ROUNDING)
    values = np.nan_to_num(values / scale, nan=4, posinf=2, neginf=-2)
    order = np.argsort(values)
    return np.cumsum(np.diff(values[order], prepend=-3) > ROUNDING)[np.argsort(order)]


def _measures(name: str, value: Any, offset: int) -> Iterator[tuple[str, float]]:
    count = 0
    for place, leaf in leaves(value):
        path = path_of(name, place)
        array = np.array([*map(ord, leaf)]) if isinstance(leaf, str) else np.squeeze(np.nan if leaf is None else leaf)
        array = np.stack([array.real, array.imag], -1) if np.iscomplexobj(array) else array
        count += array.size
        with np.errstate(all="ignore"):
            yield from _array_measures(path, array.astype(float) + offset)
    yield f"the number of elements in `{name}`", count


def _array_measures(path: str, array: np.ndarray) -> Iterator[tuple[str, float]]:
    yield f"the number of dimensions of `{path}`", array.ndim if array.size > 1 else 0
    flat = array.ravel(order="F")
    if flat.size > 1:
        yield f"the number of rows of `{path}`", len(array)
        yield f"the mean of `{path}`", flat.mean()
        yield f"the spread of `{path}`", flat.std()
        yield f"the least of `{path}`", flat.min()
        yield f"the greatest of `{path}`", flat.max()
        yield f"the median of `{path}`", float(np.median(flat))
        yield f"the number of different values in `{path}`", len(np.unique(flat.astype(np.float32)))
        yield f"the mean step between neighbours in `{path}`", np.abs(np.diff(flat)).mean()
    if array.ndim == 2:
        for axis, line in enumerate(("column", "row")):
            yield from (
                (f"the sum of {line} {k} of `{path}`", each)
                for k, each in enumerate(array.sum(axis)[:MOST_ELEMENTS], 1)
            )
        if array.shape[0] == array.shape[1]:
            yield f"the asymmetry of `{path}`", np.abs(array - array.T).sum()
            yield f"the trace of `{path}`", array.trace()
    yield from (
        (f"`{path}({k})`" if flat.size > 1 else f"`{path}`", each) for k, each in enumerate(flat[:MOST_ELEMENTS], 1)
    )
