from pyport.matlab import Matrix, Struct


def project(model: Struct, X: Matrix) -> Matrix:
    """The coordinates of the rows of X on the axes of a model from pca_fit, lda_fit or fisherfaces_fit."""
    Y = (X - model["mu"]) @ model["W"]
    return Y
