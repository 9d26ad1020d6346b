import numpy as np

from pyport.functions.edge_maps import edge_maps
from pyport.functions.smooth_images import smooth_images
from pyport.matlab import Images


def even_edges(images: Images) -> Images:
    """Ours: each edge's strength relative to those around it, so that dim parts count as much as bright ones."""
    n, nrows, ncols = images.shape
    E = edge_maps(images)
    around = smooth_images(np.sum(E.reshape(8, n, nrows - 2, ncols - 2), axis=0), 6)
    # Without a least strength, the noise in a flat region would become edges.
    least = 0.25 * np.mean(np.mean(around, axis=2, keepdims=True), axis=1, keepdims=True) + 1e-3
    R = E / np.tile(around + least, (8, 1, 1))
    return R
