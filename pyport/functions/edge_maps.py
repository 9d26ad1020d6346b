import numpy as np

from pyport.matlab import Images


def edge_maps(images: Images) -> Images:
    """Ours: how steeply each image brightens in each of eight directions."""
    gx = images[:, 1:-1, 2:] - images[:, 1:-1, :-2]
    gy = images[:, 2:, 1:-1] - images[:, :-2, 1:-1]
    weight = 1 / (gx**2 + gy**2 + 1e-12)
    # The cube of a slope over its squared length is length * cos(angle) ** 3: an edge counts mostly for one direction.
    slopes = np.concatenate(
        [
            gx * gx * gx * weight,
            gy * gy * gy * weight,
            (gx + gy) ** 2 * (gx + gy) * weight / np.sqrt(8),
            (gx - gy) ** 2 * (gx - gy) * weight / np.sqrt(8),
        ]
    )
    E = np.maximum(np.concatenate([slopes, -slopes]), 0)
    return E
