"""Whether each change that a run needed, and each result that still differs, is within the rounding noise."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np

from pyport.parity.compare.measure import Leeway, magnitudes, measure
from pyport.parity.compare.outcome import Outcome
from pyport.parity.experiments.links import OTHER_CALLS, Link
from pyport.parity.experiments.session import Change, Run, Session
from pyport.parity.experiments.steps import beyond_rounding
from pyport.parity.source.model import Site
from pyport.parity.trace import Step
from pyport.parity.values import NEAR, is_numeric
from pyport.parity.verdict import noise
from pyport.parity.verdict.early import earliest_deviation
from pyport.parity.verdict.noise import Deviation, Ruling
from pyport.parity.verdict.odd_elements import odd_elements

_FIRST_DEVIATIONS, _WORST_DEVIATIONS = 4, 100
"""Of one statement's executions, the first and the worst are measured. The others are smaller than those."""

WORTH_SHOWING = 0.01
"""Of a small mistake, the pass to show is the first whose error is this share of the worst."""

MISTAKE = Ruling("mistake")
_ODD_PASSES = Ruling("inconclusive", reason="only in a few elements, where rounding moves the reference that much too")


def rule_on_changes(run: Run) -> dict[Change, Ruling]:
    """A change at which the port's own value passes at once has no ruling."""
    deviations = {
        change: [each for link in change.links for each in _deviations(run, link, change.rounding_only)]
        for change in run.changes
    }
    measurable = [each for group in deviations.values() for each in group if each]
    measured = _measured(measurable, run) if not run.session.job.refines else {}
    rulings = {}
    for change, group in deviations.items():
        own = [measured.get(each, MISTAKE) if each else MISTAKE for each in group]
        if change.unshared or change.target:
            own.append(MISTAKE)
        if ruling := _gravest(own):
            rulings[change] = ruling
    return rulings


def rule_on_results(run: Run, has_mistakes: bool) -> dict[Outcome, Ruling]:
    """A result may be shown with more digits than its own statement holds, or be nothing but rounding noise."""
    if run.is_partial:
        return {}
    session, unsettled = run.session, [*run.failing, *run.doubts]
    has_mistakes = has_mistakes or _starts_wrong(run)
    deviations = {}
    for outcome in unsettled:
        if outcome.site and outcome.difference and (step := _last_step(outcome, session)):
            is_whole = outcome.kind in ("variable", "output", "step") and "part" not in outcome.site.flags
            deviation = Deviation(outcome.site, step, outcome.difference, is_whole_value=is_whole)
            is_the_question = outcome.status == "differs" and not has_mistakes and not session.job.refines
            if is_the_question or _is_tiny(deviation):
                deviations[outcome] = deviation
    measured = _measured(list(deviations.values()), run)
    if not has_mistakes:
        measured |= {each: _ODD_PASSES for each, ruling in measured.items() if _is_off_in_odd_passes(each, ruling, run)}
    rulings = {outcome: measured[deviations[outcome]] if outcome in deviations else MISTAKE for outcome in unsettled}
    return rulings | {outcome: Ruling("passes") for outcome in unsettled if _draws_noise(outcome, session)}


def _is_off_in_odd_passes(deviation: Deviation, ruling: Ruling, run: Run) -> bool:
    rulings = _measured(odd_elements(deviation, ruling, run.session.trace), run)
    return bool(rulings) and all(each.outcome != "mistake" for each in rulings.values())


def _starts_wrong(run: Run) -> bool:
    differing = [each for each in run.failing if each.status == "differs"]
    first = earliest_deviation(run, differing) if differing and not run.session.job.refines else None
    return first is not None and _measured([first], run)[first].outcome == "mistake"


def _measured(deviations: list[Deviation], run: Run) -> dict[Deviation, Ruling]:
    if not deviations:
        return {}
    return noise.judge(deviations, run.session.reference, run.session.ending.flow, partial(_paired, run))


def _gravest(rulings: list[Ruling]) -> Ruling | None:
    """Of a mistake, the first execution whose error is a fair share of the worst, and so is not rounding."""
    measured = [
        (each.excess.error, each.deviation.step.time, each) for each in rulings if each.excess and each.deviation
    ]
    if measured:
        worst = max(error for error, _, _ in measured)
        return min((each for each in measured if each[0] >= WORTH_SHOWING * worst), key=lambda each: each[1])[2]
    return max(
        rulings, key=lambda each: (each.outcome == "mistake", each.outcome != "passes", each.tolerance), default=None
    )


def _paired(run: Run) -> set[Site]:
    """The reference's statements after which the port held exactly the same value, and functions given the same."""
    given = (
        (link, change.rounding_only) for change in run.changes for link in change.links if not link.theirs.is_thinned
    )
    exact = {
        link.theirs
        for link, is_rounding_only in given
        if not is_rounding_only or ((now := run.now(link)) and now.is_complete)
    }
    exact |= {
        link.theirs
        for links in run.marks.links.values()
        for link in links
        if link.is_complete and not link.errors.any()
    }
    inexact = {each.site for each in run.marks.theirs if each.aspect == "argument" and each not in exact}
    return {each.site for each in exact} - inexact


def _deviations(run: Run, link: Link, is_rounding_only: bool) -> Iterator[Deviation | None]:
    """The executions at which the port's own value does not pass at once. None where rounding cannot be the reason."""
    now, theirs = run.now(link), link.theirs
    if now and now.regrouped == OTHER_CALLS and not now.is_complete and not run.has_other_total(now):
        # Rounding noise equals no call's value. Call for call, it can be measured.
        now = link = run.marks.link(theirs, now.ours)
    if (
        now is None
        or theirs.is_control
        or not len(now.errors)
        or (not is_rounding_only and not link.regrouped and run.has_other_total(now))
    ):
        yield from [None] * (not is_rounding_only)
        return
    if (not is_rounding_only and not np.isfinite(now.errors).all()) or (
        not is_rounding_only and link.regrouped == OTHER_CALLS and not now.is_complete
    ):
        yield None
        return
    positions = np.arange(len(now.errors)) if now.regrouped else now.common[0]
    errors = dict(zip(positions.tolist(), now.errors, strict=True))
    failing = [
        at
        for at in beyond_rounding(now, run.session.options.rtol, _FIRST_DEVIATIONS + _WORST_DEVIATIONS)
        if not is_rounding_only or errors[at] <= NEAR
    ]
    for at in failing:
        difference = measure(theirs.value(at), now.in_their_form(at), Leeway(rtol=run.session.options.rtol))
        site, step = run.session.ending.flow.writing(theirs.site_of(at)), theirs.steps[at]
        if site is not theirs.site_of(at):
            step = max(
                (each for each in run.session.trace.steps.get(site.id, ()) if each.time < step.time),
                key=lambda each: each.time,
                default=step,
            )
        is_whole_value = site is theirs.site_of(at) and (theirs.aspect == "part" or "part" not in site.flags)
        yield (
            Deviation(site, step, difference, theirs.slot.field, is_whole_value, (theirs, at))
            if site.kind == "assign"
            else None
        )
    if not failing and not is_rounding_only and not now.is_complete and not run.was_cut_short(now):
        yield None


def _draws_noise(outcome: Outcome, session: Session) -> bool:
    """Whether a plot shows, as it is, a column that is only the rounding of a variable which is judged by itself."""
    site, difference = outcome.site, outcome.difference
    if (
        outcome.kind != "plot"
        or not site
        or not difference
        or difference.fault != "value"
        or site.calls - {site.variable}
    ):
        return False
    judged = {each.name for each in session.free.results if each.kind == "variable" and each.has_other_value}
    values = [session.ending.variables.get(name) for name in site.operands & judged]
    if not values or not all(map(is_numeric, (*values, difference.reference, difference.port))):
        return False
    shown = max(magnitudes(difference.reference).max(), magnitudes(difference.port).max())
    return all(shown <= NEAR * magnitudes(np.asarray(each)).max() for each in values)


def _last_step(outcome: Outcome, session: Session) -> Step | None:
    steps = session.trace.steps.get(outcome.site.id, []) if outcome.site and outcome.site.kind == "assign" else []
    return (
        outcome.step
        if outcome.kind in ("print", "plot", "step")
        else steps[-1]
        if steps and outcome.kind != "argument"
        else None
    )


def _is_tiny(deviation: Deviation) -> bool:
    return (
        deviation.difference.fault == "value"
        and deviation.difference.adjusted is not None
        and (deviation.difference.error < NEAR or np.abs(deviation.difference.reference).max() < NEAR)
    )
