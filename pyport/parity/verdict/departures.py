"""Where a line-faithful port first leaves the reference's path, by something other than a plain computed value.

    H = zeros(n);            H = np.ones((n, n))        the room for values
    k = find(x > 0);         k = np.flatnonzero(x)      positions, masks and text
    y = f(x, m);             y = f(x, n)                an argument
    if err < tol             if err > tol:              a condition, or a loop's range

A right port may differ in these too, so each is only a suspect until a run shows that it matters.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from pyport.parity.compare.forms import FROM_ZERO
from pyport.parity.experiments.links import OTHER_CALLS, Link
from pyport.parity.experiments.marks import function_of
from pyport.parity.experiments.session import Run
from pyport.parity.experiments.steps import is_counterpart, is_faithful_form, namesake_tracks, statements_of
from pyport.parity.experiments.tracks import Track
from pyport.parity.source import builtins
from pyport.parity.source.model import Site, root_name


def departures(run: Run, apart_from: Collection[Track]) -> list[Link]:
    """The earliest first."""
    pairs = (*counterparts(run), *_blanks(run), *paired_arguments(run), *_headers(run))
    links = (
        Link(theirs, ours)
        for theirs, ours in pairs
        if theirs not in apart_from
        and not is_decomposed(theirs, run.session.free)
        and not is_answered(theirs, ours, run)
    )
    return sorted((link for link in links if not link.holds), key=lambda link: time_of(link, run))


def other_arguments(run: Run) -> list[Link]:
    """The parameters that a function has on both sides, and is given other values for in as many calls."""
    pairs = ((theirs, ours) for theirs, ours in paired_arguments(run) if theirs.total == ours.total)
    return [run.marks.link(theirs, ours) for theirs, ours in pairs if not is_answered(theirs, ours, run)]


def time_of(departure: Link, run: Run) -> int:
    """A position counted from 0 differs from the start, but departs only when it is no longer one less."""
    theirs, ours = departure.theirs, departure.ours
    links = [] if theirs.is_control else run.marks.with_any_of(theirs, [ours])
    faithful = (link for link in links if not link.regrouped and is_faithful_form(link, run.session.ending.flow))
    return max(link.their_time for link in (departure, *faithful) if not link.holds)


def counterparts(run: Run) -> Iterator[tuple[Track, Track]]:
    """The tracks of the statements that assign one name in one function, paired in the order that they first ran."""
    has_stopped = bool(run.record.error)
    for theirs, ours in namesake_tracks(run.session.ending, run.ending, run.marks, run.session.options):
        their_statements, our_statements = (
            sorted(statements_of(side), key=lambda each: each.times[0]) for side in (theirs, ours)
        )
        # A port that stopped has not come to its later statements.
        lacking = len(their_statements) - len(our_statements)
        if lacking < 0 or (lacking and not has_stopped):
            continue
        own = {(each.site, each.aspect): each for each in ours if not each.origins}
        pairs = zip(their_statements, our_statements, strict=False)
        sites = {one.site: other.site for one, other in pairs if not has_stopped or is_counterpart(one, other, True)}
        for track in (each for each in theirs if each.site in sites and not each.origins):
            partner = own.get((sites[track.site], track.aspect))
            # The port may make more room for an array than it fills.
            if partner and not (is_around_a_part(track) and track.sizes[0] != partner.sizes[0]):
                yield track, partner


def is_around_a_part(track: Track) -> bool:
    return "part" in track.site.flags and track.aspect == "whole"


def is_decomposed(theirs: Track, free: Run) -> bool:
    """Eigenvalues come in any order. Replay mends a decomposition, all of its outputs at once."""
    site = theirs.site
    is_reordered = free.record.permutations and free.session.ending.flow.is_before_sorting(site)
    return site.kind == "assign" and bool(site.calls & builtins.DECOMPOSITIONS or is_reordered)


def _blanks(run: Run) -> Iterator[tuple[Track, Track]]:
    """What np.empty holds is nobody's value, and a list that starts empty stands for room of any size."""
    for sides in namesake_tracks(run.session.ending, run.ending, run.marks, run.session.options):
        theirs, ours = ([each for each in side if "blank" in each.site.flags] for side in sides)
        for one, other in zip(theirs, ours, strict=False) if len(theirs) == len(ours) else ():
            if other.is_numeric and other.sizes[0] and not other.site.calls & {"empty", "empty_like"}:
                yield one, other


def paired_arguments(run: Run) -> Iterator[tuple[Track, Track]]:
    """Field by field; but as a whole where only one side is given a struct."""
    their_arguments, our_arguments = _by_parameter(run.marks.theirs), _by_parameter(run.marks.ours)
    for parameter, theirs in their_arguments.items():
        if not (ours := our_arguments.get(parameter) or _under_another_name(theirs[0], our_arguments)):
            continue
        if bool(theirs[0].slot.field) != bool(ours[0].slot.field):
            yield theirs[0].whole or theirs[0], ours[0].whole or ours[0]
        else:
            own = {each.slot.field: each for each in ours}
            yield from ((each, own[each.slot.field]) for each in theirs if each.slot.field in own)


def _under_another_name(theirs: Track, ours: Mapping[tuple[str, str], list[Track]]) -> list[Track]:
    """The parameter in the same place, if the function has as many and all the others keep their names: `lambda`."""
    names = theirs.site.parameters
    for (function, name), tracks in ours.items():
        own = tracks[0].site.parameters
        if function == function_of(theirs.site) and len(own) == len(names) and set(own) - set(names) == {name}:
            return tracks if tracks[0].slot.position == theirs.slot.position else []
    return []


def _by_parameter(tracks: Sequence[Track]) -> dict[tuple[str, str], list[Track]]:
    found: dict[tuple[str, str], list[Track]] = defaultdict(list)
    for track in (each for each in tracks if each.aspect == "argument"):
        found[function_of(track.site), root_name(track.name)].append(track)
    return found


def _headers(run: Run) -> Iterator[tuple[Track, Track]]:
    """Where a function has as many conditions on both sides, or as many loops, they pair in the order written."""
    their_headers, our_headers = _by_function(run.session.trace.sites), _by_function(run.session.port.sites)
    tracks = {each.site: each for each in (*run.marks.theirs, *run.marks.ours) if each.is_control}
    for place, theirs in their_headers.items():
        ours = our_headers.get(place, [])
        for one, other in zip(theirs, ours, strict=False) if len(theirs) == len(ours) else ():
            if one in tracks and other in tracks:
                yield tracks[one], tracks[other]


def _by_function(sites: Sequence[Site]) -> dict[tuple[str, str], list[Site]]:
    headers: dict[tuple[str, str], list[Site]] = defaultdict(list)
    for site in (each for each in sites if each.kind in ("condition", "loop")):
        headers[function_of(site), site.kind].append(site)
    return headers


def is_answered(theirs: Track, ours: Track, run: Run) -> bool:
    """Whether the port has the values, as far as both ran, in a form that a line-faithful port may have."""
    if theirs.is_control:
        return False
    if run.marks.link(theirs, ours).holds:
        return True
    links = (link for link in run.marks.with_any_of(theirs, [ours]) if link.regrouped != OTHER_CALLS)
    flow = run.session.ending.flow
    if theirs.aspect == "argument" and (theirs.site.scope, theirs.name) in flow.ends_of_stretches:
        return any(link.holds and link.form == FROM_ZERO for link in links)
    # The k of V(:, 1:k) is a count, so an argument that is one less is suspect.
    is_count = theirs.aspect == "argument" and (theirs.site.scope, theirs.name) not in flow.bare_subscripts
    return any(
        link.holds and is_faithful_form(link, flow) and not (is_count and link.form.zero_based) for link in links
    )
