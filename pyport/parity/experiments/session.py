"""Run the port with some of the reference's values put in, and score what it then reproduces."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pyport.parity.array_files import stored_if_mapped
from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.compare.results import compare_results
from pyport.parity.execution import Port
from pyport.parity.experiments.links import OTHER_CALLS, Link
from pyport.parity.experiments.marks import Marks
from pyport.parity.experiments.steps import compare_steps, is_faithful_form
from pyport.parity.experiments.tracks import Track, port_tracks, reference_tracks
from pyport.parity.reference import Reference
from pyport.parity.source.model import Site
from pyport.parity.trace import Trace
from pyport.parity.worker.job import Job, RunRecord, Slot, Substitution
from pyport.parity.worker.recorder import for_python, snapshot
from pyport.parity.worker.substitute import call_key

_PATIENCE = 10
"""An experiment may take this many times the port's own time and passes: a wrong value can make a loop endless."""
_SPARE_SECONDS, _SPARE_PASSES = 5.0, 10_000

_MOST_ELEMENTS = 8_000_000
"""The largest track that is fetched in full. A mistake in a longer one is proved on the passes that are on record."""

_CRASH = 2.0
"""What it costs in the score that the port stops with an error: as much as two wrong results."""
_ROOM = 0.5
"""And to blame np.empty. That is wrong only if an element stays unwritten, which is more likely a loop's fault."""


@dataclass(frozen=True, eq=False)
class Change:
    """One thing to try: the reference's values along some links, or a copy before the write at `unshared`.

    With a `target`, the port writes its own value, but into the array of that name.
    A `rounding_only` change mends only rounding. `likelihood` is the guess that ranks it. Two statements that are not
    `related`, by a name, an operand or a shape, count as a pair only if others come right through them.
    """

    links: tuple[Link, ...] = ()
    unshared: Site | None = None
    target: str = ""
    rounding_only: bool = False
    likelihood: float = 0.0
    is_related: bool = True

    @property
    def site(self) -> Site:
        return self.unshared or self.links[0].ours.site

    @property
    def their_time(self) -> int:
        """The reference's time at which the change first makes a difference."""
        return self.links[0].their_time if self.links else 0

    @property
    def key(self) -> tuple[object, ...]:
        """The same in every run."""
        ways = (
            (
                each.theirs,
                each.ours.slot,
                each.form,
                each.regrouped,
                None if each.order is None else each.order[:8].tobytes(),
            )
            for each in self.links
        )
        return self.unshared, self.target, *ways

    def __str__(self) -> str:
        if self.unshared:
            return f"a copy before the write at {self.unshared.location}"
        if self.target:
            return f"writing into `{self.target}` at {self.site.location}"
        theirs, form = self.links[0].theirs, self.links[0].regrouped or self.links[0].form.name
        what = (
            f"`{theirs.name}`"
            if not theirs.is_control
            else "the outcomes"
            if theirs.aspect == "outcome"
            else "the range"
        )
        return f"{what} of {theirs.site.location} at {self.site.location}" + f" ({form})" * bool(form)


_sessions: ContextVar[list[Session]] = ContextVar("benches")


@contextmanager
def clearing_sessions() -> Iterator[None]:
    """A session and its runs refer to each other. Python looks for such cycles by objects and not by bytes, so the
    traces of many checks would pile up."""
    token = _sessions.set([])
    try:
        yield
    finally:
        for session in _sessions.get():
            vars(session).clear()
        _sessions.reset(token)


class Session:
    """One run of the reference, and the port ready to be run against it. `log` says what was tried, for --explain."""

    def __init__(
        self, reference: Reference, trace: Trace, port: Port, job: Job, options: Options, log: list[str]
    ) -> None:
        self.reference, self.trace, self.port, self.job, self.options, self.log = (
            reference,
            trace,
            port,
            job,
            options,
            log,
        )
        self.again = reference.again() if not trace.stopped else None
        self.ending = ReferenceEnding(trace, self.again)
        self.arguments = [snapshot(for_python(each)) for each in job.arguments]
        self.runs, self.shows_own_signs = 0, False
        self.derived: dict[tuple[object, ...], Track] = {}
        self._fetched: set[Track] = set()
        _sessions.get([]).append(self)

    def with_job(self, **changes: object) -> Session:
        other = object.__new__(Session)
        _sessions.get([]).append(other)
        vars(other).update({name: value for name, value in vars(self).items() if not isinstance(value, Run)})
        other.job = replace(self.job, **changes)  # type: ignore[arg-type]
        return other

    def recording(self, theirs: Mapping[int, range], ours: Mapping[int, range]) -> Session:
        """A session on which each side also records these executions, by site."""
        trace = self.reference.with_stretches(theirs)
        return Session(self.reference, trace, self.port, replace(self.job, stretches=ours), self.options, self.log)

    @cached_property
    def free(self) -> Run:
        """The run that decides: nothing is put in but the reference's free choices."""
        return Run(self, self.port.execute(self.job), ())

    def cut_short(self) -> Session | None:
        """A session whose free run was stopped after far more passes than the reference's; None if it ended sooner."""
        short = self.with_job(most_passes=_most_passes(sum(self.trace.counts)))
        if short.free.record.all_passes > short.job.most_passes:
            return short
        vars(self)["free"] = Run(self, short.free.record, ())
        return None

    @property
    def alone(self) -> Run:
        """The run whose values are the port's own: with the reference's draws, but not its signs.

        Unless that is asked for, a port whose signs were turned has no values of its own to show.
        """
        if not self.free.record.was_turned:
            return self.free
        return self._unturned if self.shows_own_signs else self._empty

    @cached_property
    def _empty(self) -> Run:
        return Run(self, RunRecord(counts=[0] * self.job.site_count), ())

    @cached_property
    def _unturned(self) -> Run:
        return Run(self, self.port.execute(replace(self.job, decompositions=(), is_experiment=True)), ())

    @cached_property
    def tracks(self) -> list[Track]:
        needs_states = self.options.strict or bool(self.free.failing_results or self.free.record.error)
        return reference_tracks(self.trace, self.again, with_states=needs_states)

    def run(self, changes: Sequence[Change]) -> Run:
        self.runs += 1
        links = [(link, change.rounding_only) for change in changes for link in change.links if not change.target]
        job = replace(
            self._bounded_job(),
            substitutions=[each for link, rounding_only in links for each in _substitutions(link, rounding_only)],
            unshared=frozenset(each.unshared.id for each in changes if each.unshared),
            in_full=None
            if self.job.in_full is None
            else frozenset(link.ours.site.id for link, _ in links if link.theirs in self._fetched),
            targets={each.site.id: each.target for each in changes if each.target},
        )
        return Run(self, self.port.execute(job), tuple(changes))

    def _bounded_job(self) -> Job:
        free = self.free.record
        passes = free.all_passes + sum(self.trace.counts)
        return replace(
            self.job,
            is_experiment=True,
            timeout=min(self.job.timeout, _PATIENCE * free.seconds + _SPARE_SECONDS + 1e-4 * passes),
            most_passes=self.job.most_passes or _most_passes(passes),
        )

    def fetch_in_full(self, tracks: Sequence[Track]) -> bool:
        """Fill thinned tracks with all of their executions, from another run of the reference. False if none was."""
        wanted = [each for each in tracks if each.is_thinned and each not in self._fetched and fits_in_full(each)]
        wanted = [each for each in wanted if each.aspect != "whole" or not each.steps[0].subscripts]
        if not wanted or self.job.refines:
            return False
        self._fetched.update(wanted)
        trace = self.reference.in_full(frozenset(each.site.id for each in wanted))
        trace = replace(trace, steps={each.site.id: trace.steps.get(each.site.id, each.steps) for each in wanted})
        full = {each.slot: each for each in reference_tracks(trace, None, with_states=False)}
        for track in (each for each in wanted if each.slot in full):
            new = full[track.slot]
            times = np.interp(new.counts, track.counts, track.times).astype(int).tolist()
            vars(track).clear()
            vars(track).update(vars(new), site=self.trace.sites[new.site.id], times=times)
        return True


def _most_passes(usual: int) -> int:
    return _PATIENCE * usual + _SPARE_PASSES


def fits_in_full(track: Track) -> bool:
    return bool(track.total * track.sizes.max() <= _MOST_ELEMENTS)


def _substitutions(link: Link, rounding_only: bool) -> Iterator[Substitution]:
    ours = link.ours
    if not ours.origins:
        yield _substitution(link, rounding_only)
        return
    values = link.for_the_port()
    for site in ours.sites:
        own = {
            count: values[at] for at, (origin, count) in enumerate(ours.origins, 1) if origin is site and at in values
        }
        yield Substitution(ours.slot._replace(site=site.id, position=0), own, rounding_only=rounding_only)


def _substitution(link: Link, rounding_only: bool) -> Substitution:
    if link.regrouped != OTHER_CALLS:
        values = {count: stored_if_mapped(value) for count, value in link.for_the_port().items()}
        return Substitution(link.ours.slot, values, rounding_only=rounding_only)
    by_call = defaultdict(list)
    for call, value in zip(
        link.theirs.calls, Link(link.theirs, link.ours, link.form).for_the_port().values(), strict=True
    ):
        by_call[call].append(value)
    return Substitution(
        link.ours.slot,
        by_call=[(call_key(list(call.arguments.values())), values) for call, values in by_call.items()],
        rounding_only=rounding_only,
    )


class Run:
    """One run of the port, with the `changes` that were made to it, and all that follows from its record."""

    def __init__(self, session: Session, record: RunRecord, changes: tuple[Change, ...]) -> None:
        self.session, self.record, self.changes = session, record, changes
        self.ending = PortEnding(record, session.port.sites)

    @cached_property
    def results(self) -> list[Outcome]:
        """Nothing is a result of a reference that did not reach its end."""
        session = self.session
        return (
            []
            if session.trace.stopped
            else compare_results(session.ending, self.ending, session.arguments, session.options)
        )

    @cached_property
    def failing_results(self) -> list[Outcome]:
        return [each for each in self.results if each.fails]

    @property
    def is_partial(self) -> bool:
        """Whether either side stopped early. Then only steps can be compared."""
        return bool(self.session.trace.stopped or self.record.error)

    @cached_property
    def failing(self) -> list[Outcome]:
        session = self.session
        if not (session.options.holds_steps or self.is_partial):
            return self.failing_results
        # Mending its last digits does not put right a value that is in the wrong form.
        given = {
            track: not all((now := self.now(link)) and now.is_complete for link in change.links)
            for track, change in self.given.items()
            if not change.rounding_only or is_faithful_form(change.links[0], session.ending.flow)
        }
        steps = compare_steps(session.ending, self.ending, self.marks, session.options, given, self.is_partial)
        return [*self.failing_results, *steps]

    @property
    def is_right(self) -> bool:
        return not (self.record.error or self.failing_results or self.failing)

    @cached_property
    def doubts(self) -> list[Outcome]:
        """The results that stand in the way of a match, and that no substitution could prove wrong."""
        return [each for each in self.results if each.status == "in doubt"]

    @property
    def is_settled(self) -> bool:
        return self.is_right and not self.doubts

    @property
    def corrections(self) -> list[Change]:
        """The changes that do more than mend rounding."""
        return [each for each in self.changes if not each.rounding_only]

    @cached_property
    def tracks(self) -> dict[Slot, Track]:
        return {each.slot: each for each in port_tracks(self.record, self.session.port.sites)}

    @cached_property
    def _structs(self) -> dict[Slot, Track]:
        """The arguments that are structs, each as one track."""
        wholes = (each.whole for each in self.tracks.values() if each.aspect == "argument")
        return {each.slot: each for each in wholes if each}

    @cached_property
    def marks(self) -> Marks:
        return Marks(self.session.tracks, list(self.tracks.values()), self.record.permutations)

    @cached_property
    def given(self) -> dict[Track, Change]:
        """The reference's tracks whose values this run was given."""
        # Rounding is mended only where the two are near, so that counts only if they are throughout.
        mended = [
            each for each in self.changes if each.rounding_only and (now := self.now(each.links[0])) and now.is_complete
        ]
        made = [each for each in self.changes if not each.rounding_only]
        return {
            link.theirs: change for change in (*mended, *made) for link in change.links if link.ours.slot in self.tracks
        }

    def was_cut_short(self, link: Link) -> bool:
        """Whether the port has fewer executions only because it stopped."""
        return bool(self.record.error) and link.ours.total < link.theirs.total

    def has_other_total(self, link: Link) -> bool:
        """Whether the port ran a statement more or less often, and not just because it stopped."""
        return link.theirs.total != link.ours.total and not self.was_cut_short(link)

    def now(self, link: Link) -> Link | None:
        """A link of another run, with the port's own values in this one."""
        ours = self.tracks.get(link.ours.slot) or self._structs.get(link.ours.slot)
        if ours is None or (
            link.regrouped and link.regrouped != OTHER_CALLS and ours.flat.size != link.theirs.flat.size
        ):
            return None
        if link.regrouped:
            return Link(link.theirs, ours, link.form, link.regrouped, link.order)
        return self.marks.link(link.theirs, ours, link.form)

    @cached_property
    def reproduced(self) -> float:
        """The number of the reference's values that the port has, or was given."""
        given = {(each.site, each.name) for each, change in self.given.items() if not change.rounding_only}
        return sum(1.0 if key in given else share for key, share in self.marks.reproduced.items())

    @cached_property
    def score(self) -> float:
        """The one objective of the search."""
        rooms = sum(bool(each.site.calls & {"empty", "empty_like"}) for each in self.corrections)
        return self.reproduced - len(self.failing_results) - _CRASH * bool(self.record.error) - _ROOM * rooms
