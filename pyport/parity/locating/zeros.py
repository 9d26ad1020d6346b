"""Notice a result that is plainly off because the port has a tiny number where the reference has an exact zero.

    p = h / sum(h);  n = sum(p > 0);        p = h / h.sum() + eps;  n = np.sum(p > 0)

Beside its other elements `p` is within rounding, and `n` comes right once `p` is mended. But the tiny number may as
well be a mistake, so this is no match.
"""

from __future__ import annotations

from pyport.parity.locating.experiments import Run
from pyport.parity.locating.links import Link
from pyport.parity.results.outcome import Outcome
from pyport.parity.values import NEAR, is_numeric, numbers_in, plain


def resting_on_a_zero(mended: Run) -> str:
    """Why the port cannot match, though it is right with the reference's last digits; or "" if it can."""
    bench = mended.bench
    for outcome in filter(_is_plainly_off, bench.free.failing_results):
        upstream = bench.ending.flow.upstream([outcome.site] if outcome.site else [])
        links = (mended.now(link) for change in mended.changes for link in change.links if link.theirs.site in upstream)
        if link := next((each for each in links if each and _lacks_a_zero(each)), None):
            return (
                f"`{link.theirs.name}` at {link.theirs.site.location} has an exact zero where the port has a tiny "
                f"number, and `{outcome.name}` differs. That may be rounding, or a mistake."
            )
    return ""


def _is_plainly_off(outcome: Outcome) -> bool:
    """A residual is far off as a share of itself, whatever the rounding."""
    gap = outcome.gap
    if outcome.status != "differs" or gap is None or gap.is_near:
        return False
    return gap.fault != "value" or any(
        abs(numbers_in(plain(side)) * 1.0).max(initial=0) > NEAR for side in (gap.reference, gap.port)
    )


def _lacks_a_zero(link: Link) -> bool:
    """A transform or a solver spreads rounding to every element, so its zeros are luck."""
    if "mixes" in link.theirs.site.flags or link.regrouped or not link.theirs.is_numeric or link.theirs.flat.all():
        return False
    pairs = ((link.theirs.value(at), link.in_their_form(at)) for at in link.common[0][link.errors > 0].tolist())
    return any(is_numeric(own) and own[theirs == 0].any() for theirs, own in pairs)
