"""Each side saves a figure in its own style, so it is enough that the port saves as many, and saves them whole."""

from __future__ import annotations

from collections.abc import Iterator

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.outcome import Options, Outcome, line_of
from pyport.parity.result import Setting
from pyport.parity.source import builtins

_FLAWS = {
    "blank": "blank",
    "repeated": "with the same figure as another file",
    "unfinished": "before it has drawn all of that figure",
}


def unsaved_figures(reference: ReferenceEnding, port: PortEnding, options: Options) -> Iterator[Outcome]:
    running = reference.flow.running
    saving = [site for site in running if site.calls & builtins.SAVES_FIGURE and not options.ignores_statement(site)]
    if not saving:
        return
    draws_afterwards = any(site.variable in builtins.DRAWS_DATA and site.id > saving[-1].id for site in running)
    fine = ("whole", "unfinished") if draws_afterwards else ("whole",)
    saved = port.record.saved_figures
    if sum(reference.trace.counts[site.id] for site in saving) <= sum(state in fine for state in saved.values()):
        return
    flaws = (f"The port saves {name} {_FLAWS[state]}." for name, state in saved.items() if state not in fine)
    reason = next(flaws, "The port saves fewer figures than the reference.")
    for site in saving:
        yield Outcome(
            "file", "figure", "figure-not-saved", site, reason=reason, setting=Setting("ignore", line_of(site))
        )
