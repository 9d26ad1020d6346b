"""Notice a result that is plainly off because a last digit tips a comparison or a rounding the other way.

    t = steps * dt;  ...  while t < 1        t += dt  ...  while t < 1:

Each statement is right but for rounding, as in a chaotic system. There the error grows pass by pass, and no port
could do better. Here it leaps at once, and the port makes one more pass than the reference meant it to.
"""

from __future__ import annotations

from collections.abc import Iterator

from pyport.parity.compare.outcome import Outcome
from pyport.parity.experiments.session import Run
from pyport.parity.source.model import Site
from pyport.parity.verdict.zeros import is_plainly_off

_GROWING = 1e-11, 1e-5
"""An error between these is more than a statement's rounding, and not yet another answer."""


def resting_on_a_tie(mended: Run) -> Iterator[tuple[Outcome, str]]:
    """The results that come right only with the reference's last digits, each with the reason to doubt it."""
    if not mended.changes:
        return
    flow = mended.session.ending.flow
    plainly_off = filter(is_plainly_off, mended.session.free.failing_results)
    behind = {outcome: flow.behind(outcome.site) for outcome in plainly_off if outcome.site}
    growing = _with_growing_errors(mended) if behind else set()
    for outcome, sites in behind.items():
        if growing.isdisjoint(sites):
            reason = (
                f"`{outcome.name}` differs because a last digit tips a comparison, a rounding or a limit. "
                "That may be harmless, or a mistake."
            )
            yield outcome, reason


def _with_growing_errors(mended: Run) -> set[Site]:
    """The reference's statements from which the port, left to itself, moves away by degrees."""
    session, run = mended.session, mended.session.free
    links = [link for change in mended.changes for link in change.links]
    thinned = (link for link in links if (own := run.now(link)) and own.ours.is_thinned and not link.theirs.is_thinned)
    if unrecorded := frozenset(link.ours.site.id for link in thinned):
        run = session.with_job(in_full=unrecorded, is_experiment=True).free
    own_links = filter(None, map(run.now, links))
    growing = (link for link in own_links if ((link.errors > _GROWING[0]) & (link.errors < _GROWING[1])).any())
    return {session.ending.flow.writing(link.theirs.site) for link in growing}
