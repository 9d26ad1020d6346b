"""From the runs of the port against one trace to a verdict."""

from __future__ import annotations

from dataclasses import dataclass, field

from pyport.parity import coverage, noise
from pyport.parity.following.findings import AGREED, Finding, Plan
from pyport.parity.following.run import Course, Run
from pyport.parity.lockstep import isolate, plan_past_failure
from pyport.parity.noise import Prober, Ruling
from pyport.parity.result import Verdict


@dataclass
class Judgement:
    """`last` is the run whose steps are reported: the free one if it was clean, else the last in lockstep."""

    free: Run
    last: Run
    verdict: Verdict = "match"
    summary: str = ""
    rulings: dict[Finding, Ruling] = field(default_factory=dict)
    mistakes: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def judge(course: Course, reference: Prober) -> Judgement:
    free = course.run()
    if not free.is_clean and course.pairing.learn_passes(free.follower.passes):
        free = course.run()
    if not free.is_clean and free.follower.draws.was_ambiguous:
        course.other_way = True
        other = course.run()
        course.other_way = sum(other.ledger.marks) > sum(free.ledger.marks)
        free = other if course.other_way else free
    judgement = Judgement(free, free)
    plan = Plan() if free.ledger.firm else plan_past_failure(course, free) if free.failure else None
    if plan:
        judgement.last = isolate(course, plan)
        _find_mistakes(judgement, reference)
    _conclude(judgement)
    return judgement


def _find_mistakes(judgement: Judgement, reference: Prober) -> None:
    ledger, agreed = judgement.last.ledger, judgement.free.ledger.marks
    findings = [
        finding
        for finding in ledger.firm
        if not (finding.kind == "value" and agreed[finding.step.time] == AGREED and finding.step.site.kind == "assign")
        and not (finding.after_free_draw and finding.kind != "draw" and not _has_other_shape(finding))
    ]
    judgement.rulings = noise.judge(findings, reference, judgement.last.follower.pairing.roles, ledger)
    wrong = [each for each in findings if each in judgement.rulings and judgement.rulings[each].outcome == "mistake"]
    origins = [_first_of_its_pass(_origin(finding, judgement.rulings), ledger.findings) for finding in wrong]
    statements = set()
    for origin in sorted(dict.fromkeys(origins), key=lambda origin: origin.when):
        if (origin.site.file, origin.site.line) not in statements:
            statements.add((origin.site.file, origin.site.line))
            judgement.mistakes.append(origin)
        if origin.parts_ways:
            judgement.notes.append(
                "The two sides part ways at the last mistake listed, so later steps were not judged."
            )
            break


def _has_other_shape(finding: Finding) -> bool:
    return finding.gap is not None and finding.gap.fault == "shape"


def _origin(finding: Finding, rulings: dict[Finding, Ruling]) -> Finding:
    origin = finding.origin
    return finding if origin in rulings and rulings[origin].outcome == "passes" else origin


def _first_of_its_pass(origin: Finding, findings: list[Finding]) -> Finding:
    """A pass or a branch that only one side runs is named by its first statement."""
    if not origin.is_one_sided or not origin.step.site.loops:
        return origin
    alike = (
        each
        for each in findings
        if each.kind == origin.kind
        and not each.is_void
        and each.ends > origin.when
        and each.step.site.loops[: len(origin.step.site.loops)] == origin.step.site.loops
        and (each.step.passes[: len(origin.step.passes)] == origin.step.passes or each.when == origin.when)
    )
    return min(alike, key=lambda each: each.step.time if origin.kind == "skipped" else each.when, default=origin)


def _conclude(judgement: Judgement) -> None:
    free, last = judgement.free, judgement.last
    doubts = [(finding, ruling) for finding, ruling in judgement.rulings.items() if ruling.outcome == "inconclusive"]
    unreplayed = last.follower.unreplayed or free.follower.unreplayed
    judgement.verdict = "inconclusive"
    if judgement.mistakes:
        judgement.verdict, judgement.summary = "diverged", _diverged(judgement)
        if free.failure:
            judgement.notes.append(f"Run by itself, the port does not finish. {free.failure.message}")
    elif free.failure:
        judgement.verdict, judgement.summary = "error", free.failure.message
    elif unfollowed := last.follower.unfollowed or free.follower.unfollowed:
        site, error = next(iter(unfollowed.items()))
        judgement.summary = (
            f"The value of `{site.variable}` at {site.file.name}:{site.line} could not be compared "
            f"({type(error).__name__}: {error}). To check the rest, pass --ignore."
        )
    elif unreplayed:
        site = unreplayed[0].site
        judgement.summary = (
            f"At {site.file.name}:{site.line} {unreplayed[0].reason}, so the two sides cannot be compared from there."
        )
    elif last.failure or last.ledger.has_free_draw:
        why = last.failure.message if last.failure else "It draws other random numbers."
        judgement.summary = f"The port differs by itself, and given the reference's values it does not finish. {why}"
    elif doubts:
        finding, ruling = doubts[0]
        assert finding.gap
        site = finding.step.site
        place = f"`{finding.variable}` at {site.file.name}:{site.line}"
        judgement.summary = f"{place} is off by {finding.gap.error:.1e}, but {ruling.reason}."
    elif missing := coverage.missing_results(last):
        names = ", ".join(f"`{name}`" for name in missing)
        judgement.summary = (
            f"The port has nothing that equals the reference's {names}. "
            f"If it uses another name, pass --map {missing[0]}=NAME; to leave it out, --ignore {missing[0]}."
        )
    elif not _compared_a_computation(last):
        judgement.summary = "Nothing that the reference computes was compared: the two files share no variable."
    else:
        judgement.verdict = "match"
        steps = sum(tally.steps for tally in last.ledger.tallies.values())
        judgement.summary = f"All {steps:,} compared steps agree." if steps > 1 else "The one compared step agrees."
        judgement.notes += _drift(judgement)


def _compared_a_computation(run: Run) -> bool:
    trace = run.follower.pairing.trace
    ran = (site for site in trace.sites if site.kind in ("assign", "print", "plot") and trace.counts[site.id])
    computing = {
        site for site in ran if site.reads or (site.kind == "assign" and site.calls and "blank" not in site.flags)
    }
    compared = {site for site, _ in run.ledger.tallies}
    return bool(compared & computing if computing else compared)


def _diverged(judgement: Judgement) -> str:
    first, count = judgement.mistakes[0], len(judgement.mistakes)
    theirs, ours = first.step.site, first.blamed or first.site
    place = f"`{first.variable}` ({theirs.file.name}:{theirs.line}, {ours.file.name}:{ours.line})"
    free = judgement.free
    if (
        not free.ledger.wrong_results
        and not free.failure
        and not free.ledger.has_free_draw
        and not first.is_near
        and not first.is_one_sided
        and free.follower.pairing.roles.is_read_whole(theirs, first.variable)
    ):
        return f"Every result agrees, but a working variable differs: {place}."
    return f"The port goes wrong at {place}." if count == 1 else f"The port has {count} mistakes, the first at {place}."


def _drift(judgement: Judgement) -> list[str]:
    """Each step is right, and yet the port ends elsewhere when left alone."""
    free, last = judgement.free.ledger, judgement.last.ledger
    in_lockstep = {finding.key for finding in last.findings} | last.plan.own
    cured = [each for each in free.firm if not each.is_near and each.key not in in_lockstep]
    noisy = {(finding.step.site.id, finding.variable) for finding in last.findings}
    if not cured or not free.wrong_results - noisy or last.plan.transposed or last.plan.zero_based:
        return []
    site = cured[0].step.site
    return [
        f"Each step is right given the reference's values, but run by itself the port drifts away, visibly from "
        f"`{cured[0].variable}` at {site.file.name}:{site.line} on: the computation amplifies rounding."
    ]
