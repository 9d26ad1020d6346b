"""The bug regressions as JSON. docs/bugs.md lists the keys."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from pyport.report.bugs import wording
from pyport.report.json_report import dumps
from pyport.suite.bugs.findings import Findings
from pyport.suite.bugs.lda_effects import DRAWS, Effect
from pyport.suite.bugs.regression import Regression
from pyport.suite.defects import Defect

FORMAT_VERSION = 1


def as_json(findings: Findings) -> str:
    return dumps(
        {
            "format_version": FORMAT_VERSION,
            "passed": not findings.failed,
            "summary": wording.summary(findings),
            "defects": [_regression(regression, findings) for regression in findings.regressions],
            "variants": [_effect(effect) for effect in findings.effects],
            "versions": findings.versions,
        }
    )


def _regression(regression: Regression, findings: Findings) -> dict[str, Any]:
    defect, step = regression.defect, regression.first_step
    effect, smallest = findings.effect_of(regression), findings.smallest.get(defect.id)
    return {
        "id": defect.id,
        "script": defect.pair.name,
        "kind": defect.kind,
        "title": defect.title,
        "why": defect.why,
        "passed": regression.passed,
        "matlab": _lines(defect, defect.pair.reference),
        "python": _lines(defect, defect.pair.port),
        "data": regression.witness.data,
        "first_step": step
        and {
            "variable": step.variable,
            "matlab_line": step.matlab.line,
            "python_line": step.python.line,
            "error": step.error,
        },
        "octave_error": regression.error or None,
        "changed": regression.changed,
        "measures": {label: {"published": a, "fixed": b} for label, (a, b) in regression.measures.items()},
        "effect": effect and _effect(effect),
        "smallest_data": smallest and asdict(smallest),
        "tests": [asdict(evidence) for evidence in regression.evidence],
    }


def _lines(defect: Defect, file: Path) -> dict[str, Any]:
    return {"file": file.name, **asdict(defect.change_in(file))}


def _effect(effect: Effect) -> dict[str, Any]:
    return {**asdict(effect), "draws": DRAWS}
