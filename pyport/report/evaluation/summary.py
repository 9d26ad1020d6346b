"""An evaluation's figures, in words and as JSON."""

from typing import Any

import numpy as np

from pyport.experiments.evaluation import Evaluation
from pyport.readers.errors import counted
from pyport.report.json_report import dumps

FORMAT_VERSION = 1


def figures(evaluation: Evaluation) -> dict[str, Any]:
    accuracies, confusion = evaluation.accuracies, evaluation.confusion
    tested = confusion.sum(axis=1)
    return {
        "accuracy_mean": accuracies.mean(),
        "accuracy_std": accuracies.std(ddof=1) if len(accuracies) > 1 else None,
        "accuracies": accuracies,
        "balanced_accuracy": np.mean(confusion.diagonal() / tested),
        "commonest_class_share": tested.max() / tested.sum(),
        "errors": tested.sum() - confusion.trace(),
        "tests": tested.sum(),
        "train_sizes": [len(trial.split.train) for trial in evaluation.trials],
        "test_sizes": [len(trial.split.test) for trial in evaluation.trials],
    }


def facts(evaluation: Evaluation) -> dict[str, str]:
    """Each line of the summary, by its heading."""
    found, accuracies = figures(evaluation), evaluation.accuracies
    spread = ""
    if len(accuracies) > 1:
        spread = (
            f" (standard deviation {found['accuracy_std']:.2%}, from {accuracies.min():.2%} to {accuracies.max():.2%})"
        )
    return {
        "Model": evaluation.choice.description,
        "Splits": f"{len(accuracies):,} (seed {evaluation.seed}), each training on {_range(found['train_sizes'])} "
        f"and testing on {_range(found['test_sizes'])}",
        "Accuracy": f"{found['accuracy_mean']:.2%}{spread}",
        "Errors": f"{found['errors']:,} in {counted(found['tests'], 'test')}",
        "By class": f"{found['balanced_accuracy']:.2%} with every class weighted alike",
        "Baseline": f"{found['commonest_class_share']:.2%} by always naming the commonest class",
    }


def lines(evaluation: Evaluation) -> list[str]:
    return [f"{heading + ':':<10}{text}" for heading, text in facts(evaluation).items()]


def as_json(evaluation: Evaluation) -> str:
    samples = evaluation.samples
    return dumps(
        {
            "format_version": FORMAT_VERSION,
            **figures(evaluation),
            "data": samples.source,
            "samples": len(samples.X),
            "notes": evaluation.notes,
            "model": evaluation.choice.name,
            "parameters": evaluation.choice.estimator.get_params(),
            "seed": evaluation.seed,
            "classes": evaluation.classes,
            "confusion": evaluation.confusion,
            "misclassified": [
                {
                    "sample": samples.place(mistake.index),
                    "label": samples.labels[mistake.index],
                    "taken_for": mistake.taken_for,
                    "times": mistake.times,
                    "tested": mistake.tested,
                }
                for mistake in evaluation.mistakes
            ],
            "pso_histories": [trial.pso_history for trial in evaluation.trials if len(trial.pso_history)],
        }
    )


def _range(sizes: list[int]) -> str:
    return f"{min(sizes):,}" if min(sizes) == max(sizes) else f"{min(sizes):,} to {max(sizes):,}"
