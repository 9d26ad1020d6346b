from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.pca_fit import pca_fit
from pyport.functions.project import project
from pyport.matlab import Matrix, Struct


def eigenfaces_fit(S: Matrix, keep: float) -> tuple[Struct, Matrix]:
    """Turk and Pentland's eigenfaces, in the paper's seven steps. The rows of S are the collected faces (step 1)."""
    X = normalize_faces(S)  # step 2
    model = pca_fit(X, keep)  # steps 3 to 6: mean face, differences, covariance, leading eigenvectors
    weights = project(model, X)  # step 7
    return model, weights
