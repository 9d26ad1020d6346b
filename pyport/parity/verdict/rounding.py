"""Give the port the reference's last digits wherever the two are near, so that each statement stands alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from pyport.parity.experiments.links import OTHER_CALLS, Link
from pyport.parity.experiments.session import Change, Run
from pyport.parity.experiments.tracks import Track
from pyport.parity.source import builtins
from pyport.parity.thinning import FIRST_EXECUTIONS

_ROUNDS_OF_MENDING = 4
"""What follows a chaotic loop comes near only once the loop is mended, so mending is repeated."""


def mend_rounding(run: Run, with_doubts: bool = False) -> Run:
    """Until no result fails; or `with_doubts`, until none is in doubt either."""
    for _ in range(_ROUNDS_OF_MENDING):
        if run.is_settled if with_doubts else run.is_right:
            break
        kept = {each.links[0].ours.slot: each for each in run.changes if each.rounding_only}
        taken = {link.ours.slot for each in run.corrections for link in each.links}
        links = [
            link
            for track, link in run.marks.partners.items()
            if track is link.theirs and _has_rounding(link) and link.ours.slot not in taken
        ]
        if run.session.job.refines:
            # Each solver calls at points of its own. The value at a point nearby would spoil its gradient.
            links = [link for link in links if link.regrouped != OTHER_CALLS]
        links = _without_split_decompositions(links, run)
        new = [link for link in links if link.ours.slot not in kept]
        drifting = [
            link.theirs
            for link in links
            if link.ours.slot in kept
            and link.theirs.is_thinned
            and link.reach >= min(len(link.errors), FIRST_EXECUTIONS) - 32
        ]
        if not any(link.errors[: link.reach].any() for link in new) and not (
            _may_be_drift(run, links) and run.session.fetch_in_full(drifting)
        ):
            break
        rounding_only = [
            Change((run.now(each.links[0]) or each.links[0],), rounding_only=True) for each in kept.values()
        ]
        mended = run.session.run(
            [*rounding_only, *(Change((link,), rounding_only=True) for link in new), *run.corrections]
        )
        if mended.record.error and not run.record.error:
            break
        run = mended
    return run


def _has_rounding(link: Link) -> bool:
    return (
        not link.theirs.is_control
        and link.theirs.aspect != "argument"
        and not link.ours.origins
        and link.theirs.has_floats
        and link.ours.has_floats
    )


def _without_split_decompositions(links: list[Link], run: Run) -> list[Link]:
    """The outputs of a decomposition are mended together or not at all.

    Zero eigenvalues are near each other in any order. Mended alone, they would no longer belong to their vectors.
    """
    by_track = {link.theirs: link for link in links}
    outputs: dict[int, list[Link | None]] = defaultdict(list)
    for track in run.marks.theirs:
        if track.site.kind == "assign" and track.site.calls & builtins.DECOMPOSITIONS and _is_output(track):
            outputs[track.site.statement].append(by_track.get(track))
    split = {statement for statement, group in outputs.items() if len(group) > 1 and not _go_together(group)}
    return [link for link in links if link.theirs.site.statement not in split]


def _is_output(track: Track) -> bool:
    return not track.origins and "loop end" not in track.site.flags and track.has_floats


def _go_together(outputs: list[Link | None]) -> bool:
    links = [link for link in outputs if link]
    return len(links) == len(outputs) and len({(link.form.order, link.reach) for link in links}) == 1


def _may_be_drift(run: Run, links: Sequence[Link]) -> bool:
    return any(link.ours.slot in run.record.substituted for link in links)
