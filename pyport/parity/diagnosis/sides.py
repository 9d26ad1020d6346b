"""What each side ended with, for the user."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from pyport.parity.compare.endings import PortEnding, ReferenceEnding
from pyport.parity.execution import Port
from pyport.parity.figures import figures_of
from pyport.parity.result import Side
from pyport.parity.sources import Sources
from pyport.parity.values import Differently, Opaque, as_port_takes, shown
from pyport.parity.worker.job import RunRecord

_CALLS_KEPT = 8


def reference_side(path: Path, ending: ReferenceEnding, sources: Sources) -> Side:
    trace = ending.trace
    plain = ReferenceEnding(trace) if ending.again else ending
    calls = {}
    for function in ending.flow.functions.values():
        given = (step.value for step in trace.steps.get(function.id, [])[:_CALLS_KEPT])
        calls[function.variable] = [
            tuple(Differently(each, as_port_takes(each)) for each in values)
            for values in given
            if not any(isinstance(each, Opaque) for each in values)
        ]
    return Side(
        path,
        sources.with_suffix(".m"),
        {name: shown(value) for name, value in plain.variables.items()},
        figures_of((step.site, [step.site.variable, *step.value]) for step in trace.plotted),
        list(map(shown, trace.outputs)),
        trace.files,
        {name: arguments for name, arguments in calls.items() if arguments},
        sum(trace.counts),
    )


def port_side(port: Port, record: RunRecord) -> Side:
    ending = PortEnding(record, port.sites)
    variables: dict[str, Any] = {}
    entry = record.calls.get(record.entry_call)
    scope = port.sites[entry.function].scope if entry else None
    for slot, series in sorted(record.series.items(), key=lambda each: each[1].times[-1]):
        site = port.sites[slot.site]
        if site.scope == scope and site.kind == "assign" and slot.aspect == "whole" and "." not in site.variable:
            variables[site.variable] = series.values[-1]
    for _, workspace, is_bound in reversed(ending.workspaces):
        variables |= {name: value for name, value in workspace.items() if is_bound and not isinstance(value, Opaque)}
    returned = record.returned
    outputs = (
        []
        if returned is None
        else list(returned.values() if isinstance(returned, dict) else returned)
        if record.returned_several
        else [returned]
    )
    return Side(
        port.path,
        port.sources.with_suffix(".py", ".ipynb"),
        {name: shown(value) for name, value in variables.items()},
        figures_of((ending.site_at(place), call) for place, call in record.plotted),
        list(map(shown, outputs)),
        record.files,
    )
