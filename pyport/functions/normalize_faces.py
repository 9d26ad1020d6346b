import numpy as np

from pyport.matlab import Matrix, realmin


def normalize_faces(S: Matrix) -> Matrix:
    """Gives each face mean 0 and standard deviation 1, whatever its brightness and contrast."""
    D = S - S[:, :1]  # exactly zero in a flat image
    D -= np.mean(D, axis=1, keepdims=True)
    X = D / np.maximum(np.sqrt(np.vecdot(D, D) / S.shape[1]), realmin)[:, None]
    return X
