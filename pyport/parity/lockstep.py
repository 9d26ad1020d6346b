"""Run the port again and again with the reference's values put in, until each difference stands alone.

Each round takes the earliest difference that is still unexplained, and gives the port the reference's value
there. If the port's later steps then come right, or at least none goes wrong, the difference is the port's own.
If steps that had agreed now differ, the port means something else by that name, and uses it consistently.
"""

from __future__ import annotations

from typing import Literal

import numpy as np

from pyport.parity.compare import Rules, measure
from pyport.parity.following.findings import Finding, Key, Plan
from pyport.parity.following.run import Course, Run
from pyport.parity.values import is_numeric

MAX_ROUNDS = 40


def isolate(course: Course) -> Run:
    """The last lockstep run. Its firm findings are independent of each other, or carry their cause."""
    plan = Plan()
    tried: set[Key] = set()
    run = course.run(plan)
    for _ in range(MAX_ROUNDS):
        finding = next((each for each in run.ledger.firm if _suspect(each, tried)), None)
        if finding is None or finding.after_free_draw:
            break
        suspect = _suspect(finding, tried)
        assert suspect
        tried.add(suspect.key)
        if finding.origin.is_one_sided and suspect is finding:
            break
        if suspect.kind != "value" or suspect.step.site.kind != "assign":
            continue
        plan.fixed.add(suspect.key)
        trial = course.run(plan)
        form = _form(suspect)
        if (
            suspect is finding
            and finding.origin is not finding
            or not _has_own_meaning(suspect, finding, form, run, trial)
        ):
            run = trial
            continue
        plan.fixed.remove(suspect.key)
        name = suspect.step.site.scope, suspect.variable
        if form and name not in getattr(plan, form):
            getattr(plan, form).add(name)
            tried.remove(suspect.key)
        else:
            plan.own.add(suspect.key)
        run = course.run(plan)
    return run


def _suspect(finding: Finding, tried: set[Key]) -> Finding | None:
    """What to try next for a finding: the value that caused it, then the finding itself."""
    origin = finding.origin
    if origin is not finding and origin.kind == "value" and origin.key not in tried and not _is_stack_of_passes(origin):
        return origin
    return None if finding.is_near or finding.key in tried else finding


def _is_stack_of_passes(finding: Finding) -> bool:
    """No single value can stand for these."""
    return finding.gap is not None and finding.gap.member == " (over all passes)"


def _form(finding: Finding) -> Literal["zero_based", "transposed", ""]:
    """The way in which the port's value is the reference's in another form, if it is."""
    gap = finding.gap
    if gap and is_numeric(gap.expected) and not gap.member:
        if measure(gap.expected, gap.actual, Rules(zero_based=True)).agrees:
            return "zero_based"
        if measure(gap.expected, gap.actual, Rules(transposed=True)).agrees:
            return "transposed"
    return ""


def _has_own_meaning(suspect: Finding, finding: Finding, form: str, before: Run, trial: Run) -> bool:
    was, now = (np.frombuffer(run.ledger.marks, np.uint8) > 0 for run in (before, trial))
    still_wrong = {each.step.time for each in trial.ledger.firm if not each.is_near}
    if not suspect.is_firm:
        # It was only a guess that the two are the same thing: the guess holds if it explains the finding.
        is_explained = (
            finding.step.time not in still_wrong or finding.step.time == suspect.step.time and now[finding.step.time]
        )
        return not is_explained or trial.failure is not None and before.failure is None
    site, roles = suspect.step.site, before.follower.pairing.roles
    if (site.id, suspect.variable) in before.ledger.wrong_results:
        return False
    broken = was & ~now
    crashes = trial.failure is not None and before.failure is None
    if not before.ledger.wrong_results and not before.failure and before.ending:
        is_another_thing = (
            suspect.gap is not None and suspect.gap.fault != "value" and not roles.is_result(site, suspect.variable)
        )
        return bool(broken.any()) or crashes or is_another_thing or bool(trial.ledger.wrong_results)
    repaired = set() if trial.failure else before.ledger.wrong_results - trial.ledger.wrong_results
    troubled = {each.step.site for each in before.ledger.findings}
    breaks = not trial.failure and any(
        each.step.site not in troubled and was[each.step.time] for each in trial.ledger.firm if not each.is_near
    )
    if form:
        is_shown = any(
            roles.sites[id].kind == "print" and suspect.variable in roles.sites[id].operands for id, _ in repaired
        )
        helps = bool(repaired) or bool((now & ~was).any())
        return (breaks and not is_shown) or not helps
    return breaks and not repaired
