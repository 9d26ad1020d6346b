"""The three published listings."""

from typing import Any

from pyport.reference import reference_folder
from pyport.suite.faces import FaceFolder
from pyport.suite.pair import Pair

PUBLISHED_IMAGE_COUNT = 25


def _preparation_inputs(faces: FaceFolder) -> dict[str, Any]:
    count = min(PUBLISHED_IMAGE_COUNT, faces.people * faces.per_person)
    return {"folder": str(faces.folder), "M": count, "irow": faces.rows, "icol": faces.cols}


PCA_STEPS = Pair.shipped("scripts", "pca_steps", paths=(reference_folder() / "toolbox",))
FACE_PREPARATION = Pair.shipped("scripts", "face_preparation", face_inputs=_preparation_inputs)
LDA_THREE_CLASSES = Pair.shipped("scripts", "lda_three_classes")

SCRIPT_PAIRS = {pair.name: pair for pair in (PCA_STEPS, FACE_PREPARATION, LDA_THREE_CLASSES)}
