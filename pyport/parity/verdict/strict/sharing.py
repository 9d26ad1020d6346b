"""MATLAB's assignments copy. What the port reads from an array that it changed by another name may agree only by luck.

b = a;  b(1) = 0;  y = max(a);        b = a;  b[0] = 0;  y = a.max()
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from pyport.parity.experiments.marks import function_of
from pyport.parity.experiments.session import Run
from pyport.parity.result import Doubt
from pyport.parity.source.model import Site, root_name, spelling
from pyport.parity.verdict.strict.sides import Sides, doubt_at

_SIZES = (".shape", ".size", ".ndim")


def doubts(sides: Sides) -> Iterator[Doubt]:
    run = sides.run
    arrays = {
        (function_of(ours[0].site), ours[0].name): theirs[0] for theirs, ours in sides.namesakes if theirs[0].is_numeric
    }
    parameters = (track for track in run.marks.theirs if track.aspect == "argument" and track.is_numeric)
    arrays |= {(function_of(track.site), track.name): track for track in parameters}
    for sharing in run.record.sharing:
        write, victim = run.ending.sites[sharing.site], (spelling(sharing.function), sharing.victim)
        is_its_own = victim == (function_of(write), root_name(write.variable))
        if not sharing.is_container and not is_its_own and victim in arrays and _is_read_after(write, *victim, run):
            reason = (
                f"Writing to `{write.variable}` at {write.location} also changes `{sharing.victim}`, which is read."
            )
            yield doubt_at(arrays[victim].site, write, "changed-through-another-name", reason, arrays[victim].name)


def _is_read_after(write: Site, function: str, name: str, run: Run) -> bool:
    """Whether the port reads a function's variable after the write, and before it assigns that variable again."""
    flow = run.ending.flow
    times = {site: {run.record.last_times[site.id]} for site in flow.running}
    for track in (track for track in run.marks.ours if not track.origins and track.site in times):
        times[track.site].update(track.times)
    inside, written = [site for site in times if function_of(site) == function], min(times[write])
    writers = (site for site in inside if root_name(site.variable) == name and site.kind == "assign")
    writers = (site for site in writers if "guest" not in site.flags)
    renewed = min((time for site in writers for time in times[site] if time > written), default=math.inf)
    reads = ((site, path) for site in inside for path, is_glance in flow.reads(site) if not is_glance)
    readers = (site for site, path in reads if root_name(path) == name and not path.endswith(_SIZES))
    return any(written < time < renewed for site in readers if site is not write for time in times[site])
