import numpy as np


def nearest(x):
    y = np.round(x)
    return y


def doubled(x):
    return 2 * x
