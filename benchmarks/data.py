"""What the benchmarks run on."""

import os
from functools import cache
from pathlib import Path

import numpy as np

from pyport.matlab import Images, Index, Matrix
from pyport.readers import read_labelled
from pyport.suite.faces import generated_faces


def orl_archive() -> Path | None:
    shared = os.environ.get("PYPORT_SHARED")
    return Path(shared, "data", "att_faces.zip") if shared else None


@cache
def faces() -> tuple[str, Images, Index]:
    """ORL where PYPORT_SHARED has it; otherwise as many drawn faces of the same size."""
    archive = orl_archive()
    if archive is None:
        return "drawn faces", *generated_faces(people=40, per_person=10)
    samples = read_labelled(archive)
    return "ORL", samples.X, np.unique(samples.labels, return_inverse=True)[1]


def correlated(n: int, d: int) -> Matrix:
    """Rows whose j-th principal axis has standard deviation 1 / j."""
    rng = np.random.default_rng(0)
    m = min(n, d)
    return rng.normal(size=(n, m)) / np.arange(1, m + 1) @ np.linalg.qr(rng.normal(size=(d, m)))[0].T + 3


def clusters(n: int, d: int, c: int) -> tuple[Matrix, Index]:
    """`c` Gaussian classes of equal size, shuffled."""
    rng = np.random.default_rng(0)
    y = rng.permutation(n) % c
    return rng.normal(size=(n, d)) + 2 * rng.normal(size=(c, d))[y], y
