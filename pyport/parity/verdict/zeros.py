"""Notice a result that is plainly off because the port has a tiny number where the reference has an exact zero.

    p = h / sum(h);  n = sum(p > 0);        p = h / h.sum() + eps;  n = np.sum(p > 0)

Beside its other elements `p` is within rounding, and `n` comes right once `p` is mended. But the tiny number may as
well be a mistake, so this is no match.
"""

from __future__ import annotations

from collections.abc import Iterator

from pyport.parity.compare.outcome import Outcome
from pyport.parity.experiments.links import Link
from pyport.parity.experiments.session import Run
from pyport.parity.values import NEAR, is_numeric, numbers_in, plain


def resting_on_a_zero(mended: Run) -> Iterator[tuple[Outcome, str]]:
    """The results that come right only with the reference's exact zeros, each with the reason to doubt it."""
    session = mended.session
    for outcome in filter(is_plainly_off, [*session.free.failing_results, *session.free.doubts]):
        upstream = session.ending.flow.upstream([outcome.site] if outcome.site else [])
        links = (mended.now(link) for change in mended.changes for link in change.links if link.theirs.site in upstream)
        if link := next((each for each in links if each and _lacks_a_zero(each)), None):
            reason = (
                f"`{link.theirs.name}` at {link.theirs.site.location} has an exact zero where the port has a tiny "
                f"number, and `{outcome.name}` differs. That may be rounding, or a mistake."
            )
            yield outcome, reason


def is_plainly_off(outcome: Outcome) -> bool:
    """A residual is far off as a share of itself, whatever the rounding."""
    difference = outcome.difference
    if difference is None or difference.is_near:
        return difference is None
    return difference.fault != "value" or any(
        abs(numbers_in(plain(side)) * 1.0).max(initial=0) > NEAR for side in (difference.reference, difference.port)
    )


def _lacks_a_zero(link: Link) -> bool:
    """A transform or a solver spreads rounding to every element, so its zeros are luck."""
    if "mixes" in link.theirs.site.flags or link.regrouped or not link.theirs.is_numeric or link.theirs.flat.all():
        return False
    pairs = ((link.theirs.value(at), link.in_their_form(at)) for at in link.common[0][link.errors > 0].tolist())
    return any(is_numeric(own) and own[theirs == 0].any() for theirs, own in pairs)
