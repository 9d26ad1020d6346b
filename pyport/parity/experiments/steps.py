"""Step by step: where both sides assign a variable of one name in one function, the two statements must agree.

This is what --strict adds to the results, and all that can be compared of a run that stopped early.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.compare.measure import measure
from pyport.parity.compare.outcome import Options, Outcome
from pyport.parity.experiments.last_values import differs_for_the_same_arguments, ending_otherwise, returning_otherwise
from pyport.parity.experiments.links import FOUND, OTHER_CALLS, Link
from pyport.parity.experiments.marks import Marks
from pyport.parity.experiments.tracks import Track
from pyport.parity.source.flow import Flow, written_path
from pyport.parity.source.model import SCRIPT, Site, spelling
from pyport.parity.values import AT_ONCE, NEAR, UNWRITTEN, is_marked

_NOT_COMPUTING = {"blank", "loop end", "guest"}


def compare_steps(
    reference: ReferenceEnding,
    port: PortEnding,
    marks: Marks,
    options: Options,
    given: Mapping[Track, bool],
    is_partial: bool,
) -> list[Outcome]:
    """An outcome for each step that fails. One whose values the port was `given` is judged elsewhere.

    `given` says of each whether the port had another value. If not, that variable as a whole is still judged here.
    """
    given_sites = _named_sites(given)
    corrected_sites = _named_sites(track for track, was_wrong in given.items() if was_wrong)
    failing: list[Outcome] = []
    judged = set(given)
    for theirs, ours in namesake_tracks(reference, port, marks, options):
        judged.update(theirs)
        variable = _Variable(theirs, ours, reference, port, marks, is_partial)
        differing = list(variable.differing_statements(given_sites, options))
        if not differing and not is_partial and corrected_sites.isdisjoint(_named_sites(theirs)):
            differing = variable.other_differences()
        if differing and theirs[0].site in reference.flow.called_back and not is_partial:
            # Two solvers call at points of their own.
            differing = differing if differs_for_the_same_arguments(theirs, ours, port.record) else []
        failing += differing
    if not is_partial:
        # The outputs of the function that is checked are results too.
        judged.update(each for each in marks.theirs if each.site.scope == reference.scope or options.ignores(each.name))
        failing += returning_otherwise(marks, reference.flow, judged)
    return failing


def _named_sites(tracks: Iterable[Track]) -> set[tuple[Site, str]]:
    return {(site, each.name) for each in tracks for site in each.sites}


class _Variable:
    """The tracks of one name in one function, on both sides."""

    def __init__(
        self,
        theirs: list[Track],
        ours: list[Track],
        reference: ReferenceEnding,
        port: PortEnding,
        marks: Marks,
        is_partial: bool,
    ) -> None:
        self.theirs, self.ours, self.reference, self.port = theirs, ours, reference, port
        self.marks, self.is_partial = marks, is_partial
        links = (link for track in theirs for link in marks.with_any_of(track, ours))
        self.links = [link for link in links if _counts(link, marks, reference.flow, is_partial)]
        self.their_statements, self.our_statements = statements_of(theirs), statements_of(ours)
        answered = _answered(theirs, ours, self.links)
        self.lacking = [track for track in self.their_statements if track.site not in answered]
        spare = (track for track in self.our_statements if track.site not in answered)
        self.spare = [track for track in spare if not (is_partial and marks.found[track] >= FOUND)]

    def differing_statements(self, given: set[tuple[Site, str]], options: Options) -> Iterator[Outcome]:
        """Each that is near its partner but not near enough, or that faces a statement with other values."""
        spare = list(self.spare)
        for track in (track for track in self.their_statements if (track.site, track.name) not in given):
            own = [link for link in self.links if track.site in link.theirs.sites]
            rivals = (other for other in spare if is_counterpart(track, other, self.is_partial))
            if own and not self.is_partial and not any(_passes_at_once(link, options) for link in own):
                yield _outcome(own[0].theirs, own[0].ours)
            elif track in self.lacking and (rival := next(rivals, None)):
                spare.remove(rival)
                yield _outcome(track, rival)

    def other_differences(self) -> list[Outcome]:
        """Where no two statements differ."""
        differing = [*self._run_by_one_side(), *_differing_as_a_whole(self.theirs, self.ours, self.links)]
        is_unpaired = self.lacking and len(self.their_statements) >= len(self.our_statements)
        # What a script's variables end with is a result already.
        if not differing and is_unpaired and self.theirs[0].site.scope != SCRIPT:
            return list(ending_otherwise(self.theirs, self.ours, self.marks))
        return differing

    def _run_by_one_side(self) -> Iterator[Outcome]:
        """Of the unanswered statements, those whose counterpart stands in the other side's source and never ran."""
        alone = {track.site: track for track in (*self.lacking, *self.spare)}
        if not alone:
            return
        trace, theirs, ours = self.reference.trace, self.theirs[0].site, self.ours[0].site
        their_sites = assigning(trace.sites, theirs.scope, theirs.variable)
        our_sites = assigning(self.port.sites, ours.scope, ours.variable)
        for one, other in zip(their_sites, our_sites, strict=False) if len(their_sites) == len(our_sites) else ():
            if one in alone and not self.port.record.counts[other.id] and self.marks.found[alone[one]] < FOUND:
                reason = f"The reference assigns `{one.variable}` here, and the port never does."
                yield Outcome("step", one.variable, "step-differs", one, other, reason=reason, step=alone[one].steps[0])
            elif other in alone and not trace.counts[one.id] and self.marks.found[alone[other]] < FOUND:
                reason = f"The port assigns `{other.variable}` here, and the reference never does."
                yield Outcome("step", one.variable, "step-differs", one, other, reason=reason)


def assigning(sites: Sequence[Site], scope: str, variable: str) -> list[Site]:
    """The statements in the source that compute a variable."""
    alike = (each for each in sites if (each.scope, each.variable) == (scope, variable))
    return [each for each in alike if each.kind == "assign" and not each.flags & _NOT_COMPUTING]


def _differing_as_a_whole(theirs: list[Track], ours: list[Track], links: list[Link]) -> Iterator[Outcome]:
    """Each statement may have the right values, and yet write them in the wrong place, or in the wrong passes."""
    linked = {(link.theirs, link.ours) for link in links}
    joined = [[each for each in side if each.origins] for side in (theirs, ours)]
    pairs = [(joined[0][0], joined[1][0])] if len(joined[0]) == len(joined[1]) == 1 else []
    if (filled := when_filled(theirs)) and (own := when_filled(ours)):
        pairs.append((filled, own))
    for one, other in pairs:
        are_numbers = one.is_numeric and other.is_numeric and np.array_equal(one.sizes, other.sizes)
        are_texts = all(isinstance(value, str) for value in (*one.values, *other.values))
        is_comparable = one.total == other.total and (are_numbers or are_texts)
        if is_comparable and (one, other) not in linked and not is_marked(other.flat, UNWRITTEN).any():
            yield _outcome(one, other)


def when_filled(tracks: list[Track]) -> Track | None:
    """The whole array after the last write to it, if that was to a part."""
    last = max((each for each in tracks if each.aspect == "whole"), key=lambda each: each.times[-1], default=None)
    is_filled = last and ("loop end" in last.site.flags or ("part" in last.site.flags and not last.site.loops))
    return last if is_filled else None


def _answered(theirs: list[Track], ours: list[Track], links: list[Link]) -> set[Site]:
    """The statements of both sides that have a partner. Each serves once, or a right one would cover for a wrong one.

    Only joined branches, or the end of a loop, may answer for several.
    """
    sides = ({each.site for each in side if "loop end" not in each.site.flags} for side in (theirs, ours))
    places = {site: at for side in sides for at, site in enumerate(sorted(side, key=lambda each: each.id))}
    plain = [
        link
        for link in links
        if not (link.theirs.origins or link.ours.origins) and {link.theirs.site, link.ours.site} <= places.keys()
    ]
    paired: set[Site] = set()
    for link in sorted(plain, key=lambda each: abs(places[each.theirs.site] - places[each.ours.site])):
        if paired.isdisjoint(pair := (link.theirs.site, link.ours.site)):
            paired.update(pair)
    return paired.union(*(link.theirs.sites | link.ours.sites for link in links if link not in plain))


def namesake_tracks(
    reference: ReferenceEnding, port: PortEnding, marks: Marks, options: Options
) -> Iterator[tuple[list[Track], list[Track]]]:
    call = port.record.calls.get(port.record.entry_call)
    entry = port.sites[call.function].scope if call else SCRIPT
    # A script may be ported as a main function.
    main = {scope for scope, _, is_bound in port.workspaces if is_bound and scope != entry}
    by_name: dict[tuple[str, str], list[Track]] = defaultdict(list)
    for track in (each for each in marks.ours if each.site.kind == "assign"):
        by_name[
            SCRIPT if track.site.scope in main else spelling(track.site.scope.rpartition(".")[2]), track.name
        ].append(track)
    groups: dict[tuple[str, str], list[Track]] = defaultdict(list)
    for track in marks.theirs:
        if track.site.kind == "assign" and "lambda" not in track.site.flags and not options.ignores(track.name):
            groups[track.site.scope, track.name].append(track)
    names_spelt: dict[tuple[str, str], list[str]] = defaultdict(list)
    for where, name in by_name:
        names_spelt[where, spelling(name)].append(name)
    first_fields = {(where, name.rpartition(".")[0]): tracks for (where, name), tracks in reversed(by_name.items())}
    for (scope, name), theirs in groups.items():
        own = (
            entry.rpartition(".")[2]
            if scope == reference.scope
            else options.port_path(scope.rpartition(".")[2].rpartition(">")[2])
        )
        path = options.port_path(name)
        alike = [each for each in names_spelt[spelling(own), spelling(path)] if (scope, each) not in groups]
        if ours := by_name.get((spelling(own), path)) or (len(alike) == 1 and by_name[spelling(own), alike[0]]):
            yield theirs, ours
        elif options.strict and "." in name and theirs[0].is_numeric and (spelling(own), path) in first_fields:
            # The port has a struct where the reference has a number.
            yield theirs, first_fields[spelling(own), path]


def statements_of(tracks: list[Track]) -> list[Track]:
    """One track for each statement that computes."""
    computing = (each for each in tracks if not each.site.flags & _NOT_COMPUTING and not each.origins)
    # `s(k).a = 1` computes `s.a`. The rest of `s` is in whatever state each side has left it.
    computing = (each for each in computing if "part" not in each.site.flags or _writes_all_of(each))
    return sorted(
        {each.site: each for each in sorted(computing, key=lambda each: each.aspect == "part")}.values(),
        key=lambda each: each.site.id,
    )


def _writes_all_of(track: Track) -> bool:
    return not written_path(track.site).startswith(f"{track.name}.")


def _counts(link: Link, marks: Marks, flow: Flow, is_partial: bool) -> bool:
    """Whether a link holds throughout, in a form that a line-faithful port may have."""
    if is_partial:
        return link.reach == len(link.errors) or (link.regrouped == OTHER_CALLS and link.share > 0)
    if link.regrouped == OTHER_CALLS:
        return holds_in_other_calls(link, marks)
    return link.is_complete and is_faithful_form(link, flow)


def holds_in_other_calls(link: Link, marks: Marks) -> bool:
    """A solver or a cache may make more calls, or in another order. One side then has all of the other's values.

    A function that is given the same arguments, call for call, has no such excuse.
    """
    theirs, ours = (
        [track for track in tracks if track.aspect == "argument" and track.site.scope == end.site.scope]
        for tracks, end in ((marks.theirs, link.theirs), (marks.ours, link.ours))
    )
    direct = ((each for each in marks.with_any_of(track, ours) if not each.regrouped) for track in theirs)
    if all(any(each.is_complete for each in links) for links in direct):
        return False
    both_ways = (each.has_each_value for each in (link, link.reversed()))
    return all(both_ways) if link.theirs.total == link.ours.total else any(both_ways)


def is_faithful_form(link: Link, flow: Flow) -> bool:
    if link.is_exact or (link.form.zero_based and is_index(link.theirs, flow)):
        return True
    return bool(link.form.order and flow.is_before_sorting(link.theirs.site))


def is_index(track: Track, flow: Flow) -> bool:
    site, name = flow.writing(track.site), track.name
    is_subscript = flow.is_subscript(site.scope, name) and not flow.only_ends_ranges(site.scope, name)
    return flow.is_position(site.scope, name) or is_subscript or flow.feeds_subscript(site)


def _passes_at_once(link: Link, options: Options) -> bool:
    if link.regrouped == OTHER_CALLS:
        return bool(link.errors[link.errors < NEAR].max(initial=0) <= AT_ONCE * 16)
    return not any(True for _ in beyond_rounding(link, options.rtol))


def beyond_rounding(link: Link, rtol: float | None = None, most: int = 100) -> Iterator[int]:
    """The reference's executions that do not pass at once: the first few, and then the worst.

    The worst beside their neighbours, that is, and the worst on their own scale: a huge value may hide either.
    """
    positions = np.arange(len(link.errors)) if link.regrouped else link.common[0]
    suspects = np.flatnonzero(link.excesses > 1)

    def failing(order: np.ndarray, count: int) -> Iterator[int]:
        return islice((at for at in positions[order].tolist() if not link.agrees_at_once(at, rtol)), count)

    def worst_first(measures: np.ndarray) -> np.ndarray:
        return suspects[np.argsort(-measures[suspects], kind="stable")]

    seen: set[int] = set()
    rankings = (suspects, 4), (worst_first(link.errors), most), (worst_first(link.excesses), most // 4)
    for order, count in rankings if len(suspects) else ():
        for at in failing(order, count):
            if at not in seen:
                seen.add(at)
                yield at


def is_counterpart(theirs: Track, ours: Track, is_partial: bool) -> bool:
    """One side may build in a loop what the other makes at once; then only the finished variable counts."""
    is_alike = bool(theirs.site.loops) == bool(ours.site.loops)
    return is_alike and (not is_partial or ("part" in theirs.site.flags) == ("part" in ours.site.flags))


def _outcome(theirs: Track, ours: Track) -> Outcome:
    at = Link(theirs, ours).first_wrong
    difference = measure(theirs.values[at], ours.values[min(at, len(ours.values) - 1)])
    return Outcome(
        "step",
        theirs.name,
        "step-differs",
        theirs.site,
        ours.site,
        difference,
        port_name=ours.name,
        step=theirs.steps[at],
    )
