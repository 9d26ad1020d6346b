"""Which of the port's functions and variables stand for the reference's, and what of those is still to be judged."""

from __future__ import annotations

from collections.abc import Iterator

from pyport.parity.compare.outcome import line_of
from pyport.parity.experiments.marks import function_of
from pyport.parity.experiments.session import Run
from pyport.parity.experiments.steps import namesake_tracks
from pyport.parity.experiments.tracks import Track
from pyport.parity.result import Doubt, Setting
from pyport.parity.source.model import SCRIPT, Site, spelling


class Sides:
    """`scopes` has the port's scope for each of the reference's, but for those that a solver calls as it pleases.

    `noisy` are the statements that differ, and were measured to be nothing but rounding.
    """

    def __init__(self, run: Run) -> None:
        self.run, self.flow, self.options = run, run.session.ending.flow, run.session.options
        every = namesake_tracks(run.session.ending, run.ending, run.marks, self.options)
        self.namesakes = [(theirs, ours) for theirs, ours in every if theirs[0].site not in self.flow.called_back]
        by_function = {function_of(site): site.scope for site in run.ending.flow.functions.values()}
        functions = (site for site in self.flow.functions.values() if site not in self.flow.called_back)
        self.scopes = {SCRIPT: SCRIPT}
        self.scopes |= {
            site.scope: by_function[name] for site in functions if (name := function_of(site)) in by_function
        }
        self.scopes |= {theirs[0].site.scope: ours[0].site.scope for theirs, ours in self.namesakes}
        self.conditions_of_the_reference, self.conditions_of_the_port = (
            {track.site.id: track for track in side if track.aspect == "outcome"}
            for side in (run.marks.theirs, run.marks.ours)
        )
        self.noisy = {outcome.site for outcome in run.failing}
        mended = {link.theirs.site for change in run.changes for link in change.links}
        results = {each.site for each in run.results if each.site and run.session.trace.counts[each.site.id] == 1}
        self._settled = self.noisy | mended | results

    def is_open(self, theirs: Track) -> bool:
        """False for a result, for what was measured to be rounding, and for the calls that a solver chose to make."""
        is_settled = theirs.site in self._settled or theirs.site in self.flow.called_back
        return not is_settled and not self.options.ignores(theirs.name)

    def scope_in_the_port(self, theirs: Track) -> str:
        return self.scopes.get(theirs.site.scope, theirs.site.scope)

    def functions(self) -> Iterator[tuple[Site, Site]]:
        ours = self.run.ending.flow.functions
        for scope, theirs in self.flow.functions.items():
            if self.scopes.get(scope) in ours:
                yield theirs, ours[self.scopes[scope]]

    def anonymous_functions(self) -> Iterator[tuple[Track, Track]]:
        """Those that a variable of the same name holds on both sides."""
        marks = self.run.marks
        own = {(each.site.scope, spelling(each.name)): each for each in marks.ours if "lambda" in each.site.flags}
        for theirs in (each for each in marks.theirs if "lambda" in each.site.flags and each.name):
            ours = own.get((self.scope_in_the_port(theirs), spelling(theirs.name)))
            if ours and theirs.site not in self.flow.called_back:
                yield theirs, ours


def doubt_at(theirs: Site, ours: Site, rule: str, reason: str, name: str = "") -> Doubt:
    """It is settled by ignoring the variable `name`, or else the reference's line."""
    setting = Setting("ignore", name or line_of(theirs))
    return Doubt(name, "values", rule, reason, theirs.location, ours.location, setting)
