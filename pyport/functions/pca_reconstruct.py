from pyport.matlab import Matrix, Struct


def pca_reconstruct(model: Struct, Y: Matrix) -> Matrix:
    """The points that have coordinates Y on the leading principal axes."""
    X = Y @ model["W"][:, : Y.shape[1]].T + model["mu"]
    return X
