"""Whether an edit that mends the user's run also holds on other inputs."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import combinations

from pyport.parity.execution import Port
from pyport.parity.experiments.budget import Budget
from pyport.parity.experiments.links import Link
from pyport.parity.experiments.session import Run
from pyport.parity.experiments.tracks import Track
from pyport.parity.fixes.proposals import Proposal
from pyport.parity.fixes.trials import Trial, with_texts
from pyport.parity.fixes.variants import Variant, Variants, shared_literals, with_numbers
from pyport.parity.source.model import Site
from pyport.parity.values import NEAR, numbers_in, plain

_RUNS_OF_A_VARIANT = 3
"""Octave runs for it too, and is the slower of the two."""


class Finding(Enum):
    REFUTES = "the statement is the first to go wrong"
    SILENT = "something else goes wrong first"
    AGREES = "right, with the same values at the statement"
    CONFIRMS = "right, with other values"


def findings(trial: Trial, proposal: Proposal, variants: Variants, budget: Budget) -> list[Finding]:
    """Up to the first variant that refutes the edit. Past the budget, one that confirms it is enough."""
    found: list[Finding] = []
    is_fitted = not proposal.is_founded

    def cases() -> Iterator[tuple[Variant, Port]]:
        for choice in variants.choices:
            # Once an edit with a reason of its own has held, only a variant that could confirm it is worth a run.
            only_confirming = not is_fitted and Finding.AGREES in found
            for at, variant in enumerate(variants.of_inputs(choice, parts_sizes=bool(proposal.equals))):
                if only_confirming and not _has_other_values(trial, variant):
                    break
                yield variant, trial.port
                if not at and found[-1] is Finding.SILENT:
                    break
            if Finding.CONFIRMS in found or budget.left < 0:
                break
        if is_fitted or Finding.CONFIRMS not in found:
            yield from _with_other_literals(trial, variants, Finding.CONFIRMS not in found)

    for variant, port in cases():
        found.append(_finding(trial, variant, port, proposal.equals))
        is_last = not budget.spend(_RUNS_OF_A_VARIANT) and Finding.CONFIRMS in found and not is_fitted
        if Finding.REFUTES in found or is_last:
            break
    return found


def _with_other_literals(trial: Trial, variants: Variants, goes_upstream: bool) -> Iterator[tuple[Variant, Port]]:
    mistake, cure = trial.mistake, trial.cure
    assert cure
    lines = {
        (site.file, line)
        for site in (*mistake.blamed, *mistake.feeders)
        for line in trial.rewrite.moved(site.file, site.line)
    }
    theirs: list[Site] = mistake.theirs
    ours = [site for site in cure.ending.flow.running if (site.file, site.line) in lines]
    if goes_upstream:
        theirs, ours = list(cure.session.ending.flow.upstream(theirs)), list(cure.ending.flow.upstream(ours))
    texts = {each.path: each.text for each in trial.port.program.modules}
    for step in (1, 2):
        numbers = shared_literals(theirs, ours, step)
        if numbers and (variant := variants.of_literals(theirs, numbers)):
            yield variant, with_texts(trial.port, with_numbers(texts, ours, numbers))


def _finding(trial: Trial, variant: Variant, port: Port, equals: Sequence[Track]) -> Finding:
    mistake, run = trial.mistake, trial.run(variant.session, variant.changes, port)
    partners = [variant.tracks[each.slot] for each in mistake.partners if each.slot in variant.tracks]
    if len(partners) < len(mistake.partners):
        return Finding.SILENT
    wrong_at = min((_departure(each, trial.own_link(run, each)) for each in partners), default=math.inf)
    if wrong_at == math.inf and _has_right_results(trial, run):
        return Finding.CONFIRMS if _has_other_values(trial, variant) and _are_parted(equals, run) else Finding.AGREES
    if not partners and not variant.session.trace.stopped:
        steps = variant.session.trace.steps.get(mistake.theirs[0].id)
        wrong_at = steps[-1].time if steps and not mistake.is_sharing else wrong_at
    is_first = wrong_at < math.inf and wrong_at < _first_other_departure(trial, variant, run)
    return Finding.REFUTES if is_first else Finding.SILENT


def _are_parted(equals: Sequence[Track], run: Run) -> bool:
    """Whether variables that were equal on the user's inputs no longer are."""
    names = {(track.site.scope, track.name) for track in equals}
    now = [track for track in run.marks.ours if (track.site.scope, track.name) in names]
    return not any(one.name != other.name and Link(one, other).is_complete for one, other in combinations(now, 2))


def _has_right_results(trial: Trial, run: Run) -> bool:
    """Rounding is not measured on a variant. So a result need only be near, and a step that is all noise may differ."""
    mistake = trial.mistake
    if mistake.partners and (mistake.run.is_partial or mistake.excused):
        # Results that no edit of this statement can put right say nothing about it, and the fix claims none.
        return True
    with_steps = run.is_partial or any(each.kind == "step" for each in mistake.outcomes)
    return not run.session.trace.stopped and trial.has_right_results(run, near_is_enough=True, with_steps=with_steps)


def _departure(track: Track, link: Link | None) -> float:
    """The reference's time at which the port first lacks a track's value."""
    if link is None:
        return track.times[0]
    return math.inf if link.is_complete else link.their_time


def _first_other_departure(trial: Trial, variant: Variant, run: Run) -> float:
    """Among the values that feed the statement, and that the edited port had on the user's inputs.

    One that no statement of the port's answers alone may be folded into the edited one, and so is not another's.
    """
    mistake, cure = trial.mistake, trial.cure
    assert cure
    upstream = cure.session.ending.flow.upstream(mistake.theirs) - set(mistake.theirs)
    had = (each for each, link in cure.marks.partners.items() if link.is_complete and each.site in upstream)
    tracks = (track for each in had if (track := variant.tracks.get(each.slot)) and track not in run.given)
    return min((_departure(each, next(iter(run.marks.links[each]), None)) for each in tracks), default=math.inf)


def _has_other_values(trial: Trial, variant: Variant) -> bool:
    site = trial.mistake.theirs[0].id
    before, after = (
        numbers_in([plain(step.value) for step in trace.steps.get(site, ())]) * 1.0
        for trace in (trial.mistake.run.session.trace, variant.session.trace)
    )
    return before.shape != after.shape or bool((abs(before - after) > NEAR * abs(before)).any())
