"""Results as strict JSON. docs/reports.md lists the keys."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from pyport.parity.result import Divergence, Location, Remark, Result, Row
from pyport.report import wording
from pyport.report.provenance import file_hashes

FORMAT_VERSION = 1
LARGEST_ARRAY = 1000


def as_json(results: Result | Mapping[str, Result]) -> str:
    """One check, or several under "pairs"."""
    if isinstance(results, Result):
        return dumps({"format_version": FORMAT_VERSION, **as_dict(results)})
    every = list(results.values())
    return dumps(
        {
            "format_version": FORMAT_VERSION,
            "verdict": wording.worst_verdict(every),
            "summary": wording.tally(every),
            "steps_compared": sum(result.steps_compared for result in every),
            "pairs": [{"name": name, **as_dict(result)} for name, result in results.items()],
        }
    )


def dumps(document: Any) -> str:
    """Strict JSON of anything that holds NumPy values, paths, NaN, infinities or complex numbers."""
    return json.dumps(_plain(document), indent=2, allow_nan=False) + "\n"


def as_dict(result: Result) -> dict[str, Any]:
    """One result, ready for `dumps`."""
    failure = result.failure
    return {
        "verdict": result.verdict,
        "summary": result.summary,
        "steps_compared": result.steps_compared,
        "worst_error": wording.worst_error(result),
        "matlab_file": result.reference.file.name,
        "matlab_path": result.reference.file,
        "python_file": result.port.file.name,
        "python_path": result.port.file,
        "divergences": [_divergence(divergence) for divergence in result.divergences],
        "failure": failure and {"message": failure.message, **_location(failure.location)},
        "stages": [asdict(stage) for stage in result.stages],
        "rows": [_row(row) for row in result.rows],
        "allowances": [_remark(remark) for remark in result.allowances],
        "uncompared": [_remark(remark) for remark in result.uncompared],
        "notes": result.notes,
        "options": _bounded(result.options),
        "versions": result.versions,
        "sha256": file_hashes(result),
        "seconds": result.seconds,
    }


def _divergence(divergence: Divergence) -> dict[str, Any]:
    return {
        "variable": divergence.variable,
        "path": divergence.path,
        **_location(divergence.matlab, "matlab_"),
        **_location(divergence.python, "python_"),
        "decided_at": divergence.decided_at and _location(divergence.decided_at),
        "message": divergence.message,
        "hint": divergence.hint,
        "iteration": [{"loop": loop, "pass": number} for loop, number in divergence.iteration],
        "element": divergence.element,
        "element_values": _bounded(divergence.element_values),
        "error": divergence.error,
        "tolerance": divergence.tolerance,
        "reference": _bounded(divergence.reference),
        "port": _bounded(divergence.port),
    }


def _row(row: Row) -> dict[str, Any]:
    return {
        **{key: getattr(row, key) for key in ("variable", "kind", "stage", "status", "steps", "error", "tolerance")},
        "matlab_file": row.matlab.file.name,
        "matlab_line": row.matlab.line,
        "python_file": row.python and row.python.file.name,
        "python_line": row.python and row.python.line,
        "allowances": row.allowances,
    }


def _remark(remark: Remark) -> dict[str, Any]:
    return {"variable": remark.variable, "reason": remark.reason, **_location(remark.location)}


def _location(location: Location | None, prefix: str = "") -> dict[str, Any]:
    values = (location.file.name, location.line, location.file, location.text) if location else (None,) * 4
    return {prefix + key: value for key, value in zip(("file", "line", "path", "text"), values, strict=True)}


def _bounded(value: Any) -> Any:
    """A recorded value, with only the shape of what is too large to list."""
    if isinstance(value, dict):
        return {key: _bounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_bounded(item) for item in value] if len(value) <= LARGEST_ARRAY else {"shape": [len(value)]}
    if isinstance(value, np.ndarray) and value.size > LARGEST_ARRAY:
        return {"shape": value.shape}
    return value


def _plain(value: Any) -> Any:
    match value:
        case None | bool() | int() | str():
            return value
        case float():
            return float(value) if math.isfinite(value) else json.dumps(float(value))
        case complex():
            return {"real": _plain(value.real), "imag": _plain(value.imag)}
        case np.inexact():
            return _plain(complex(value) if np.iscomplexobj(value) else float(value))
        case np.ndarray() | np.generic():
            return _plain(value.tolist())
        case Mapping():
            return {str(key): _plain(item) for key, item in value.items()}
        case list() | tuple() | set() | frozenset():
            return [_plain(item) for item in value]
        case Path():
            return str(value)
    return repr(value)
