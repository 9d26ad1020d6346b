"""The estimator that `--model`, `--pso` and `--set` name."""

import warnings
from ast import literal_eval
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

from pyport.estimators import LDA, FaceRecognizer, PaperRecognizer, PRBFNNClassifier
from pyport.estimators.base import collapse_message
from pyport.estimators.network import CONSEQUENTS
from pyport.estimators.scoring import NETWORK_STAGES
from pyport.functions.count_rules import count_rules
from pyport.readers import BadInput, Samples
from pyport.readers.errors import listing, quoted

# Training works on a square matrix with a side of the rows or of the coefficients, whichever are fewer.
# Past this side, a table's network has linear consequents unless quadratic ones are asked for.
LARGEST_DEFAULT_NETWORK = 6_000
MOST_IMAGES = 20_000  # training takes about 0.5 MB for each, whatever its size

_STAGES = {
    "pca": "eigenfaces",
    "eigenfaces": "eigenfaces",
    "lda": "fisherfaces",
    "pca-lda": "fisherfaces",
    "fisherfaces": "fisherfaces",
    "network": "network",
    "prbfnn": "network",
    "paper": "paper",
} | dict.fromkeys(CONSEQUENTS, "network")

_SWITCHES = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_PREPARATIONS = {"details": "edges of the fine detail and of the whole face", "edges": "edges of the whole face"}


@dataclass(frozen=True)
class ModelChoice:
    name: str
    estimator: Any  # never fitted itself

    @property
    def uses_pso(self) -> bool:
        return bool(getattr(self.estimator, "pso", False))

    @property
    def description(self) -> str:
        estimator = self.estimator
        if isinstance(estimator, LDA):
            return f"LDA, then the {'nearest class mean' if estimator.priors == 'equal' else 'likeliest class'}"
        stage = getattr(estimator, "stage", None)
        if stage == "eigenfaces":
            return "eigenfaces, then the nearest neighbour"
        if stage == "fisherfaces":
            return "PCA and LDA (Fisherfaces), then the nearest class mean"
        network = f"polynomial RBF network with {estimator.consequent} consequents"
        whose = {"paper": "the paper's: eigenfaces, LDA, then a ", "network": "PCA, LDA, then our ", None: ""}[stage]
        return f"{whose}{network}{', tuned by PSO' if self.uses_pso else ''}"

    @property
    def preparation(self) -> str | None:
        """None for a table."""
        return self.estimator.chosen_preparation() if isinstance(self.estimator, FaceRecognizer) else None

    @property
    def facts(self) -> dict[str, str]:
        """The lines that name the model in a summary, by heading."""
        if self.preparation is None:
            return {"Model": self.description}
        if self.preparation == "none":
            return {"Model": self.description, "Preparation": "none: the pixels, each face normalised"}
        kinds = {"shifted": self.estimator.shift, "mirrored": self.estimator.mirror}
        copies = [name for name, is_on in kinds.items() if is_on]
        extra = f", with {' and '.join(copies)} copies of each training face" if copies else ""
        prepared = f"{self.preparation} (ours): {_PREPARATIONS[self.preparation]}{extra}"
        return {"Model": self.description, "Preparation": prepared}

    def fit(self, X: np.ndarray, labels: np.ndarray) -> Any:
        try:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # `Rules` tells of it
                return clone(self.estimator).fit(X, labels)
        except (ValueError, TypeError) as error:  # scikit-learn raises the second for a parameter
            raise BadInput(f"The model cannot be fitted: {error}") from error
        except MemoryError as error:
            raise BadInput(f"The model needs more memory than this machine has. {error}") from error


class Rules(NamedTuple):
    """What fuzzy c-means made of a network's rules."""

    total: int
    distinct: int
    fuzzifier: float

    @classmethod
    def of(cls, fitted: Any) -> "Rules | None":
        has_rules = getattr(fitted, "n_rules_", 0)
        return cls(fitted.n_rules_, fitted.n_distinct_rules_, fitted.fuzzifier_) if has_rules else None


def rules_in_words(fits: Sequence[Rules]) -> str:
    totals, distinct, fuzzifiers = zip(*fits, strict=True)
    how_many = "all" if distinct == totals else span(distinct)
    merged = " (rules that are not distinct have merged, and act as one)" if distinct != totals else ""
    return f"{span(totals)}, {how_many} distinct, with fuzzifier {span(fuzzifiers, '.3g')}{merged}"


def span(values: Sequence[float], spec: str = ",") -> str:
    return " to ".join(dict.fromkeys(format(end, spec) for end in (min(values), max(values))))


def collapse_notes(choice: ModelChoice, fits: Sequence[Rules | None]) -> list[str]:
    """A warning about the worst of these fits, if the user's own fuzzifier let its rules merge."""
    worst = min(filter(None, fits), key=lambda rules: rules.distinct / rules.total, default=None)
    if not worst or worst.distinct == worst.total or choice.uses_pso or choice.estimator.fuzzifier == "auto":
        return []
    if isinstance(choice.estimator, PaperRecognizer):
        return []  # It has no "auto" to advise, and the line about the rules says how many are distinct.
    return [f"Warning: {collapse_message(worst.distinct, worst.total, 'rules', worst.fuzzifier, is_chosen=False)}"]


def choose_model(
    name: str,
    samples: Samples,
    *,
    pso: bool = False,
    settings: Sequence[str] = (),
    seed: int = 0,
    calibrate: bool = False,
) -> ModelChoice:
    """Calibration changes no label, so only a model that is to give scores needs it."""
    name = name.strip().lower().replace("+", "-").replace("_", "-")
    if name not in _STAGES:
        raise BadInput(f"There is no model {quoted(name)}. Choose from {', '.join(_STAGES)}.")
    stage = _STAGES[name]
    if pso and stage not in NETWORK_STAGES:
        raise BadInput(f"--pso tunes the network, which --model {name} stops short of.")
    consequent = {"consequent": name} if name in CONSEQUENTS else {}
    estimator: Any
    if samples.layout.is_images:
        if len(samples.X) > MOST_IMAGES:
            raise BadInput(f"{samples.source} holds {len(samples.X):,} images; the limit is {MOST_IMAGES:,}.")
        estimator = PaperRecognizer() if stage == "paper" else FaceRecognizer(stage=stage)
    elif stage in ("eigenfaces", "paper"):
        raise BadInput(f"--model {name} is for images. For a table, choose lda, network, {', '.join(CONSEQUENTS)}.")
    elif stage == "fisherfaces":
        estimator = LDA()
    else:
        estimator = PRBFNNClassifier()
        n, d = samples.X.shape
        if min(n, count_rules(n, d, len(np.unique(samples.labels)), 2) * comb(d + 2, 2)) > LARGEST_DEFAULT_NETWORK:
            estimator.set_params(consequent="linear")
    if not isinstance(estimator, LDA):
        estimator.set_params(pso=pso or estimator.pso, random_state=seed, **consequent)
    estimator.set_params(calibrate=calibrate).set_params(**_parsed(settings, estimator))
    return ModelChoice(name, estimator)


def _parsed(settings: Sequence[str], estimator: Any) -> dict[str, Any]:
    defaults = estimator.get_params()
    known = [name for name in defaults if name != "n_jobs"]
    parameters: dict[str, Any] = {}
    for setting in settings:
        name, equals, text = map(str.strip, setting.partition("="))
        if not equals or name not in known:
            raise BadInput(f"--set {quoted(setting)}: give NAME=VALUE, with a name from {listing(known, most=40)}.")
        if isinstance(defaults[name], bool):
            if text.lower() not in _SWITCHES:
                raise BadInput(f"--set {quoted(setting)}: give true or false.")
            parameters[name] = _SWITCHES[text.lower()]
            continue
        try:
            parameters[name] = literal_eval(text)
        except (ValueError, SyntaxError):
            parameters[name] = text
    return parameters
