import numpy as np

from pyport.functions.resample_images import resample_images
from pyport.matlab import Images, Vector, realmin


def face_levels(images: Images) -> tuple[Images, Vector]:
    """Ours: brings each face to grey levels in [0, 1] and to about 50 x 50 pixels, in its own proportions."""
    _, nrows, ncols = images.shape
    cells = np.ceil(8 * np.sqrt([nrows / ncols, ncols / nrows])).astype(int)
    darkest = np.min(images, axis=(1, 2), keepdims=True)
    contrast = np.max(images, axis=(1, 2), keepdims=True) - darkest
    levels = resample_images(images - darkest, 6 * cells[0] + 2, 6 * cells[1] + 2, np.zeros(2)) / np.maximum(
        contrast, realmin
    )
    return levels, cells
