"""Run the port again and again with the reference's values put in, until each difference stands alone.

Each round takes the earliest difference that is still unexplained, and gives the port the reference's value
there. If no step that had agreed goes wrong, the difference is the port's own mistake. If one does, the port
means something else by that name and uses it consistently, so the steps that read it are judged instead.
"""

from __future__ import annotations

from copy import deepcopy
from typing import Literal

import numpy as np

from pyport.parity.compare import TRANSPOSED, Rules, are_integers, measure
from pyport.parity.following.findings import Finding, Key, Plan
from pyport.parity.following.run import Course, Run
from pyport.parity.roles import may_follow
from pyport.parity.values import is_numeric

MAX_ROUNDS = 40
_SUSPECTS_OF_A_FAILURE = 4


def isolate(course: Course, plan: Plan) -> Run:
    """The last lockstep run. Its firm findings are independent of each other, or carry their cause."""
    tried = set(plan.fixed)
    run = course.run(plan)
    for _ in range(MAX_ROUNDS):
        finding = next((each for each in run.ledger.firm if _suspect(each, tried)), None)
        suspect = _suspect(finding, tried) if finding else None
        if not finding or not suspect or finding.after_free_draw:
            break
        if suspect is finding and finding.origin.parts_ways:
            break
        tried.add(suspect.key)
        if suspect.kind == "value" and suspect.step.site.kind == "assign":
            run = _try(course, run, suspect, finding)
            if suspect.key not in run.ledger.plan.fixed | run.ledger.plan.own:
                tried.remove(suspect.key)
        elif suspect.kind == "final" and _inherits_layout(suspect, run):
            run = course.run(_with(run.ledger.plan, "transposed", _name(suspect)))
    return run


def plan_past_failure(course: Course, failed: Run) -> Plan | None:
    """A port that stops with an error may have been led there by a difference that did not count by itself."""
    suspects = [each for each in failed.ledger.findings if each.kind == "value" and each.ends == np.inf]
    for key in list(dict.fromkeys(each.key for each in reversed(suspects)))[:_SUSPECTS_OF_A_FAILURE]:
        if course.run(Plan(fixed={key})).failure is None:
            return Plan(fixed={key})
    return None


def _suspect(finding: Finding, tried: set[Key]) -> Finding | None:
    """What to try next for a finding: the value that caused it, then the finding itself."""
    origin = finding.origin
    if origin is not finding and origin.kind == "value" and origin.key not in tried and not origin.is_over_passes:
        return origin
    return None if finding.is_near or finding.key in tried else finding


def _name(finding: Finding) -> tuple[str, str]:
    return finding.step.site.scope, finding.variable


def _with(plan: Plan, kind: str, entry: object) -> Plan:
    plan = deepcopy(plan)
    getattr(plan, kind).add(entry)
    return plan


def _try(course: Course, before: Run, suspect: Finding, finding: Finding) -> Run:
    """The run that reads the suspect best: as a mistake, as the same value in another form, or as something else."""
    plan = before.ledger.plan
    fixed = course.run(_with(plan, "fixed", suspect.key))
    form = _form(suspect)
    if form and _name(suspect) not in getattr(plan, form):
        if _is_result(suspect, before) and not _inherits_layout(suspect, before):
            return fixed
        allowed = course.run(_with(plan, form, _name(suspect)))
        # Where it makes no difference to any later step, only a shape that cannot be a slip speaks for the port.
        wins_ties = _has_reversed_shape(suspect) or _reach(allowed)[0] < np.inf
        if (suspect.site.variable != suspect.variable and not suspect.is_firm) or (
            fixed.failure and not allowed.failure
        ):
            return allowed
        return allowed if (_reach(allowed), wins_ties) > (_reach(fixed), False) else fixed
    if suspect is finding and finding.origin is not finding:
        return fixed
    means_else = _breaks_the_port(suspect, before, fixed) if suspect.is_firm else not _explains(finding, before, fixed)
    if means_else and suspect.is_firm and _may_be_an_index(suspect):
        rebased = course.run(_with(fixed.ledger.plan, "other_base", suspect.key))
        if not _breaks_the_port(suspect, before, rebased):
            return rebased
    if means_else and _has_reversed_shape(suspect) and _name(suspect) not in plan.transposed:
        # The port may keep this variable transposed, and have it wrong as well.
        turned = course.run(_with(fixed.ledger.plan, "transposed", _name(suspect)))
        if _reach(turned) > _reach(fixed) and not _first_fault_had_agreed(before, turned) and _cures(before, turned):
            return turned
    return course.run(_with(plan, "own", suspect.key)) if means_else else fixed


def _form(finding: Finding) -> Literal["zero_based", "transposed", ""]:
    """The way in which the port's value is the reference's in another form, if it is."""
    gap = finding.gap
    if finding.detail == TRANSPOSED:
        return "transposed"
    if gap and is_numeric(gap.expected) and not gap.member:
        if measure(gap.expected, gap.actual, Rules(zero_based=True, mixes=True)).agrees:
            return "zero_based"
        turned = measure(gap.expected, gap.actual, Rules(transposed=True, mixes=True))
        if turned.agrees or (turned.is_near and not gap.is_near):
            return "transposed"
    return ""


def _may_be_an_index(finding: Finding) -> bool:
    gap = finding.gap
    return bool(gap and is_numeric(gap.expected) and is_numeric(gap.actual) and are_integers(gap.expected, gap.actual))


def _has_reversed_shape(finding: Finding) -> bool:
    gap = finding.gap
    return bool(
        gap and gap.fault == "shape" and is_numeric(gap.expected) and gap.expected.shape[::-1] == np.shape(gap.actual)
    )


def _is_reordered(finding: Finding) -> bool:
    gap = finding.gap
    if gap is None or gap.fault != "value" or not is_numeric(gap.expected) or are_integers(gap.expected):
        return False
    return measure(np.sort(gap.expected, axis=None), np.sort(gap.actual, axis=None), Rules(mixes=True)).agrees


def _is_result(finding: Finding, run: Run) -> bool:
    return (finding.step.site.id, finding.variable) in run.ledger.wrong_results


def _inherits_layout(finding: Finding, run: Run) -> bool:
    """Whether a script's result is transposed only because the port keeps one of its operands that way."""
    site, root = finding.step.site, run.follower.root
    if _form(finding) != "transposed" or root is None or root.scope.function or "'" in site.text:
        return False
    return _name(finding) not in run.ledger.plan.transposed and any(
        root.tracks[name].gauge.habit == TRANSPOSED for name in site.reads & root.tracks.keys() or ()
    )


def _new_faults(run: Run) -> list[Finding]:
    fixed = run.ledger.plan.fixed
    return [each for each in run.ledger.firm if not each.is_near and each.key not in fixed]


def _reach(run: Run) -> tuple[float, int, int]:
    """How far a run gets before a step is wrong in more than its form; then how many results and steps are right."""
    first = next((each.when for each in _new_faults(run) if not _form(each)), np.inf)
    end = run.ledger.progress + 0.25 if run.failure else np.inf
    return min(first, end), -len(run.ledger.wrong_results), -len({each.key for each in _new_faults(run)})


def _explains(finding: Finding, before: Run, fixed: Run) -> bool:
    """It was only a guess that the suspect is the reference's variable: the guess holds if it cures the finding."""
    is_left = any(each.step is finding.step and each.key == finding.key for each in _new_faults(fixed))
    is_reached = (
        finding.kind != "value" or fixed.ledger.progress >= finding.step.time or finding.key in fixed.ledger.plan.fixed
    )
    return not is_left and bool(is_reached) and (fixed.failure is None or before.failure is not None)


def _breaks_the_port(suspect: Finding, before: Run, fixed: Run) -> bool:
    if _is_result(suspect, before):
        return False
    cures, spoils = _cures(before, fixed), _cures(fixed, before)
    crashes = fixed.failure is not None and before.failure is None
    if not before.ledger.wrong_results and not before.failure and _ends_right(before):
        is_another_thing = not cures and _is_another_thing(suspect, before)
        return spoils or crashes or is_another_thing or bool(fixed.ledger.wrong_results)
    if crashes:
        has_own_use = _has_reversed_shape(suspect) or _is_read_right(suspect, before) or _is_namesake(suspect, before)
        return not cures and has_own_use
    if _is_reordered(suspect) and not cures and _new_faults(fixed):
        return True
    if not fixed.failure and not before.failure and fixed.ledger.wrong_results > before.ledger.wrong_results:
        return True
    return _reach(fixed)[0] < _reach_past(suspect, before) or _first_fault_had_agreed(before, fixed)


def _is_another_thing(suspect: Finding, run: Run) -> bool:
    """A value of another shape or type, from other operands; or a row that NumPy broadcasts where MATLAB repeats it."""
    gap, theirs = suspect.gap, suspect.step.site
    if gap is None or gap.fault == "value":
        return False
    return gap.fault == "type" or "repmat" in theirs.calls or theirs.reads != run.follower.pairing.reads(suspect.site)


def _is_namesake(suspect: Finding, run: Run) -> bool:
    """A value of another shape, from none of the same operands."""
    theirs, ours = suspect.step.site.reads, run.follower.pairing.reads(suspect.site)
    return bool(suspect.gap and suspect.gap.fault == "shape" and theirs and ours and not theirs & ours)


def _cures(before: Run, after: Run) -> bool:
    was, now = (np.frombuffer(run.ledger.marks, np.uint8) > 0 for run in (before, after))
    return bool((now & ~was).any())


def _is_read_right(suspect: Finding, run: Run) -> bool:
    """Whether a later statement that reads the variable agrees, though the variable did not."""
    troubled = {each.step.site for each in _new_faults(run) if not _form(each)}
    readers = run.follower.pairing.roles.readers(suspect.step.site.scope, suspect.variable)
    tallies = [(site, tally) for (site, _), tally in run.ledger.tallies.items() if may_follow(site, suspect.step.site)]
    starts_right = {
        site for site, tally in tallies if site not in troubled or any(each.agrees for _, each in tally.samples[:1])
    }
    return bool(starts_right & set(readers)) or not troubled & set(readers)


def _ends_right(run: Run) -> bool:
    """Whether some step after the last difference agrees. A script may have no result to tell by."""
    return run.ledger.progress > max(each.when for each in _new_faults(run))


def _reach_past(suspect: Finding, run: Run) -> float:
    others = (each.when for each in _new_faults(run) if each.key != suspect.key and not _form(each))
    return min(next(others, np.inf), run.ledger.progress + 0.25 if run.failure else np.inf) - 1


def _first_fault_had_agreed(before: Run, fixed: Run) -> bool:
    """Several names may be off together, and a later one in the chain shows it. One step may agree by chance."""
    first = next((each for each in _new_faults(fixed) if not _form(each)), None)
    troubled = {each.step.site for each in before.ledger.firm if not each.is_near}
    return first is not None and before.ledger.marks[first.step.time] > 0 and first.step.site not in troubled
