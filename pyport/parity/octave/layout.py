"""Excuse what a script reads from a figure only to arrange it.

p = get(gca, 'Position');            % only a drawn figure could tell this,
set(gca, 'Position', p .* 0.9);      % but no number, print or data series depends on it
"""

from __future__ import annotations

from typing import Any

import numpy as np

from pyport.parity.octave.decoding import GRAPHICS_HANDLE
from pyport.parity.result import Remark
from pyport.parity.source.builtins import DRAWS_DATA, GRAPHICS
from pyport.parity.source.model import SCRIPT, Site, root_name
from pyport.parity.trace import Trace
from pyport.parity.values import UNSTEADY, is_numeric

_ANY_ENDS = np.full((1, 2), UNSTEADY.view(np.float64))


def excuse_layout(trace: Trace, readings: list[Remark]) -> None:
    """Each reading that reaches anything else is a difference from MATLAB. The variables of the others are opaque."""
    for reading in readings:
        place = reading.location
        sites = [site for site in trace.sites if place and (site.file, site.line) == (place.file, place.line)]
        sources = [site for site in sites if site.calls & GRAPHICS or any("." in name for name in site.reads)]
        reached = _reached(trace, sources)
        rules = [site for site in reached if _only_spans_the_axes(site, trace)]
        if not sources or not all(site in rules or _only_arranges(site, trace) for site in reached):
            trace.differences.append(reading)
            continue
        for step in (each for each in trace.plotted if each.site in rules):
            step.value = [_ANY_ENDS if _is_stand_in_for_limits(each) else each for each in step.value]
        for site in (each for each in reached if each.kind == "assign"):
            for step in trace.steps.get(site.id, ()):
                step.value = GRAPHICS_HANDLE
            if site.scope == SCRIPT and site.variable in trace.final:
                trace.final[site.variable] = GRAPHICS_HANDLE


def _reached(trace: Trace, sources: list[Site]) -> list[Site]:
    reached = list(sources)
    for site in reached:
        name = root_name(site.variable) if site.kind == "assign" else ""
        readers = (each for each in trace.sites if each.scope == site.scope and name in map(root_name, each.reads))
        reached += [each for each in readers if each not in reached]
    return reached


def _only_spans_the_axes(site: Site, trace: Trace) -> bool:
    """In `plot([t t], ylim)`, the limits only say how long the line is."""

    def is_rule(x: Any, y: Any, *_: Any) -> bool:
        place: Any = y if _is_stand_in_for_limits(x) else x if _is_stand_in_for_limits(y) else None
        return is_numeric(place) and np.size(place) == 2 and np.ptp(place) == 0

    calls = [step.value for step in trace.plotted if step.site is site]
    is_line = site.kind == "plot" and site.variable in ("plot", "line") and bool(calls)
    return is_line and all(len(arguments) >= 2 and is_rule(*arguments) for arguments in calls)


def _is_stand_in_for_limits(value: Any) -> bool:
    return is_numeric(value) and value.ravel().tolist() == [0, 1]


def _only_arranges(site: Site, trace: Trace) -> bool:
    """An assignment may take a reading and adjust it, but one that mixes it with other variables computes."""
    if site.kind == "assign":
        is_returned = any(site.variable in each.returns for each in trace.sites if each.scope == site.scope)
        is_handle = bool(site.calls & GRAPHICS) or any("." in name for name in site.reads)
        takes_only_one = site.expression.kind in ("call", "name") if is_handle else site.reads <= {site.variable}
        return takes_only_one and site.calls <= GRAPHICS - DRAWS_DATA and not is_returned
    sets_data = any(each.kind == "text" and each.text.lower().endswith("data") for each in site.expression.walk())
    return site.kind in ("plot", "other") and site.variable in GRAPHICS - DRAWS_DATA and not sets_data
