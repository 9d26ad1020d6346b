"""Random divisions of each class into training and test samples, with copies kept on one side."""

import hashlib
from typing import NamedTuple

import numpy as np

from pyport.readers import BadInput, Samples
from pyport.readers.errors import counted, listing, quoted

IMAGE_TRAIN_SHARE = 0.5  # the usual protocol on ORL
TABLE_TRAIN_SHARE = 0.7


class Split(NamedTuple):
    train: np.ndarray
    test: np.ndarray


def originals(samples: Samples) -> np.ndarray:
    """For each sample, the index of the first that has the same values."""
    X = samples.X
    first: dict[bytes, int] = {}
    found = np.array([first.setdefault(hashlib.sha1((x + 0).tobytes()).digest(), k) for k, x in enumerate(X)])
    if len(first) < len(X) and X.ndim == 2 and _rows_repeat_by_chance(X):
        return np.arange(len(X))
    return found


def _rows_repeat_by_chance(X: np.ndarray) -> bool:
    """Equal rows are separate observations if there are few possible ones: the birthday bound."""
    possible = 1
    for column in X.T:
        possible *= len(np.unique(column))
        if possible > len(X) ** 2:
            return False
    return True


def draw_splits(
    samples: Samples,
    count: int,
    seed: int = 0,
    train_per_class: int | None = None,
    train_share: float | None = None,
    original: np.ndarray | None = None,
) -> list[Split]:
    """`count` splits, each with every class on both sides. A longer run starts with the splits of a shorter one.

    Copies are not drawn: each goes where its original goes. `original` is `originals(samples)`, if already at hand.
    """
    original = originals(samples) if original is None else original
    members = _members_by_class(samples, original)
    share = train_share or (IMAGE_TRAIN_SHARE if samples.layout.is_images else TABLE_TRAIN_SHARE)
    _check_sizes(samples, members, train_per_class)
    sizes = [train_per_class or min(max(int(share * len(m) + 0.5), 1), len(m) - 1) for m in members.values()]
    rng = np.random.default_rng(seed)
    splits = []
    for _ in range(count):
        drawn = [rng.permutation(m)[:size] for m, size in zip(members.values(), sizes, strict=True)]
        in_training = np.isin(original, np.concatenate(drawn))
        splits.append(Split(np.flatnonzero(in_training), np.flatnonzero(~in_training)))
    return splits


def _members_by_class(samples: Samples, original: np.ndarray) -> dict[str, list[int]]:
    """Classes come in the order of the file, so that renaming one changes no split."""
    members: dict[str, list[int]] = {}
    for k, label in enumerate(samples.labels.tolist()):
        distinct = members.setdefault(label, [])
        if original[k] == k:
            distinct.append(k)
    return members


def copy_notes(samples: Samples, original: np.ndarray) -> list[str]:
    copies = np.flatnonzero(original != np.arange(len(original))).tolist()
    disputed = [k for k in copies if samples.labels[k] != samples.labels[original[k]]]

    def example(indices: list[int]) -> str:
        return f"{samples.place(indices[0])} repeats {samples.place(original[indices[0]])}"

    notes = []
    if copies:
        notes.append(f"Kept {counted(len(copies), 'duplicate')} on the same side of each split: {example(copies)}.")
    if disputed:
        notes.append(f"Found {counted(len(disputed), 'duplicate')} with another class: {example(disputed)}.")
    return notes


def lone_sample_notes(samples: Samples) -> list[str]:
    """A class of one sample can be learnt, but it is more often a slip of the pen."""
    labels, first, sizes = np.unique(samples.labels, return_index=True, return_counts=True)
    lone = [f"{quoted(labels[k])} ({samples.place(first[k])})" for k in np.flatnonzero(sizes == 1)]
    return [f"Classes with only one sample: {listing(lone, most=4)}."] if lone else []


def check_classes(samples: Samples) -> None:
    if (samples.labels == samples.labels[0]).all():
        raise BadInput(f"{samples.source} has only one class, {quoted(samples.labels[0])}; at least two are needed.")
    count = len(np.unique(samples.labels))
    if not samples.layout.is_images and count > max(20, len(samples.labels) / 2):
        raise BadInput(
            f"{samples.source}: {count:,} of its {len(samples.labels):,} labels differ, as a measurement's or a "
            "name's would. Choose a column of classes with --label."
        )


def _check_sizes(samples: Samples, members: dict[str, list[int]], train_per_class: int | None) -> None:
    check_classes(samples)
    needed = (train_per_class or 1) + 1
    small = [label for label, distinct in members.items() if len(distinct) < needed]
    if small:
        label = small[0]
        rows = np.flatnonzero(samples.labels == label).tolist()
        size = counted(len(members[label]), "sample" if len(rows) == len(members[label]) else "distinct sample")
        others = f" Also too small: {listing(map(quoted, small[1:]), most=5)}." if small[1:] else ""
        raise BadInput(
            f"{samples.source}: the class {quoted(label)} has {size} ({listing(map(samples.place, rows), most=2)}), "
            f"too few to train on {needed - 1} and test on another.{others}"
        )
