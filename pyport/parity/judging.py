"""From one run of the reference and the runs of the port to a verdict.

The free run's results decide. Only an experiment changes that: one that shows a difference to be rounding noise, or the
tolerance of a solver.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from pyport.parity.locating import noise
from pyport.parity.locating.blind_spots import without_blind_spots
from pyport.parity.locating.chance import draws_another_size, is_random, rests_on_draws
from pyport.parity.locating.experiments import Bench, Change, Run
from pyport.parity.locating.links import OTHER_CALLS, Link
from pyport.parity.locating.lockstep import in_lockstep
from pyport.parity.locating.noise import Doubt, Ruling
from pyport.parity.locating.replays import best_replay
from pyport.parity.locating.search import mend_rounding, search
from pyport.parity.locating.sole_cause import stands_alone, stops_by_itself
from pyport.parity.locating.solvers import with_refined_solvers
from pyport.parity.locating.steps import beyond_rounding
from pyport.parity.locating.stretches import narrowed
from pyport.parity.locating.zeros import resting_on_a_zero
from pyport.parity.reference import has_called
from pyport.parity.result import Verdict
from pyport.parity.results.compare import Rules, magnitudes, measure
from pyport.parity.results.outcome import Outcome
from pyport.parity.source.builtins import SOLVERS
from pyport.parity.source.model import Site
from pyport.parity.trace import Step
from pyport.parity.values import NEAR, is_numeric

_FIRST_DOUBTS, _WORST_DOUBTS = 4, 100
"""Of one statement's executions, the first and the worst are measured. The others are smaller than those."""

WORTH_SHOWING = 0.01
"""Of a small mistake, the pass to show is the first whose error is this share of the worst."""


@dataclass
class Judgement:
    """`last` is the run with every needed change made. `wrong` are the results that differ even then.

    `obstacle` says why there can be no match, though no mistake is shown.
    """

    bench: Bench
    last: Run
    rulings: dict[Change | Outcome, Ruling] = field(default_factory=dict)
    mistakes: list[Change] = field(default_factory=list)
    wrong: list[Outcome] = field(default_factory=list)
    obstacle: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def unresolved(self) -> list[Outcome]:
        """The results that are missing or cannot be compared."""
        return [each for each in self.last.failing if each.status != "differs" and not self.last.is_partial]

    @property
    def verdict(self) -> Verdict:
        if self.mistakes or self.wrong:
            return "diverged"
        trace = self.bench.trace
        if self.bench.free.record.error or (trace.stopped and not trace.is_gap):
            return "error"
        return "inconclusive" if self.obstacle or self.unresolved or self.last.is_partial else "match"


def judge(bench: Bench, locate: bool = True) -> Judgement:
    """Without `locate`, results that are far off are not traced to their line."""
    judgement = _by_lockstep(bench)
    if judgement is None or _may_be_a_free_choice(judgement):
        settled, notes = _with_free_choices_settled(bench)
        if settled is not bench:
            judgement = _by_lockstep(settled)
        judgement = judgement or _by_search(settled, locate)
        judgement.notes = notes
    return _with_doubts(judgement)


def judge_runaway(bench: Bench) -> Judgement | None:
    """A port that should be line-faithful and makes far too many passes may never end. Its first ones may show why."""
    short = bench.cut_short() if bench.terms.strict else None
    judgement = _by_lockstep(short) if short else None
    return _with_doubts(judgement) if judgement and judgement.mistakes else None


def _with_doubts(judgement: Judgement) -> Judgement:
    _doubt_the_draws(judgement)
    if judgement.verdict == "match":
        judgement.obstacle = resting_on_a_zero(judgement.last)
    if differences := judgement.bench.trace.differences:
        _doubt_the_engine(judgement, differences[0].location, differences[0].reason)
    return judgement


def _may_be_a_free_choice(judgement: Judgement) -> bool:
    """Whether another way to replay the draws, or a finer solver, might give another judgement."""
    bench = judgement.bench
    return (
        bool(bench.free.record.misses)
        or has_called(bench.trace, SOLVERS)
        or any(_draws(each, judgement.last) for each in judgement.mistakes)
    )


def _draws(change: Change, run: Run) -> bool:
    """Whether the port draws in a statement, or for an argument in one that calls its function."""
    site = change.site
    statements = run.ending.flow.sources.get(site, ()) if site.kind == "function" else [site]
    return any(each.statement in run.record.drew for each in statements)


def _with_free_choices_settled(bench: Bench) -> tuple[Bench, list[str]]:
    """The bench with the best replay of the draws, and solvers as fine as the port needs; and notes that say so."""
    if bench.job.draws and (not bench.free.is_right or bench.free.record.misses):
        bench = best_replay(bench)
    notes: list[str] = []
    if not bench.free.is_right and not bench.free.is_partial:
        bench, notes = with_refined_solvers(bench)
    return without_blind_spots(bench) if bench.free.is_right else bench, notes


def _by_lockstep(bench: Bench) -> Judgement | None:
    """The quick way, for a strict check of a port that is right or whose mistakes are plain."""
    if not bench.terms.strict or bench.trace.stopped or bench.job.refines or bench.free.is_right:
        return None
    run = in_lockstep(bench)
    if run is None:
        return None
    judgement, logged = Judgement(bench, run), len(bench.log)
    _rule_on_changes(judgement)
    _rule_on_results(judgement)
    is_plain = all(stands_alone(each, run) for each in judgement.mistakes)
    if is_plain and not judgement.obstacle and (not run.record.error or stops_by_itself(run)):
        return judgement
    del bench.log[logged:]
    return None


def _by_search(bench: Bench, locate: bool) -> Judgement:
    if not bench.free.is_right and locate:
        bench = narrowed(bench)
    judgement = Judgement(bench, bench.free)
    if not bench.free.is_right and (locate or not _is_plainly_wrong(bench.free)):
        last = search(bench) if locate or bench.job.draws else mend_rounding(bench.free)
        # A change that makes the port stop shows nothing about it.
        judgement.last = bench.free if last.record.error and not bench.free.record.error else last
        _rule_on_changes(judgement)
    _rule_on_results(judgement)
    return judgement


def _is_plainly_wrong(run: Run) -> bool:
    """An error, or a result of another shape or with other whole numbers: no experiment could excuse those."""
    gaps = (each.gap for each in run.failing if each.status == "differs" and each.gap)
    return not run.bench.job.draws and (bool(run.record.error) or any(gap.fault in ("shape", "type") for gap in gaps))


def _rule_on_changes(judgement: Judgement) -> None:
    run, bench = judgement.last, judgement.bench
    doubts = {
        change: [each for link in change.links for each in _doubts(run, link, change.gentle)] for change in run.changes
    }
    measurable = [each for group in doubts.values() for each in group if each]
    rulings = (
        noise.judge(measurable, bench.reference, bench.ending.flow, partial(_paired, run))
        if measurable and not bench.job.refines
        else {}
    )
    for change, group in doubts.items():
        own = [rulings.get(each, Ruling("mistake")) if each else Ruling("mistake") for each in group]
        own += [Ruling("mistake")] * bool(change.unshared or change.target)
        ruling = _gravest(own)
        if ruling and change.gentle and ruling.outcome != "passes" and not _is_needed(change, bench):
            continue
        if ruling:
            judgement.rulings[change] = ruling
            _enter(
                judgement,
                ruling,
                change,
                f"`{change.links[0].theirs.name}` at {change.links[0].theirs.site.location}" if change.links else "",
            )


def _gravest(rulings: list[Ruling]) -> Ruling | None:
    """Of a mistake, the first execution whose error is a fair share of the worst, and so is not rounding."""
    measured = [(each.excess.error, each.doubt.step.time, each) for each in rulings if each.excess and each.doubt]
    if measured:
        worst = max(error for error, _, _ in measured)
        return min((each for each in measured if each[0] >= WORTH_SHOWING * worst), key=lambda each: each[1])[2]
    return max(
        rulings, key=lambda each: (each.outcome == "mistake", each.outcome != "passes", each.tolerance), default=None
    )


def _paired(run: Run) -> set[Site]:
    """The reference's statements after which the port held exactly the same value, and functions given the same."""
    given = ((link, change.gentle) for change in run.changes for link in change.links if not link.theirs.is_thinned)
    exact = {link.theirs for link, is_gentle in given if not is_gentle or ((now := run.now(link)) and now.is_complete)}
    exact |= {
        link.theirs
        for links in run.marks.links.values()
        for link in links
        if link.is_complete and not link.errors.any()
    }
    inexact = {each.site for each in run.marks.theirs if each.aspect == "argument" and each not in exact}
    return {each.site for each in exact} - inexact


def _enter(judgement: Judgement, ruling: Ruling, subject: Change | Outcome, place: str) -> None:
    judgement.bench.log.append(
        f"Ruled on {place or subject}: {ruling.outcome}"
        + f", with a tolerance of {ruling.tolerance:.1e}" * bool(ruling.tolerance)
        + "."
    )
    if ruling.outcome == "inconclusive":
        judgement.obstacle = judgement.obstacle or f"{place} differs, but {ruling.reason}."
    elif ruling.outcome == "mistake":
        judgement.mistakes.append(subject) if isinstance(subject, Change) else judgement.wrong.append(subject)


def _is_needed(change: Change, bench: Bench) -> bool:
    """A working variable may be off by more than its rounding, if no result that was off depends on it."""
    flow = bench.ending.flow
    return flow.writing(change.links[0].theirs.site) in flow.upstream(
        each.site for each in bench.free.failing if each.site
    )


def _doubts(run: Run, link: Link, is_gentle: bool) -> Iterator[Doubt | None]:
    """The executions at which the port's own value does not pass at once. None where rounding cannot be the reason."""
    now, theirs = run.now(link), link.theirs
    if (
        now is None
        or theirs.is_control
        or not len(now.errors)
        or (not is_gentle and not link.regrouped and run.has_other_total(now))
    ):
        yield from [None] * (not is_gentle)
        return
    if (not is_gentle and not np.isfinite(now.errors).all()) or (
        not is_gentle and link.regrouped == OTHER_CALLS and not now.is_complete
    ):
        yield None
        return
    positions = np.arange(len(now.errors)) if now.regrouped else now.common[0]
    errors = dict(zip(positions.tolist(), now.errors, strict=True))
    failing = [
        at
        for at in beyond_rounding(now, run.bench.terms.rtol, _FIRST_DOUBTS + _WORST_DOUBTS)
        if not is_gentle or errors[at] <= NEAR
    ]
    for at in failing:
        gap = measure(theirs.value(at), now.in_their_form(at), Rules(rtol=run.bench.terms.rtol))
        site, step = run.bench.ending.flow.writing(theirs.site_of(at)), theirs.steps[at]
        if site is not theirs.site_of(at):
            step = max(
                (each for each in run.bench.trace.steps.get(site.id, ()) if each.time < step.time),
                key=lambda each: each.time,
                default=step,
            )
        is_whole_value = site is theirs.site_of(at) and (theirs.aspect == "part" or "part" not in site.flags)
        yield Doubt(site, step, gap, theirs.slot.field, is_whole_value, (theirs, at)) if site.kind == "assign" else None
    if not failing and not is_gentle and not now.is_complete and not run.was_cut_short(now):
        yield None


def _rule_on_results(judgement: Judgement) -> None:
    """What still differs is wrong, unless it is shown with more digits than its own statement holds."""
    run, bench = judgement.last, judgement.bench
    differing = [each for each in run.failing if each.status == "differs" and not run.is_partial]
    doubts = {
        each: Doubt(each.site, step, each.gap, is_whole_value=False)
        for each in differing
        if each.site and each.gap and (step := _last_step(each, bench))
    }
    if judgement.mistakes or bench.job.refines:
        doubts = {outcome: doubt for outcome, doubt in doubts.items() if _is_tiny(doubt)}
    rulings = (
        noise.judge(list(doubts.values()), bench.reference, bench.ending.flow, partial(_paired, run)) if doubts else {}
    )
    for outcome in differing:
        ruling = rulings[doubts[outcome]] if outcome in doubts else Ruling("mistake")
        ruling = judgement.rulings[outcome] = Ruling("passes") if _draws_noise(outcome, bench) else ruling
        _enter(judgement, ruling, outcome, f"`{outcome.name}` at {outcome.site.location if outcome.site else ''}")


def _draws_noise(outcome: Outcome, bench: Bench) -> bool:
    """Whether a plot shows, as it is, a column that is only the rounding of a variable which is judged by itself."""
    site, gap = outcome.site, outcome.gap
    if outcome.kind != "plot" or not site or not gap or gap.fault != "value" or site.calls - {site.variable}:
        return False
    judged = {each.name for each in bench.free.failing if each.kind == "variable" and each.status == "differs"}
    values = [bench.ending.variables.get(name) for name in site.operands & judged]
    if not values or not all(map(is_numeric, (*values, gap.reference, gap.port))):
        return False
    shown = max(magnitudes(gap.reference).max(), magnitudes(gap.port).max())
    return all(shown <= NEAR * magnitudes(np.asarray(each)).max() for each in values)


def _last_step(outcome: Outcome, bench: Bench) -> Step | None:
    steps = bench.trace.steps.get(outcome.site.id, []) if outcome.site and outcome.site.kind == "assign" else []
    return (
        outcome.step
        if outcome.kind in ("print", "plot", "step")
        else steps[-1]
        if steps and outcome.kind != "argument"
        else None
    )


def _is_tiny(doubt: Doubt) -> bool:
    return (
        doubt.gap.fault == "value"
        and doubt.gap.adjusted is not None
        and (doubt.gap.error < NEAR or np.abs(doubt.gap.reference).max() < NEAR)
    )


def _doubt_the_draws(judgement: Judgement) -> None:
    """A draw that cannot be replayed is never a mistake, nor a match: the port may be right in distribution."""
    run, bench = judgement.last, judgement.bench
    record, sites = bench.free.record, bench.port.sites
    miss = next((f"{sites[each.site].location}, {each.reason}" for each in record.misses), "")
    if judgement.verdict == "match":
        if mirrored := bench.job.replay.mirrored:
            place = sites[min(mirrored)].location
            judgement.obstacle = (
                f"The results agree only if the draws at {place} are mirrored, so at most in distribution."
            )
        judgement.obstacle = f"At {miss}." if miss else judgement.obstacle
        return
    suspended = [each for each in judgement.mistakes if rests_on_draws(each, run)]
    # What is only shown differs for the same reason as the values, if any of those do.
    is_in_doubt = (
        suspended
        or miss
        or record.undrawn
        or record.converted
        or any(each.kind in ("variable", "output") for each in judgement.wrong)
    )
    unproved = [each for each in judgement.wrong if is_in_doubt and (miss or (each.site and is_random(each.site, run)))]
    # No draw turns a struct into a number.
    unproved = [each for each in unproved if not each.gap or each.gap.fault != "type"]
    if any(not each.is_fault for each in run.record.misses):
        # Once the port draws on its own, a substitution that seems to help only covers that up.
        suspended += [each for each in judgement.mistakes if each.links and _is_after_a_miss(each, run)]
    suspended = [each for each in suspended if not draws_another_size(each, run)]
    if suspended or unproved:
        judgement.mistakes = [each for each in judgement.mistakes if each not in suspended]
        judgement.wrong = [each for each in judgement.wrong if each not in unproved]
        place = (suspended[0].site if suspended else unproved[0].port_site or sites[0]).location
        why = f"at {miss}" if miss else f"the two sides use their draws in other ways at {place}"
        judgement.obstacle = f"The results differ, but {why}. The port may be right in distribution."


def _is_after_a_miss(change: Change, run: Run) -> bool:
    link = run.now(change.links[0]) or change.links[0]
    missed = {run.bench.port.sites[each.site].statement for each in run.record.misses if not each.is_fault}
    is_fed = any(each.statement in missed for each in run.ending.flow.upstream([change.site]))
    return is_fed and not (change.site.loops and link.first_wrong < len(link.theirs.values) / 2 and run.is_right)


def _doubt_the_engine(judgement: Judgement, place: object, difference: str) -> None:
    """No verdict rests on a known difference between Octave and MATLAB. A mistake that does not depend on it stands."""
    bench = judgement.bench
    lines = {(each.location.file, each.location.line) for each in bench.trace.differences if each.location}

    def is_clear(site: Site | None) -> bool:
        return not any((each.file, each.line) in lines for each in bench.ending.flow.upstream([site] if site else []))

    judgement.mistakes = [each for each in judgement.mistakes if each.links and is_clear(each.links[0].theirs.site)]
    judgement.wrong = [each for each in judgement.wrong if is_clear(each.site)]
    judgement.obstacle = f"At {place}, Octave differs from MATLAB: {difference}"


def with_notes(judgement: Judgement, *notes: str) -> Judgement:
    return replace(judgement, notes=[*notes, *judgement.notes])
