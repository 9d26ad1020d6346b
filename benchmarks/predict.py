"""The face commands from start to exit."""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import joblib
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from benchmarks.commands import PYPORT, output_of, watch
from benchmarks.data import faces
from benchmarks.timing import alternate, duration, size, table

TITLE = "The face commands"
PEER = """
import sys, joblib, numpy, PIL.Image
print(joblib.load(sys.argv[1]).predict(numpy.asarray(PIL.Image.open(sys.argv[2])).reshape(1, -1)))
"""


def run() -> str:
    name, images, people = faces()
    with TemporaryDirectory() as scratch:
        folder, model = Path(scratch, "faces"), Path(scratch, "faces.model")
        for number, (image, person) in enumerate(zip(images, people, strict=True)):
            file = folder / f"person{person}" / f"{number}.png"
            file.parent.mkdir(parents=True, exist_ok=True)
            Image.fromarray(image).save(file)
        pipeline = Path(scratch, "pipeline.joblib")
        joblib.dump(make_pipeline(PCA(80), SVC()).fit(images.reshape(len(images), -1), people), pipeline)
        commands = {
            f"`pyport train`, {name}, {len(images)} images": (PYPORT, "train", folder, "-o", model),
            "`pyport predict`, one image": (PYPORT, "predict", model, file),
            f"`pyport predict`, {len(images)} images": (PYPORT, "predict", model, folder),
            "`pyport evaluate`, 10 splits": (PYPORT, "evaluate", folder, "--splits", "10"),
            "peer: a stored scikit-learn pipeline, one image": (sys.executable, "-c", PEER, pipeline, file),
        }
        runs = alternate({work: partial(output_of, *command) for work, command in commands.items()}, rounds=2)
        if file.parent.name not in runs["`pyport predict`, one image"].value.replace(str(file), ""):
            raise SystemExit("pyport predict named the wrong person, so its speed means nothing.")
        rows = [(work, duration(runs[work].seconds), size(watch(*commands[work]).peak_bytes)) for work in commands]
    return table(("Command", "Time", "Peak memory"), rows)
