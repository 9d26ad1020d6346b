"""Mark the elements of np.empty, so that one which is never written cannot pass by luck."""

import numpy as np

_MARK = np.uint64(0x7FF8_0000_DEAD_BEEF)
"""A NaN that no computation makes."""


def marked(array: np.ndarray) -> np.ndarray:
    if array.dtype == np.float64:
        array[...] = _MARK.view(np.float64)
    elif array.dtype.kind in "fc":
        array[...] = np.nan
    elif array.dtype.kind in "iu":
        array[...] = np.iinfo(array.dtype).max - 16
    return array


def is_unwritten(array: np.ndarray) -> np.ndarray:
    return array.view(np.uint64) == _MARK if array.dtype == np.float64 else np.zeros(array.shape, bool)
