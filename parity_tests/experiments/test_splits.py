"""Splits keep every class on both sides, and copies on one."""

import numpy as np
import pytest

from pyport.experiments.splits import copy_notes, draw_splits, originals
from pyport.readers import BadInput, Layout, Samples

RNG = np.random.default_rng(0)
IMAGES = RNG.integers(0, 256, (30, 4, 3), dtype=np.uint8)
PEOPLE = np.repeat(["a", "b", "c"], 10)


def samples_of(X, labels=PEOPLE):
    return Samples("data", X, np.array(labels), range(1, len(X) + 1), Layout(X.shape[1:]))


def test_each_class_gives_the_count_asked_for():
    splits = draw_splits(samples_of(IMAGES), 5, train_per_class=3)
    for train, test in splits:
        assert PEOPLE[train].tolist() == list("aaabbbccc")
        assert sorted([*train, *test]) == list(range(30))
    assert len({tuple(train) for train, _ in splits}) == 5


def test_default_shares_and_both_sides_at_extreme_ones():
    table = samples_of(RNG.normal(size=(30, 2)))
    assert len(draw_splits(samples_of(IMAGES), 1)[0].train) == 15
    assert [len(draw_splits(table, 1, train_share=share)[0].train) for share in (None, 0.01, 0.99)] == [21, 3, 27]


def test_a_seed_fixes_the_splits_whatever_the_classes_are_called():
    def first(labels, count, seed):
        return draw_splits(samples_of(IMAGES, labels), count, seed)[0].train.tolist()

    assert first(PEOPLE, 1, seed=4) == first(PEOPLE[::-1], 7, seed=4) != first(PEOPLE, 1, seed=5)


@pytest.mark.parametrize("X", [IMAGES, IMAGES.reshape(30, -1).astype(float)], ids=["images", "rows"])
def test_copies_never_fall_on_both_sides(X):
    X = X.copy()
    X[[1, 2, 15, 29]] = X[[0, 0, 12, 3]]  # the last is filed under another person
    samples = samples_of(X)
    for train, test in draw_splits(samples, 50):
        assert not {X[k].tobytes() for k in train} & {X[k].tobytes() for k in test}
        assert set(PEOPLE[train]) == set(PEOPLE[test]) == {"a", "b", "c"}
    kept, disputed = copy_notes(samples, originals(samples))
    assert kept.startswith("Kept 4 duplicates")
    assert "30 repeats" in disputed


def test_coarse_rows_that_repeat_by_chance_are_separate_samples():
    answers = np.repeat([[0.0, 1], [1, 0], [1, 1]], 10, axis=0)
    assert len(draw_splits(samples_of(answers), 1)[0].train) == 21


@pytest.mark.parametrize(
    ("X", "labels", "count", "message"),
    [
        (IMAGES, [*PEOPLE[:-1], "d"], None, r"class 'd' has 1 sample \(image 30\)"),
        (IMAGES, PEOPLE, 10, "class 'a' has 10 samples .* too few to train on 10 .* Also too small: 'b', 'c'"),
        (IMAGES[[*range(20), *[20] * 10]], PEOPLE, None, "class 'c' has 1 distinct sample"),
        (IMAGES, ["a"] * 30, None, "only one class"),
    ],
)
def test_a_class_too_small_to_split(X, labels, count, message):
    with pytest.raises(BadInput, match=message):
        draw_splits(samples_of(X, labels), 1, train_per_class=count)
