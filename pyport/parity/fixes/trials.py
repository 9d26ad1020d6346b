"""Run the port with an edit in it, and say whether that mends a mistake."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pyport.parity.compare.outcome import Outcome
from pyport.parity.execution import Port
from pyport.parity.experiments.links import Link
from pyport.parity.experiments.session import Change, Run, Session
from pyport.parity.experiments.steps import beyond_rounding
from pyport.parity.experiments.tracks import Track
from pyport.parity.fixes.files import Rewrite
from pyport.parity.fixes.mistakes import Mistake, key_of
from pyport.parity.source.model import Site
from pyport.parity.verdict.judge import Judge

_SURELY_ROUNDING = 1e-11
"""Beside other mistakes, noise cannot be measured. This is far below single precision and any mistyped constant."""

_SCREENED_PASSES = 2000
"""A port that makes more passes than this is first run only so far, which is enough to refute most edits."""


def with_texts(port: Port, texts: Mapping[Path, str]) -> Port:
    modules = tuple(replace(each, text=texts.get(each.path, each.text)) for each in port.program.modules)
    return replace(port, program=replace(port.program, modules=modules))


def text_of(port: Port, file: Path) -> str:
    return next(each.text for each in port.program.modules if each.path == file)


def _is_far_off(outcome: Outcome) -> bool:
    return outcome.difference is None or outcome.difference.agrees or not outcome.difference.is_near


@dataclass(eq=False)
class Trial:
    """One edit of the statement at `site`."""

    mistake: Mistake
    site: Site
    rewrite: Rewrite
    judge: Judge

    @cached_property
    def port(self) -> Port:
        port, file = self.mistake.run.session.port, self.rewrite.file
        return with_texts(port, {file: self.rewrite.applied(text_of(port, file))})

    def _renumbered(self, site: int) -> int:
        """An edit that adds a statement moves the sites after it."""
        return site + (len(self.port.sites) - len(self.mistake.run.session.port.sites)) * (site > self.site.id)

    def run(self, session: Session, changes: Sequence[Change], port: Port | None = None, most_passes: int = 0) -> Run:
        session = self._session_for(session, port or self.port)
        if most_passes:
            session = session.with_job(most_passes=most_passes)
            return Run(session, session.port.execute(session.job), ())
        # An experiment's limits come from the free run, and the unedited port's serves for that.
        vars(session)["free"] = self.mistake.run.session.free
        return session.run(list(map(self._moved, changes)))

    def _session_for(self, session: Session, port: Port) -> Session:
        job, replay = port.job(), session.job.replay
        owners = {self._renumbered(site): statement for site, statement in replay.owners.items()}
        edited = session.with_job(
            modules=job.modules,
            site_count=job.site_count,
            writes_in_place=job.writes_in_place,
            appends=job.appends,
            loop_ends=job.loop_ends,
            stretches={self._renumbered(site): each for site, each in session.job.stretches.items()},
            replay=replace(replay, owners=owners, mirrored=frozenset(map(self._renumbered, replay.mirrored))),
            is_experiment=True,
        )
        edited.port, edited.log = port, []
        return edited

    def _moved(self, change: Change) -> Change:
        def site(old: Site) -> Site:
            return self.port.sites[self._renumbered(old.id)]

        def track(old: Track) -> Track:
            origins = [(site(each), count) for each, count in old.origins]
            return replace(old, site=site(old.site), slot=old.slot._replace(site=site(old.site).id), origins=origins)

        links = tuple(replace(each, ours=track(each.ours)) for each in change.links)
        return replace(change, links=links, unshared=change.unshared and site(change.unshared))

    def own_link(self, run: Run, partner: Track) -> Link | None:
        """How the mistaken statement now answers the reference's values, if it has any of them."""
        sites = (site for change in self.mistake.changes for link in change.links for site in link.ours.sites)
        lines = {(site.file, line) for site in sites for line in self.rewrite.moved(site.file, site.line)}
        # Of a write to some elements, either those or the whole array will do: a list that grows has only the first.
        tracks = (each for each in run.marks.theirs if (each.sites, each.name) == (partner.sites, partner.name))
        own = [each for each in run.marks.ours if (each.site.file, each.site.line) in lines]
        links = (link for each in tracks for link in run.marks.with_any_of(each, own))
        return max(links, key=lambda each: each.share, default=None)

    def has_right_results(self, run: Run, near_is_enough: bool = False, with_steps: bool = True) -> bool:
        """Right but for what was wrong even with the reference's values at this statement."""
        error, before = run.record.error, self.mistake.run.record.error
        if error and (before is None or error[0] != before[0]):
            return False

        def are_excused(outcomes: list[Outcome]) -> bool:
            failing = (
                each for each in outcomes if not (near_is_enough and each.difference and each.difference.is_near)
            )
            return set(map(key_of, failing)) <= self.mistake.excused

        shown = (each for each in run.results if each.kind in ("print", "plot"))
        unchecked = [*(each for each in shown if each.status == "left out"), *filter(_is_far_off, run.doubts)]
        lost = (each for each in unchecked if key_of(each) in self.mistake.owed)
        # The results first, since comparing every step of a wrong run is slow.
        return not any(lost) and are_excused(run.failing_results) and (not with_steps or are_excused(run.failing))

    @cached_property
    def cure(self) -> Run | None:
        """The run on the user's own inputs, if the results come right in it and the statement does too."""
        mistake = self.mistake
        if not self._passes_screening():
            return None
        run = self.run(mistake.run.session, mistake.other_changes)
        links = [link for each in mistake.partners if (link := self.own_link(run, each)) and link.is_complete]
        if len(links) < len(mistake.partners) or self._loses_a_field(run):
            return None
        if not self.has_right_results(run, near_is_enough=True) and not self._may_drift(run):
            return None
        values = (each for each in links if not each.theirs.is_control)
        is_exact = all(next(beyond_rounding(each, run.session.options.rtol, 1), None) is None for each in values)
        if self.has_right_results(run) and is_exact:
            return run
        if mistake.excused or not all(each.rounding_only for each in mistake.other_changes):
            is_close = all(each.errors.max() < _SURELY_ROUNDING for each in links)
            return run if is_close and self.has_right_results(run, near_is_enough=True) else None
        # Only the check itself can tell whether a small difference is rounding.
        is_in_doubt_anyway = mistake.run.session.trace.stopped or mistake.run.doubts
        verdicts = ("match", "inconclusive") if is_in_doubt_anyway else ("match",)
        return run if self.judge.judge_edit(run.session.reference, self.port).verdict in verdicts else None

    def _loses_a_field(self, run: Run) -> bool:
        """A table or an object of the port's is its result too, whether or not the reference has one."""
        before = (each for each in self.mistake.run.session.free.tracks.values() if each.site is self.site)
        lines = self.rewrite.moved(self.site.file, self.site.line)
        after = {each.name for each in run.tracks.values() if each.site.line in lines}
        return any(each.slot.field and each.name not in after for each in before)

    def _may_drift(self, run: Run) -> bool:
        """Whether the statement is right, so that only its rounding may have sent the results astray."""
        links = [run.now(link) for change in self.mistake.changes for link in change.links]
        return bool(links) and not run.record.error and all(link and link.is_complete for link in links)

    def _passes_screening(self) -> bool:
        mistake = self.mistake
        if mistake.run.record.all_passes < 5 * _SCREENED_PASSES or any(
            not each.rounding_only for each in mistake.other_changes
        ):
            return True
        run = self.run(mistake.run.session, (), most_passes=_SCREENED_PASSES)
        if run.record.error and run.record.all_passes < _SCREENED_PASSES:
            return False
        before = [link for change in mistake.changes for link in change.links if not link.regrouped]
        pairs = ((mistake.run.session.free.now(link), run.now(link)) for link in before)
        return all(not old or not new or new.reach > old.reach or new.reach == len(new.errors) for old, new in pairs)
