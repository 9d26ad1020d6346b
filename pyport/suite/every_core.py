"""The shipped checks are independent, so they share out the machine's cores."""

import gc
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_MOST_WORKERS = 4
"""Each starts an Octave of its own, and with more than this they only wait for the longest check."""


def on_every_core(work: Callable[[Item], Answer], items: Sequence[Item]) -> Iterator[Answer]:
    """The answers in the order of the items, each as soon as it is known."""
    from joblib import Parallel, cpu_count, delayed

    workers = max(min(cpu_count(), _MOST_WORKERS, len(items)), 1)
    parallel = Parallel(
        workers, return_as="generator", batch_size=1, pre_dispatch="all", max_nbytes=None, initializer=collect_less
    )
    return iter(parallel(map(delayed(work), items)))


def collect_less() -> None:
    gc.set_threshold(10_000)  # A check makes many objects, and little garbage.
