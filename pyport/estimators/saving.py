"""The model file: a zip of `model.json` and NumPy arrays, with no pickle. docs/data-formats.md describes it."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile, ZipInfo

import numpy as np

from pyport import estimators
from pyport.estimators.familiar_rows import summary_of_kept_rows
from pyport.estimators.scoring import Judgement, judge_faces, judge_rows, lda_proba, network_proba
from pyport.files import replacing
from pyport.readers import BadInput, Layout, Samples
from pyport.readers.limits import open_zip

FORMAT = "pyport model"
FORMAT_VERSION = 3
_MANIFEST = "model.json"
_JUDGES: dict[str, Callable[..., Judgement]] = {
    "LDA": partial(judge_rows, lda_proba),
    "PRBFNNClassifier": partial(judge_rows, network_proba),
    "FaceRecognizer": judge_faces,
    "PaperRecognizer": judge_faces,
}


class Prediction(NamedTuple):
    labels: np.ndarray
    scores: np.ndarray  # the probability of each label
    unfamiliar: np.ndarray | None  # a model of format 1 cannot tell


@dataclass(frozen=True)
class SavedModel:
    """A model file's contents, as plain data."""

    path: Path
    estimator: str
    parameters: dict[str, Any]
    fitted: dict[str, Any]
    layout: Layout

    def as_estimator(self) -> Any:
        estimator = getattr(estimators, self.estimator)(**self.parameters)
        vars(estimator).update(self.fitted)
        return estimator

    def label(self, samples: Samples) -> tuple[np.ndarray, np.ndarray]:
        """Each sample's class, and the model's confidence in it."""
        return self.predict(samples)[:2]

    def predict(self, samples: Samples) -> Prediction:
        """scikit-learn, slow to import, is not needed."""
        if self.estimator not in _JUDGES:
            raise BadInput(f"{self.path} holds a {self.estimator}, which gives no labels.")
        try:
            with np.errstate(all="ignore"):
                probabilities, unfamiliarity = _JUDGES[self.estimator](self.fitted["model_"], samples.X)
            labels, scores = self.fitted["classes_"][probabilities.argmax(axis=1)], probabilities.max(axis=1)
        except (LookupError, TypeError, ValueError) as error:
            raise BadInput(f"{self.path} is damaged: its parts do not fit together ({error}).") from error
        if not np.isfinite(scores).all():
            place = samples.place(int(np.argmin(np.isfinite(scores))))
            raise BadInput(f"{samples.source}, {place}: the values are too large for the model to score.")
        return Prediction(labels, scores, None if unfamiliarity is None else ~(unfamiliarity <= 1))


def save_model(estimator: Any, path: Path | str, layout: Layout | None = None) -> None:
    """Write a fitted estimator of `pyport.estimators`, whole or not at all. One model always gives the same bytes."""
    from sklearn.utils.validation import check_is_fitted

    name = type(estimator).__name__
    if name not in estimators.__all__ or type(estimator) is not getattr(estimators, name):
        raise TypeError(f"Only pyport's own estimators can be saved, not {type(estimator)}.")
    check_is_fitted(estimator)
    arrays: dict[str, np.ndarray] = {}
    fitted = {key: value for key, value in vars(estimator).items() if key.endswith("_")}
    manifest = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "estimator": name,
        "input": asdict(layout or _layout_of(estimator)),
        "parameters": _encoded(estimator.get_params(), "parameters", arrays),
        "fitted": _encoded(fitted, "fitted", arrays),
    }
    with replacing(Path(path).resolve()) as draft, ZipFile(draft, "w") as archive:
        archive.writestr(ZipInfo(_MANIFEST), json.dumps(manifest, indent=1))
        for member, array in arrays.items():
            with archive.open(ZipInfo(member), "w", force_zip64=True) as file:
                np.lib.format.write_array(file, array, allow_pickle=False)


def is_model(path: Path) -> bool:
    """Other programs' archives have a model.json too, so its content decides."""
    try:
        with open_zip(path, "a pyport model") as archive:
            return bool(json.loads(archive.read(_MANIFEST))["format"] == FORMAT)
    except Exception:  # any way in which a file is not such an archive
        return False


def load_model(path: Path | str) -> Any:
    """The fitted estimator in a file from `save_model` or `pyport train`."""
    return read_model(Path(path)).as_estimator()


def read_model(path: Path) -> SavedModel:
    try:
        with open_zip(path, "a pyport model") as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] != FORMAT or manifest["version"] < 1:
                raise ValueError("its format is unknown")
            if manifest["version"] > FORMAT_VERSION:
                raise BadInput(
                    f"{path} is a model of format {manifest['version']}, from a newer pyport; "
                    f"this one reads up to format {FORMAT_VERSION}. Upgrade pyport."
                )
            if manifest["estimator"] not in estimators.__all__:
                raise ValueError("its estimator is unknown")
            parameters, fitted = (_decoded(manifest[part], archive) for part in ("parameters", "fitted"))
        if manifest["version"] == 1:
            _from_first_format(manifest["estimator"], parameters, fitted["model_"])
        if "kept" in fitted["model_"]:
            fitted["model_"]["familiar"] = summary_of_kept_rows(fitted["model_"].pop("kept"))
        layout: Any = {
            key: tuple(value) if isinstance(value, list) else value for key, value in manifest["input"].items()
        }
        return SavedModel(path, manifest["estimator"], parameters, fitted, Layout(**layout))
    except BadInput:
        raise
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise BadInput(f"Cannot read the model {path}: {error.strerror}.") from error
    except Exception as error:  # a failed checksum, or any part that is missing or malformed
        raise BadInput(f"{path} is damaged, or is not a pyport model ({error}).") from error


def _from_first_format(estimator: str, parameters: dict[str, Any], model: dict[str, Any]) -> None:
    """Write out what went without saying: equal priors, unweighted classes, and rules that see the inputs alone."""
    if estimator == "LDA":
        parameters["priors"] = "equal"
        model["log_priors"] = np.zeros(len(model["centres"]))
    if estimator in ("PRBFNNClassifier", "FaceRecognizer"):
        parameters |= {"class_weight": None, "calibrate": False}
    if "A" in (network := model.get("network", model)):
        network["W"] = np.zeros((len(network["mu"]), 0))
        network["epochs"] = parameters["n_epochs"]


def _layout_of(estimator: Any) -> Layout:
    if hasattr(estimator, "image_shape_"):
        return Layout(tuple(map(int, estimator.image_shape_)))
    count = int(estimator.n_features_in_)
    return Layout((count,), tuple(getattr(estimator, "feature_names_in_", ())), tuple(range(count)), count)


def _encoded(value: Any, name: str, arrays: dict[str, np.ndarray]) -> Any:
    """JSON for a value. Arrays are put into `arrays`, and the JSON names them."""
    if isinstance(value, dict) and not all(isinstance(key, str) for key in value):  # weights by class
        return {"pairs": _encoded(tuple(value.items()), name, arrays)}
    if isinstance(value, dict):
        return {"fields": {key: _encoded(item, f"{name}/{key}", arrays) for key, item in value.items()}}
    if isinstance(value, np.ndarray) and value.dtype == object:  # names of classes or columns
        return {"objects": [_encoded(item, name, arrays) for item in value]}
    if isinstance(value, np.ndarray):
        arrays[f"{name}.npy"] = value
        return {"array": f"{name}.npy"}
    if isinstance(value, tuple | list):
        items = [_encoded(item, f"{name}/{k}", arrays) for k, item in enumerate(value)]
        return items if isinstance(value, tuple) else {"list": items}
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    raise TypeError(f"{name} cannot be saved: it is a {type(value).__name__}.")


def _decoded(value: Any, archive: ZipFile) -> Any:
    match value:
        case {"fields": fields}:
            return {key: _decoded(item, archive) for key, item in fields.items()}
        case {"pairs": pairs}:
            return dict(_decoded(pairs, archive))
        case {"list": items}:
            return list(_decoded(items, archive))
        case {"objects": items}:
            return np.array(items, dtype=object)
        case {"array": member}:
            return np.lib.format.read_array(BytesIO(archive.read(member)), allow_pickle=False)
        case list():
            return tuple(_decoded(item, archive) for item in value)
    return value
