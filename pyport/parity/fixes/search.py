"""The search for a fix of each divergence: try the likeliest edits, and stop at the first that holds."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import replace

from pyport.parity.compare.measure import is_distinctive
from pyport.parity.experiments.budget import Budget, runs_for
from pyport.parity.fixes.evidence import Finding, findings
from pyport.parity.fixes.files import fixed_texts
from pyport.parity.fixes.mistakes import Mistake, mistakes_of
from pyport.parity.fixes.proposals import Proposal, proposals_for
from pyport.parity.fixes.trials import Trial, with_texts
from pyport.parity.fixes.variants import Variants
from pyport.parity.reference import LiveReference
from pyport.parity.result import Divergence, Fix
from pyport.parity.verdict.judge import Judge
from pyport.parity.verdict.judgement import Judgement

_EFFORT, _FEWEST_RUNS, _MOST_RUNS = 3.0, 4, 60
"""For the edits of one mistake. A fix that is found at all is nearly always among the first ten."""

_MOST_MISTAKES = 6

_ALL_AGREE = "every result then agrees"
_ONLY_THIS_AGREES = "this statement then agrees, but not yet the whole port"


def with_fixes(
    divergences: Sequence[Divergence], judgement: Judgement, judge: Judge, log: list[str]
) -> list[Divergence]:
    """Each with its fix, if one is proved. The verdict stays as it is, whatever happens here.

    Once the edited port matches, with nothing substituted, the mistakes that have no fix were only consequences, and
    are dropped.
    """
    told, port = list(divergences), judgement.session.port
    texts = {each.path: each.text for each in port.program.modules}
    mistakes = mistakes_of(judgement, divergences)
    for at, mistake in enumerate(mistakes[:_MOST_MISTAKES]):
        try:
            # An edit that makes no sense is soon dropped, and what Python says of it is nothing to the user.
            with warnings.catch_warnings(action="ignore"):
                told[at] = _fixed(mistake, judge, log)
                fixes = [each.fix for each in told if each.fix]
                if told[at].fix and judge.matches_each(with_texts(port, fixed_texts(texts, fixes))):
                    return [_as_part_of_the_patch(each, len(fixes)) for each in told if each.fix]
        except Exception as error:
            log.append(f"Gave up on a fix for {mistake.divergence.python}: {error!r}.")
    # With no reference's value to meet, an edit is known to be right only by the results that follow.
    return [each if mistake.changes else mistake.divergence for each, mistake in zip(told, mistakes, strict=True)]


def _as_part_of_the_patch(divergence: Divergence, count: int) -> Divergence:
    fix = divergence.fix
    assert fix
    outcome = _ALL_AGREE if count == 1 else f"with the other edits, {_ALL_AGREE}"
    fix = replace(fix, outcome=fix.outcome.replace(_ONLY_THIS_AGREES, outcome), is_in_patch=True)
    if divergence.proved:
        return replace(divergence, fix=fix)
    # No substitution proved a line, but the edit has.
    return replace(divergence, fix=fix, python=fix.location, proved=True, last_agreed=(None, None))


def _fixed(mistake: Mistake, judge: Judge, log: list[str]) -> Divergence:
    session = mistake.run.session
    if not (mistake.theirs and mistake.blamed and (mistake.changes or mistake.outcomes)):
        return mistake.divergence
    variants = Variants(mistake, session.reference) if isinstance(session.reference, LiveReference) else None
    budget = Budget(runs_for(mistake.run, _EFFORT, _FEWEST_RUNS, _MOST_RUNS))
    for proposal in proposals_for(mistake):
        if not (rewrite := proposal.place.rewrite(proposal.text)):
            continue
        if not budget.spend():
            log.append(f"Tried no more edits of {mistake.divergence.python}.")
            break
        trial = Trial(mistake, proposal.place.site, rewrite, judge)
        said = "right" if trial.cure else "still wrong"
        log.append(f"Tried `{proposal.text}` at {trial.site.location} ({proposal.kind}): {said}.")
        if trial.cure and (elsewhere := _elsewhere(trial, proposal, variants, budget, log)):
            outcome = _ONLY_THIS_AGREES + elsewhere
            fix = Fix(trial.site.location, rewrite.before, rewrite.after, proposal.reason, outcome, is_in_patch=False)
            return _with_fix(mistake, proposal, fix)
    return mistake.divergence


def _elsewhere(
    trial: Trial, proposal: Proposal, variants: Variants | None, budget: Budget, log: list[str]
) -> str | None:
    """What can be said of an edit on other inputs; None if that is too little to offer it."""
    if variants is None:
        # Chance does not give the many digits of a distinctive value. It may well give a count or a position.
        values = [each.value(at) for each in trial.mistake.partners for at in (0, -1)]
        is_sure = proposal.is_founded and (any(map(is_distinctive, values)) or trial.mistake.is_sharing)
        return " on the recorded inputs; a recording cannot be run on others" if is_sure else None
    found = findings(trial, proposal, variants, budget)
    log.append(f"On other inputs: {'; '.join(each.value for each in found) or 'none could be made'}.")
    if Finding.REFUTES in found or not (proposal.is_founded or Finding.CONFIRMS in found):
        return None
    if passed := found.count(Finding.CONFIRMS) + found.count(Finding.AGREES):
        return f", on these inputs and on {passed} other set{'s' * (passed > 1)}"
    return " on these inputs; no others could be made"


def _with_fix(mistake: Mistake, proposal: Proposal, fix: Fix) -> Divergence:
    """If the edit of a temporary makes the blamed statement right, the temporary was the mistake."""
    divergence, site = replace(mistake.divergence, fix=fix), proposal.place.site
    if site not in mistake.feeders or proposal.is_store or not divergence.proved:
        return divergence
    if site.kind in ("loop", "condition"):
        return replace(divergence, decided_at=fix.location)
    return replace(divergence, python=fix.location)
