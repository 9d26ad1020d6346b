"""Hypothesis strategies for the scripts' inputs, leaning towards the data that makes the arithmetic hard."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

generators = st.integers(0, 2**32 - 1).map(np.random.default_rng)
scales = st.integers(-8, 8).map(lambda power: 10.0**power)
offsets = st.sampled_from([0, 1, 1e3, 1e6, 1e8])
"""In units of the data's spread."""


@st.composite
def point_clouds(draw):
    """x1 and x2 for pca_steps."""
    n, rng = draw(st.integers(2, 80)), draw(generators)
    match draw(st.sampled_from(["correlated", "collinear", "repeated eigenvalue", "one constant", "whole numbers"])):
        case "correlated":
            points = rng.normal(size=(n, 2)) @ rng.normal(size=(2, 2))
        case "collinear":
            points = np.outer(rng.normal(size=n), rng.normal(size=2))
        case "repeated eigenvalue":
            points = _regular_polygon(n, rng)
        case "one constant":
            points = np.column_stack(rng.permutation([rng.normal(size=n), np.zeros(n)]))
        case _:
            points = draw(arrays(np.int8, (n, 2), elements=st.integers(-5, 5))).astype(float)
            points[0] += 11  # so that the points cannot all coincide
    x1, x2 = (draw(scales) * (points + draw(offsets) * rng.normal(size=2))).T
    return {"x1": x1.copy(), "x2": x2.copy()}


@st.composite
def three_classes(draw):
    """c1, c2 and c3 for lda_three_classes, in 3 to 10 dimensions.

    One class may be a single point, or flat; `sw` is always invertible.
    """
    rng, d = draw(generators), draw(st.integers(3, 10))
    sizes = draw(st.permutations([draw(st.integers(2 * d, 60)), draw(st.integers(1, 60)), draw(st.integers(1, 60))]))
    spreads = [rng.normal(size=(size, d)) * rng.uniform(0.5, 2, d) for size in sizes]
    means = 4 * rng.normal(size=(3, d))
    match draw(st.sampled_from(["general", "collinear class", "collinear means", "repeated eigenvalue"])):
        case "collinear class":
            smallest = int(np.argmin(sizes))
            spreads[smallest] = np.outer(rng.normal(size=sizes[smallest]), rng.normal(size=d))
        case "collinear means":
            spreads = [spread - spread.mean(axis=0) for spread in spreads]
            means = np.outer([-3, 1, 4], rng.normal(size=d))
        case "repeated eigenvalue":
            spreads = [np.vstack([np.eye(d), -np.eye(d)])] * 3
            means = 4 * _regular_polygon(3, rng) @ np.linalg.qr(means.T)[0][:, :2].T
    scale, offset = draw(scales), draw(offsets) * rng.normal(size=d)
    return {f"c{k + 1}": scale * (spreads[k] + means[k] + offset) for k in range(3)}


@st.composite
def image_stacks(draw):
    """Small images for face_preparation: any shades, few shades, or one."""
    shape = draw(st.tuples(st.integers(1, 6), st.integers(2, 9), st.integers(2, 9)))
    darkest = draw(st.integers(1, 254))  # Octave, unlike MATLAB, reads an image of only 0 and 255 as logical
    brightest = draw(st.integers(darkest, 254))
    return draw(generators).integers(darkest, brightest, shape, np.uint8, endpoint=True)


def _regular_polygon(corners, rng):
    angles = rng.uniform(0, 7) + 2 * np.pi * np.arange(corners) / corners
    return np.column_stack([np.cos(angles), np.sin(angles)])
