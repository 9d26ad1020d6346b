"""Tell of a missing copy: in Python, two names may be one array."""

from __future__ import annotations

import numpy as np

from pyport.parity.diagnosis.evidence import Evidence, with_evidence
from pyport.parity.experiments.session import Run
from pyport.parity.experiments.tracks import Track
from pyport.parity.result import Divergence
from pyport.parity.source.model import Site, root_name


def of_sharing(site: Site, run: Run) -> Divergence:
    """`site` is where a copy put the results right: a write in place, or a statement that names an array again."""
    return _of_write(site, run) if "in place" in site.flags else _of_alias(site, run)


def _partner(site: Site, run: Run) -> Track | None:
    links = (run.marks.partners.get(each) for each in run.marks.ours if each.site is site)
    return next((link.theirs for link in links if link), None)


def _of_write(write: Site, run: Run) -> Divergence:
    free, own = run.session.free, root_name(write.variable)
    sharing = [each for each in free.record.sharing if each.site == write.id]
    shared = next((each for each in sharing if each.victim != own), None)
    victim = shared.victim if shared else own
    outcome = next(
        (each for each in free.failing if each.kind == "argument" or root_name(each.port_name) == victim), None
    )
    writers = [each for each in run.ending.flow.running if root_name(each.variable) == victim and each is not write]
    # A list that keeps the array is spoiled where it takes it in.
    storing = [each for each in writers if shared and shared.is_container and "in place" in each.flags]
    blamed = storing[-1] if storing else write
    names = (partner.name for each in writers if (partner := _partner(each, run)))
    name, partner = outcome.name if outcome else next(names, victim), _partner(blamed, run)
    theirs = partner.site if partner else (outcome.site if outcome else None) or run.session.trace.sites[0]
    is_argument = outcome is not None and outcome.kind == "argument"
    what = f"the caller's argument `{name}`" if is_argument else f"`{victim}`"
    message = f"Writing to `{write.variable}` at {write.location} also changes {what}: the two are one array."
    kind = "argument" if is_argument else "numbers"
    divergence = Divergence(root_name(name), name, theirs.location, blamed.location, message, error=np.inf, kind=kind)  # type: ignore[arg-type]
    difference = outcome.difference if outcome else None
    return (
        with_evidence(divergence, Evidence(difference, difference.reference, difference.port))
        if difference
        else divergence
    )


def _of_alias(naming: Site, run: Run) -> Divergence:
    theirs, sharing = _partner(naming, run), run.session.free.record.sharing + run.record.sharing
    write = next((run.session.port.sites[each.site] for each in sharing if each.victim == naming.variable), naming)
    name, place = (theirs.name, theirs.site) if theirs else (naming.variable, run.session.trace.sites[0])
    message = (
        f"This makes no copy, so writing to `{write.variable}` at {write.location} also changes `{naming.variable}`."
    )
    return Divergence(root_name(name), name, place.location, naming.location, message, error=np.inf)
