"""An evaluation's figures, in words and as JSON."""

from dataclasses import asdict
from typing import Any

import numpy as np

from pyport.experiments.evaluation import Evaluation
from pyport.experiments.models import Rules, rules_in_words, span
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
        "balanced_accuracy": np.mean(confusion.diagonal()[tested > 0] / tested[tested > 0]),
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
    sizes = f"training on {span(found['train_sizes'])} and testing on {span(found['test_sizes'])}"
    how = "none; " if evaluation.test_source else f"{len(accuracies):,} (seed {evaluation.seed}), each "
    return {
        **evaluation.choice.facts,
        **({"Rules": rules_in_words(rules)} if (rules := _rules(evaluation)) else {}),
        "Splits": how + sizes,
        "Accuracy": f"{found['accuracy_mean']:.2%}{spread}",
        "Errors": f"{found['errors']:,} in {counted(found['tests'], 'test')}",
        "By class": f"{found['balanced_accuracy']:.2%} with every class weighted alike",
        "Baseline": f"{found['commonest_class_share']:.2%} by always naming the commonest class",
    }


def lines(evaluation: Evaluation) -> list[str]:
    found = facts(evaluation)
    width = max(map(len, found)) + 2
    return [f"{heading + ':':<{width}}{text}" for heading, text in found.items()]


def as_json(evaluation: Evaluation) -> str:
    samples = evaluation.samples
    return dumps(
        {
            "format_version": FORMAT_VERSION,
            **figures(evaluation),
            "data": samples.source,
            "test_data": evaluation.test_source or None,
            "samples": len(samples.X),
            "notes": evaluation.notes,
            "model": evaluation.choice.name,
            "preparation": evaluation.choice.preparation,
            "parameters": evaluation.choice.estimator.get_params(),
            "seed": evaluation.seed,
            "classes": evaluation.classes,
            "confusion": evaluation.confusion,
            "confused_pairs": [asdict(pair) for pair in evaluation.confused_pairs],
            "rules": [rules._asdict() for rules in _rules(evaluation)],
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


def _rules(evaluation: Evaluation) -> list[Rules]:
    return [trial.rules for trial in evaluation.trials if trial.rules]
