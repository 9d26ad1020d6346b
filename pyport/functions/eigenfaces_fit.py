from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.pca_fit_project import pca_fit_project
from pyport.matlab import Matrix, Struct


def eigenfaces_fit(S: Matrix, keep: float) -> tuple[Struct, Matrix]:
    """Turk and Pentland's eigenfaces, in the paper's seven steps. The rows of S are the collected faces (step 1)."""
    X = normalize_faces(S)  # step 2
    # Steps 3 to 7: mean face, differences, covariance, leading eigenvectors, weights.
    model, weights = pca_fit_project(X, keep)
    return model, weights
