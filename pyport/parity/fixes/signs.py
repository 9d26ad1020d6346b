"""Which traps a mistake may be, from the MATLAB statement's words and from the two runs."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from pyport.parity.experiments.tracks import Track
from pyport.parity.fixes.mistakes import Mistake
from pyport.parity.fixes.traps import TRAPS, Trap
from pyport.parity.fixes.vocabulary import Vocabulary
from pyport.parity.source.model import Site
from pyport.parity.values import is_numeric


def traps_for(mistake: Mistake) -> list[Trap]:
    if mistake.is_sharing:
        return [TRAPS["copies"]]
    signs = _signs(mistake)
    return [each for each in TRAPS.values() if not each.signs or signs & set(each.signs.split())]


def may_hold(site: Site, trap: Trap, mistake: Mistake) -> bool:
    """Almost any array could be given a type, so the run must show a reason to."""
    if trap.topic == "whole numbers":
        types = _types(each for each in mistake.run.marks.ours if each.site is site)
        return any(each.kind in "biu" for each in types) or bool(site.calls & {"astype", "int"})
    return trap.topic != "complex arrays" or "blank" in site.flags


def _signs(mistake: Mistake) -> set[str]:
    """The functions, operators and kinds of node in the MATLAB statements, and the kinds of their values."""
    nodes = [node for site in mistake.theirs for root in (site.expression, site.target) for node in root.walk()]
    signs = {node.kind for node in nodes} | {node.text for node in nodes if node.kind in ("call", "operator", "all")}
    tracks = [each for each in mistake.run.marks.theirs if each.site in mistake.theirs]
    types = _types(tracks)
    vocabulary = Vocabulary(mistake.run, mistake.blamed[0])
    texts = [vocabulary.translator(site).term(site.expression).text for site in mistake.models]
    shared = {each.victim for each in mistake.run.record.sharing}
    found = {
        "integers": any(each.kind in "iu" and each.itemsize <= 2 for each in types),
        "complex": any(each.kind == "c" for each in types),
        "sharing": any(
            site.variable in shared or site.reads & shared or _keeps_a_view(site) for site in mistake.blamed
        ),
        "backwards": any(node.kind == "range" and node.children[1].text == "-" for node in nodes),
        "product": any(" @ " in each or "np.outer" in each for each in texts),
        "mask": any(".T[" in each for each in texts),
    }
    return signs | {name for name, is_found in found.items() if is_found}


def _types(tracks: Iterable[Track]) -> set[np.dtype]:
    values = (each.value(at) for each in tracks if not each.is_control for at in (0, -1))
    return {value.dtype for value in values if is_numeric(value)}


def _keeps_a_view(site: Site) -> bool:
    """As `path.append(x)` does, and `M[k], M[p] = M[p], M[k]`."""
    return "part" in site.flags and ("append" in site.calls or "]," in site.text.partition("=")[0])
