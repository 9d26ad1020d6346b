"""The prints and plots that a port may leave out.

    disp(2 * y)               presents y
    disp(std(x))              computes something new

No print may be left out while the port prints numbers or texts that answer for nothing: those may be the mistake.
Nor is a print left out if the port has its words.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pyport.parity.compare.endings import ReferenceEnding
from pyport.parity.compare.outcome import Outcome
from pyport.parity.compare.printed import wording_of
from pyport.parity.compare.shown import Shown
from pyport.parity.source import builtins
from pyport.parity.source.model import Site, overlaps


def with_omissions_excused(shown: Shown, values: Sequence[Outcome], reference: ReferenceEnding) -> list[Outcome]:
    prints, draws = shown.prints, bool(shown.plots.ours)
    lacks_a_print = any(each.rule == "print-missing" for each in shown.outcomes)
    has_spare = lacks_a_print and (bool(prints.spare_sites) or prints.has_spare_words)
    held = [each.name for each in values if each.status == "agrees" or each.rule in ("bookkeeping", "clock-reading")]
    excused = []
    for outcome in shown.outcomes:
        site = outcome.site
        is_unprinted = (
            outcome.rule == "print-missing" and not has_spare and not (site and prints.has_the_words_of(site))
        )
        is_undrawn = outcome.rule in ("plot-left-out", "plot-missing") and not draws
        if site and is_unprinted and _reports_progress(site, reference):
            outcome = replace(outcome, rule="progress-report", reason="the port does not show it")
        elif site and (is_unprinted or is_undrawn) and _only_presents(site, held, reference):
            outcome = replace(outcome, rule="only-presents", reason="the port does not show it, but has what it shows")
        excused.append(outcome)
    return excused


def _reports_progress(site: Site, reference: ReferenceEnding) -> bool:
    """A function that returns something is there for that. One that does not is there for what it shows."""
    function = reference.flow.functions.get(site.scope)
    if function is None or not function.returns:
        return False
    # A loop that only prints makes a table of results.
    working = (each for each in reference.flow.running if each.kind == "assign" and each.scope == site.scope)
    return any(set(each.loops) & set(site.loops) for each in working) or not _computes(site)


def _computes(site: Site) -> bool:
    """Whether it calls more than what formats a value, or does arithmetic between two variables."""
    operations = (node for node in site.expression.walk() if node.kind == "operator")
    combines = any(len({each.text for each in node.walk() if each.kind == "name"}) > 1 for node in operations)
    return (combines and site.kind == "print") or not site.calls - {site.variable} <= builtins.PRESENTING


def _only_presents(site: Site, held: Sequence[str], reference: ReferenceEnding) -> bool:
    """Whether it shows variables that the port has, and that keep those values to the end, where they were compared."""
    # A line without a semicolon shows only the name of its variable.
    is_chosen_message = bool(site.guards and wording_of(site)) and site.variable != "display"
    if site.scope != reference.scope or is_chosen_message or _computes(site):
        return False
    for name in site.operands:
        last = reference.last_writer(name)
        if not any(overlaps(name, each) for each in held) or (
            last and last not in reference.flow.definitions(site, name)
        ):
            return False
    return True
