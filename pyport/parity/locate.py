"""Say where a mistake is: both lines, the loop's pass, and the worst element."""

from __future__ import annotations

import numpy as np

from pyport.parity.compare import Gap, distances, magnitudes
from pyport.parity.following.branches import decider
from pyport.parity.following.findings import SAMPLE_SIZE, Finding
from pyport.parity.following.follower import Follower
from pyport.parity.hints import hint
from pyport.parity.result import Divergence, Iteration
from pyport.parity.trace import Site, Step, root_name
from pyport.parity.values import is_numeric, shown


def iteration_of(step: Step, sites: list[Site]) -> Iteration:
    return tuple((sites[loop].variable, count) for loop, count in zip(step.site.loops, step.passes, strict=False))


def divergence(finding: Finding, follower: Follower, tolerance: float) -> Divergence:
    gap, step, control = finding.gap, finding.step, decider(finding, follower)
    decided = f" See line {control.line} of the port: {control.text}" if control else ""
    element, values = _worst_element(gap, step) if gap else ("", None)
    return Divergence(
        variable=root_name(finding.variable),
        path=finding.variable,
        matlab=step.site.location,
        python=(finding.blamed or finding.site).location,
        message=_message(finding) + decided,
        decided_at=control.location if control else None,
        iteration=iteration_of(step, follower.pairing.trace.sites) if finding.kind != "extra" else (),
        reference=shown(gap.expected, SAMPLE_SIZE) if gap else None,
        port=shown(gap.actual, SAMPLE_SIZE) if gap else None,
        element=element,
        element_values=values,
        error=gap.error if gap else 0.0,
        tolerance=tolerance or (gap.tolerance if gap else 0.0),
        hint=_advice(finding) or hint(gap, step.site, finding.site),
    )


def _message(finding: Finding) -> str:
    name, gap = f"`{finding.variable}`", finding.gap
    if finding.is_one_sided and finding.step.site.kind == "print":
        return f"Only the {'reference' if finding.kind == 'skipped' else 'port'} prints this."
    if finding.kind == "skipped":
        return f"The reference assigns {name} here, and the port does not."
    is_returned = finding.site.kind == "return" or finding.detail == "returned"
    if finding.kind == "extra" and not (is_returned and gap):
        return f"The port assigns {name} here, and the reference does not."
    if finding.kind == "shared":
        return f"Writing to `{finding.detail}` also changes {name}, which is read later."
    if finding.kind == "renamed":
        new, old = finding.site.variable, finding.detail
        return f"The reference assigns {name} here. The port assigns `{new}`, and goes on using the old `{old}`."
    if finding.kind == "draw" or gap is None:
        return f"For {name}, {finding.detail}."
    subject = {"print": "What is printed", "plot": "What is plotted"}.get(
        finding.step.site.kind,
        f"`{finding.variable}{_subscripts(finding)}{gap.member}`"
        if gap.member[:1] in (".", "{")
        else name + gap.member,
    )
    subject = f"The value returned for {subject}" if is_returned else subject
    if gap.fault == "value":
        return f"{subject} differs."
    return f"{subject} is {_describe(gap.expected)} in the reference and {_describe(gap.actual)} in the port."


def _subscripts(finding: Finding) -> str:
    """Which element of a struct array a field belongs to."""
    subscripts = finding.step.subscripts or ()
    is_one = subscripts and all(np.ndim(each) == 0 and not isinstance(each, str) for each in subscripts)
    return (
        f"({','.join(f'{each:g}' for each in subscripts)})"
        if is_one and finding.gap and finding.gap.member[0] == "."
        else ""
    )


def _advice(finding: Finding) -> str:
    if finding.site.kind == "return" and finding.gap:
        return ""
    if finding.is_one_sided and finding.parts_ways:
        return "Compare the bounds of the loop and the conditions around this statement, or look for a missing one."
    if finding.is_one_sided:
        return "One side has a statement more for this variable, or takes another branch."
    if finding.kind == "renamed":
        return "Assign the same name, or use the new one from here on."
    if finding.kind == "shared":
        return "In Python, assigning or passing an array does not copy it. Use .copy()."
    if finding.kind == "draw" and "values where the reference draws from" in finding.detail:
        return "randi includes its upper limit; randint and integers do not."
    return ""


def _describe(value: object) -> str:
    if isinstance(value, str):
        return "text"
    if isinstance(value, (list, dict)):
        return f"a list of {len(value)}" if isinstance(value, list) else "a struct"
    shape = np.shape(value)  # type: ignore[call-overload]
    return (
        "a scalar"
        if np.prod(shape) == 1
        else f"a vector of {shape[0]}"
        if len(shape) == 1
        else " x ".join(map(str, shape))
    )


def _worst_element(gap: Gap, step: Step) -> tuple[str, tuple[object, object] | None]:
    if gap.fault != "value" or not is_numeric(gap.expected):
        return "", None
    distance = distances(gap.expected, gap.actual)
    # Where only a small element is off, it is the worst on its own scale.
    with np.errstate(all="ignore"):
        badness = (
            distance if gap.error > gap.tolerance else np.nan_to_num(distance / magnitudes(gap.expected), posinf=0)
        )
    at = int(np.argmax(badness))
    values = gap.expected.flat[at].item(), gap.actual.flat[at].item()
    position = [int(k) + 1 for k in np.unravel_index(at, np.squeeze(distance).shape)] if distance.size > 1 else []
    if step.subscripts is not None and np.size(step.value) == distance.size:
        position = _in_whole_array(step.subscripts, position) or position
    return f"({','.join(map(str, position))})" if position else "", values


def _in_whole_array(subscripts: tuple[object, ...], position: list[int]) -> list[int]:
    """A position within the part that a step wrote, as subscripts of the array."""
    inside = iter(position)
    whole = []
    for each in subscripts:
        if isinstance(each, str):
            whole.append(next(inside, 1))
        else:
            picked = np.ravel(each, order="F")  # type: ignore[call-overload]
            picked = np.flatnonzero(picked) + 1 if picked.dtype == bool else picked
            whole.append(int(picked[next(inside, 1) - 1 if picked.size > 1 else 0]))
    return [] if next(inside, None) else whole
