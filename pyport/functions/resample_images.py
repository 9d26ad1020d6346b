from pyport.functions.gaussian_weights import gaussian_weights
from pyport.matlab import Images, Vector


def resample_images(images: Images, h: int, w: int, shift: Vector) -> Images:
    """Smooths and resamples a stack of images."""
    n, nrows, ncols = images.shape
    A = gaussian_weights(nrows, h, shift[0])
    B = gaussian_weights(ncols, w, shift[1])
    narrow = (images.reshape(-1, ncols) @ B.T).reshape(n, nrows, w)
    small = A @ narrow
    return small
