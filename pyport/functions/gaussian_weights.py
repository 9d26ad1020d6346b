import numpy as np

from pyport.matlab import Matrix


def gaussian_weights(n: int, m: int, shift: float) -> Matrix:
    """The weights that resample a line of n pixels to m, each a Gaussian average of its neighbourhood."""
    centre = (np.arange(m) + 0.5) * n / m + shift * n
    width = max(n / m, 1) / 2
    E = ((np.arange(n) + 0.5 - centre[:, None]) / width) ** 2 / 2
    G = np.exp(-np.minimum(E - np.min(E, axis=1, keepdims=True), 50))  # the nearest pixel weighs 1, also past the edge
    A = G / np.sum(G, axis=1, keepdims=True)
    return A
