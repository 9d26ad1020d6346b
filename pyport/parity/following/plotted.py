"""Compare what the two sides plot, series by series, whatever form the arguments took."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pyport.parity.compare import Gap, Rules, measure
from pyport.parity.figures import IMAGES, series_of
from pyport.parity.following.findings import Finding, Ledger
from pyport.parity.following.offline import earlier_cause
from pyport.parity.pairing.scopes import Pairing
from pyport.parity.python.observer import Output
from pyport.parity.result import Series
from pyport.parity.trace import Site, Step

_LOOK_AHEAD = 24


@dataclass(eq=False)
class _Drawn:
    site: Site
    series: Series
    position: int


def compare_plotted(pairing: Pairing, outputs: list[Output], ledger: Ledger, rtol: float | None) -> None:
    """A series that the port leaves out is not compared; one that it draws with other data is a difference."""
    rules = Rules(mixes=True, rtol=rtol)
    theirs = [(step, series) for step in pairing.trace.plotted for series in series_of(step.value)]
    drawn = [(output.site, series) for output in outputs for series in series_of(output.values)]
    left = [_Drawn(site, series, position) for position, (site, series) in enumerate(drawn)]
    is_parallel = len(theirs) == len(left)
    unmatched = []
    for position, (step, series) in enumerate(theirs):
        if step.site.id in pairing.roles.unrepeatable or any(
            map(pairing.is_ignored, (series.function, *step.site.reads))
        ):
            continue
        # The same line may stand in several figures: its own place comes first.
        nearby = sorted(left[:_LOOK_AHEAD], key=lambda each: each.position != position)
        same = next(((each, gap) for each in nearby if (gap := _measure(series, each.series, rules)).agrees), None)
        if same:
            ledger.count(step, series.function, same[0].site, same[1])
            left.remove(same[0])
        else:
            unmatched.append((position, step, series))
    for position, step, series in unmatched:
        alike = [each for each in left[:_LOOK_AHEAD] if _kind(each.series) == _kind(series)]
        if is_parallel:
            partner = min(alike, key=lambda each: abs(each.position - position), default=None)
        else:
            same_size = (each for each in alike if each.series.data[-1].size == series.data[-1].size)
            partner = next((each for each in same_size if pairing.reads(each.site) & step.site.reads), None)
        if partner:
            left.remove(partner)
            _differs(step, series, partner, ledger, rules)


def _kind(series: Series) -> str:
    return "image" if series.function in IMAGES else series.function


def _measure(theirs: Series, ours: Series, rules: Rules) -> Gap:
    if len(theirs.data) != len(ours.data):
        return Gap("shape", np.inf, theirs.data[-1], ours.data[-1])
    gaps = []
    for one, other in reversed(list(zip(theirs.data, ours.data, strict=True))):
        # Samples may be counted from 0 along the x axis.
        counts = one is theirs.data[0] and one.ndim == 1 and np.array_equal(one, np.arange(1, len(one) + 1))
        gaps.append(measure(one, other + 1 if counts and other.size and other[0] == 0 else other, rules))
        if not gaps[-1].agrees:
            break
    return max(gaps, key=lambda gap: (not gap.agrees, gap.error))


def _differs(step: Step, series: Series, partner: _Drawn, ledger: Ledger, rules: Rules) -> None:
    gap = _measure(series, partner.series, rules)
    finding = Finding("value", series.function, step, partner.site, step.time, gap, True, earlier_cause(ledger, step))
    ledger.add(finding).when = step.time
    ledger.count(step, series.function, partner.site, gap)
    if not gap.is_near:
        ledger.wrong_results.add((step.site.id, series.function))
