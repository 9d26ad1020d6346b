"""scikit-learn estimators over `pyport.functions`. Each keeps its fit in `model_`, a dict of plain arrays."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyport.estimators.faces import FaceRecognizer
    from pyport.estimators.fuzzy import FuzzyCMeans
    from pyport.estimators.lda import LDA
    from pyport.estimators.network import PRBFNNClassifier
    from pyport.estimators.paper import PaperRecognizer
    from pyport.estimators.pca import PCA

__all__ = ["LDA", "PCA", "FaceRecognizer", "FuzzyCMeans", "PRBFNNClassifier", "PaperRecognizer"]

_MODULES = {
    "PCA": "pca",
    "LDA": "lda",
    "FuzzyCMeans": "fuzzy",
    "PRBFNNClassifier": "network",
    "FaceRecognizer": "faces",
    "PaperRecognizer": "paper",
}


def __getattr__(name: str) -> Any:
    # scikit-learn takes over a second to import, and scoring with a stored model does without it.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
