"""Trace a printed or plotted difference, which is found only after the run, to a variable that was off by then."""

from pyport.parity.following.findings import Finding, Ledger
from pyport.parity.roles import reads
from pyport.parity.trace import Step


def earlier_cause(ledger: Ledger, step: Step) -> Finding | None:
    planned = ledger.plan.own | ledger.plan.fixed
    candidates = [
        finding
        for finding in ledger.findings[:2000]
        if finding.step.site.kind == "assign"
        and finding.step.site.scope == step.site.scope
        and not finding.is_void
        and finding.key not in planned
        and "blank" not in finding.site.flags
        and not finding.is_near
        and finding.when <= step.time < finding.ends
        and reads(step.site, finding.variable)
    ]
    return min(candidates, key=lambda finding: (not finding.is_firm, finding.when), default=None)
