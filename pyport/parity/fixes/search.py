"""The search for a fix of each divergence: try the likeliest edits, and stop at the first that holds."""

from __future__ import annotations

import time
import warnings
from dataclasses import replace

from pyport.parity.compare.measure import is_distinctive
from pyport.parity.fixes.evidence import Finding, findings
from pyport.parity.fixes.mistakes import Mistake, mistakes_of
from pyport.parity.fixes.proposals import Proposal, proposals_for
from pyport.parity.fixes.trials import Trial
from pyport.parity.fixes.variants import Variants
from pyport.parity.reference import LiveReference
from pyport.parity.result import Divergence, Fix, Result
from pyport.parity.verdict.judgement import Judgement

_MOST_EDITS = 60
"""For one mistake. A fix that is found at all is nearly always among the first ten."""

_SECONDS, _RUNS = 8.0, 2
"""No edit is started after this many seconds plus the time of this many runs of both sides, in one check."""


def add_fixes(result: Result, judgement: Judgement) -> None:
    """Give each divergence its fix, if one is proved. The verdict stays as it is, whatever happens here."""
    session = judgement.session
    seconds = _SECONDS + _RUNS * (session.free.record.seconds + getattr(session.reference, "seconds", 0))
    end = time.monotonic() + seconds
    for at, mistake in enumerate(mistakes_of(judgement, result.divergences)):
        now = time.monotonic()
        try:
            # An edit that makes no sense is soon dropped, and what Python says of it is nothing to the user.
            with warnings.catch_warnings(action="ignore"):
                fixed = _fixed(mistake, now + (end - now) / min(len(result.divergences) - at, 2), result.explanation)
        except Exception as error:
            result.explanation.append(f"Gave up on a fix for {mistake.divergence.python}: {error!r}.")
            continue
        result.divergences[at] = fixed
        result.summary = result.summary.replace(f"{mistake.divergence.python})", f"{fixed.python})")


def _fixed(mistake: Mistake, deadline: float, log: list[str]) -> Divergence:
    reference = mistake.run.session.reference
    is_placed = mistake.theirs and mistake.blamed and (mistake.changes or mistake.outcomes)
    if not is_placed or time.monotonic() > deadline:
        return mistake.divergence
    variants = Variants(mistake, reference) if isinstance(reference, LiveReference) else None
    for proposal in proposals_for(mistake)[:_MOST_EDITS]:
        if time.monotonic() > deadline:
            log.append(f"Had no time for more edits of {mistake.divergence.python}.")
            break
        if not (rewrite := proposal.place.rewrite(proposal.text)):
            continue
        trial = Trial(mistake, proposal.place.site, rewrite)
        log.append(f"Tried `{proposal.text}` at {trial.site.location}: {'right' if trial.cure else 'still wrong'}.")
        if trial.cure and (elsewhere := _elsewhere(trial, proposal, variants, deadline, log)):
            fix = Fix(trial.site.location, rewrite.before, rewrite.after, proposal.reason, _outcome(trial) + elsewhere)
            return _with_fix(mistake, proposal, fix)
    return mistake.divergence


def _elsewhere(
    trial: Trial, proposal: Proposal, variants: Variants | None, deadline: float, log: list[str]
) -> str | None:
    """What can be said of an edit on other inputs; None if that is too little to offer it."""
    if variants is None:
        # Chance does not give the many digits of a telling value. It may well give a count or a position.
        values = [each.value(at) for each in trial.mistake.partners for at in (0, -1)]
        is_sure = not proposal.is_fitted and (any(map(is_distinctive, values)) or trial.mistake.is_sharing)
        return " on the recorded inputs; a recording cannot be run on others" if is_sure else None
    found = findings(trial, variants, proposal.is_fitted, deadline)
    said = "; ".join(each.value for each in found) or "none could be made"
    log.append(f"On other inputs: {said}.")
    passed = found.count(Finding.CONFIRMS) + found.count(Finding.AGREES)
    if Finding.REFUTES in found or (proposal.is_fitted and Finding.CONFIRMS not in found):
        return None
    if passed:
        unmoved = ", though the statement's value stays the same" * (Finding.CONFIRMS not in found)
        return f", on these inputs and on {passed} other set{'s' * (passed > 1)}{unmoved}"
    return "; the statement has no inputs to vary" if not any(each.reads for each in trial.mistake.theirs) else None


def _outcome(trial: Trial) -> str:
    mistake = trial.mistake
    has_others = any(not each.rounding_only for each in mistake.other_changes)
    if mistake.run.is_partial:
        return "this statement then agrees, as far as both sides run"
    if mistake.excused or (trial.cure and trial.cure.doubts):
        return "this statement then agrees, though other results do not, or are in doubt"
    return "with the other mistakes put right, " * has_others + "every result then agrees"


def _with_fix(mistake: Mistake, proposal: Proposal, fix: Fix) -> Divergence:
    """If the edit of a temporary makes the blamed statement right, the temporary was the mistake."""
    divergence, site = replace(mistake.divergence, fix=fix), proposal.place.site
    if site not in mistake.feeders or proposal.is_store or not divergence.proved:
        return divergence
    if site.kind in ("loop", "condition"):
        return replace(divergence, decided_at=fix.location)
    return replace(divergence, python=fix.location)
