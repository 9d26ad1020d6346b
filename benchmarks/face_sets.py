"""Public sets of faces. ORL is always there; PYPORT_FACE_SETS may name a folder with the others."""

import os
from pathlib import Path

from benchmarks.data import orl_archive
from pyport.experiments.datasets import fetch_orl
from pyport.readers import ReadOptions, read_labelled

FILES = {
    "Yale": ("Yale_32x32.mat", (32, 32)),
    "Yale B": ("YaleB_32x32.mat", (32, 32)),
    "PIE": ("PIE_32x32.mat", (32, 32)),
    "AR": ("warpAR10P.mat", (60, 40)),
}


def face_sets(names):
    sets = {"ORL": read_labelled(orl_archive() or fetch_orl())}
    folder = os.environ.get("PYPORT_FACE_SETS")
    for name, (file, shape) in FILES.items():
        if name in names and folder and Path(folder, file).exists():
            sets[name] = read_labelled(Path(folder, file), ReadOptions(image_shape=shape))
    return sets
