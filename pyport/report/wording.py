"""Numbers, places and values in words, the same in every report."""

from typing import Any

import numpy as np

from pyport.parity.result import Iteration, Location, Result, Row, Verdict

LONGEST_TEXT = 400
PLAINLY_ROUNDING = 1e-9
WORST_FIRST: tuple[Verdict, ...] = ("diverged", "error", "inconclusive", "match")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def error(size: float) -> str:
    """A relative error or a tolerance, to two digits."""
    return "0" if size == 0 else f"{size:.1e}"


def worst_error(result: Result) -> float:
    return float(np.max([row.error for row in result.rows], initial=0.0))


def excuse(rows: list[Row]) -> str:
    """Why the worst of these rows matches, where its error is too large for that to go without saying."""
    worst = max(rows, key=lambda row: row.error, default=None)
    if worst and worst.status == "match" and worst.error > PLAINLY_ROUNDING and worst.allowances:
        return f"{worst.variable}: {worst.allowances[-1]}"
    return ""


def place(location: Location) -> str:
    return f"{location.file.name}:{location.line}"


def iteration(loops: Iteration) -> str:
    """Passes are not the counter's values, which differ between the languages, so this never writes `i = 3`."""
    return ", ".join(f"pass {number:,} of the {counter} loop" for counter, number in loops)


def shorten(text: str, limit: int = LONGEST_TEXT) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def number(scalar: Any, digits: int = 6) -> str:
    scalar = np.asarray(scalar).item()
    if isinstance(scalar, bool):
        return str(scalar).lower()
    return f"{scalar:.{digits}g}" if isinstance(scalar, float | complex) else str(scalar)


def shape(array: np.ndarray) -> str:
    if array.ndim < 2:
        return f"vector of {array.size:,}" if array.ndim else "scalar"
    return " x ".join(map(str, array.shape))


def value(content: Any, digits: int = 6) -> str:
    """Any recorded value in a few short lines."""
    if content is None:
        return "(not kept)"
    if isinstance(content, str):
        return repr(shorten(content))
    if isinstance(content, dict):
        return shorten("struct with fields " + ", ".join(map(str, content)))
    if isinstance(content, list):
        return shorten("{" + ", ".join(" ".join(value(item, digits).split()) for item in content[:20]) + "}")
    array = np.asarray(content)
    if array.ndim == 0:
        return number(array, digits)
    if array.ndim > 2:
        return f"{shape(array)} array"
    edge = 2 if array.ndim == 2 and min(array.shape) > 1 else 3
    text = np.array2string(
        array, max_line_width=90, threshold=24, edgeitems=edge, formatter={"all": lambda item: number(item, digits)}
    )
    return f"{text}  ({shape(array)})"


def digits_to_tell_apart(relative_error: float) -> int:
    """Enough significant digits that two values this far apart do not print alike."""
    return int(np.clip(3 - np.log10(relative_error), 6, 17)) if 0 < relative_error < 1 else 6


def tally(results: list[Result]) -> str:
    """How a run of several pairs went, in one sentence."""
    verdicts = [result.verdict for result in results]
    steps = count(sum(result.steps_compared for result in results), "step")
    words = {"match": "matched", "error": "could not run"}
    parts = [
        f"{verdicts.count(verdict)} {words.get(verdict, verdict)}" for verdict in WORST_FIRST if verdict in verdicts
    ]
    return f"{count(len(results), 'pair')}: {', '.join(parts)}; {steps} compared."


def worst_verdict(results: list[Result]) -> Verdict:
    """The verdict that heads a report on several pairs. No pair at all is no match."""
    return min((result.verdict for result in results), key=WORST_FIRST.index, default="inconclusive")
