"""What each side ends with, in one form."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pyport.parity.compare.measure import by_field, field_named, measure, steadied
from pyport.parity.source import builtins
from pyport.parity.source.flow import Flow, flow_of, is_literal
from pyport.parity.source.model import SCRIPT, Site, root_name, spelling
from pyport.parity.states import States
from pyport.parity.trace import Trace
from pyport.parity.values import is_numeric, plain, size_of
from pyport.parity.worker.job import Place, RunRecord, Slot

_LONGEST_TUPLE = 12
"""A list up to this long may be several results side by side; a longer one is one result."""

_CLOCKS = {"time", "time_ns", "perf_counter", "perf_counter_ns", "process_time", "monotonic", "default_timer", "now"}
"""Python's."""


def members(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A struct's fields by dotted path, each field of a struct array as one value, and anything else as it is."""
    if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        value = by_field(value) if len(value) > 1 else value[0]
    if isinstance(value, dict) and value:
        for name, item in value.items():
            yield from members(f"{path}.{name}", item)
    else:
        yield path, value


class ReferenceEnding:
    """`again` is a second run with another clock, if the reference read one. What moves in it is a clock reading.

    That holds only if both runs took the same way. With `if toc > limit, break`, the answer itself would move.
    """

    def __init__(self, trace: Trace, again: Trace | None = None) -> None:
        self.is_steered_by_the_clock = again is not None and again.counts != trace.counts
        self.trace = trace
        self.again = ReferenceEnding(again) if again and not self.is_steered_by_the_clock else None
        self.flow: Flow = flow_of(trace.sites, trace.counts)
        self.function = next((site for site in trace.sites if site.kind == "function"), None) if trace.entry else None
        self.scope = self.function.scope if self.function else SCRIPT
        self.lines: dict[int, Any] = {}  # What `printed.py` has read of each print.

    @cached_property
    def outputs(self) -> dict[str, Any]:
        names = self.function.returns if self.function else ()
        named = [name for name in names if name != "varargout"]
        named += [f"varargout{k + 1}" for k in range(len(self.trace.outputs) - len(named))]
        return self._steady(dict(zip(named, map(plain, self.trace.outputs), strict=False)), "outputs")

    @cached_property
    def variables(self) -> dict[str, Any]:
        """A script's workspace, or a function's own variables where it returned."""
        call = self.trace.entry_call
        final = dict(self.trace.final)
        if self.function:
            final = dict(call.arguments)
            for path, steps in call.steps.items():
                *structs, name = path.split(".")
                owner = final
                for struct in structs:
                    owner[struct] = owner = dict(owner[struct]) if isinstance(owner.get(struct), dict) else {}
                owner[name] = States(steps, call.arguments.get(path)).after(len(steps))
        return self._steady({name: plain(value) for name, value in final.items()}, "variables")

    @cached_property
    def unmeasured_clock_readings(self) -> set[Site]:
        """Where no second run can show them: the statements that read the clock, or compute with what it gave."""
        clocks = [site for site in self.flow.running if site.calls & builtins.CLOCKS]
        return self.flow.downstream(clocks) if self.is_steered_by_the_clock else set()

    def _steady(self, values: dict[str, Any], name: str) -> dict[str, Any]:
        return steadied(values, getattr(self.again, name)) if self.again else values

    def earlier_values(self, path: str) -> list[Any]:
        """What each of a variable's other statements last gave it, room for values aside."""
        last = self.last_writer(path)
        others = (
            site for site in self.flow.writers(self.scope, path) if site is not last and "blank" not in site.flags
        )
        return [plain(step.value) for site in others for step in self.trace.steps.get(site.id, ())[-1:]]

    def last_writer(self, path: str, scope: str | None = None) -> Site | None:
        def last_time(site: Site) -> int:
            steps = self.trace.steps.get(site.id)
            return steps[-1].time if steps else 0

        return max(self.flow.writers(self.scope if scope is None else scope, path), key=last_time, default=None)


@dataclass(eq=False)
class Holding:
    """A value that the port ends with. Only one that `is_bound` answers to the reference's variable of its name."""

    path: str
    value: Any
    scope: str
    is_bound: bool

    def __post_init__(self) -> None:
        if np.isscalar(self.value):
            self.value = plain(self.value)

    @cached_property
    def size(self) -> int:
        return size_of(self.value)


class PortEnding:
    def __init__(self, record: RunRecord, sites: Sequence[Site]) -> None:
        self.record, self.sites = record, sites

    @cached_property
    def flow(self) -> Flow:
        return flow_of(
            self.sites,
            [
                count or site.kind == "other" or site.id in self.record.passes
                for site, count in zip(self.sites, self.record.counts, strict=True)
            ],
        )

    def site_at(self, place: Place) -> Site:
        return self._sites_by_place.get(place) or self.sites[0]

    @cached_property
    def _sites_by_place(self) -> dict[Place, Site]:
        own = (site for site in reversed(self.sites[1:]) if not site.flags & {"loop end", "lambda"})
        return {(str(site.file), site.line + k): site for site in own for k in range(site.text.count("\n") + 1)}

    @cached_property
    def workspaces(self) -> list[tuple[str, dict[str, Any], bool]]:
        """The script's namespace, and the locals of each function that stands for a part of the script.

        That is one which ran once and returns nothing that it has not named. The names are bound, as the script's own
        are, if it takes nothing or returns nothing.
        """
        found = [(SCRIPT, self.record.variables, True)]
        for id, variables in self.record.workspaces.items():
            function = self.sites[id]
            returns = [
                site
                for site in self.sites
                if site.kind == "return"
                and site.scope == function.scope
                and self.record.counts[site.id]
                and "lambda" not in site.flags
            ]
            nodes = [each for site in returns for each in site.expression.walk()]
            if all(each.kind in ("name", "number", "text", "list", "other") or each.text == "dict" for each in nodes):
                is_script = set(function.parameters) <= {"self"} or not any(each.kind == "name" for each in nodes)
                found.append((function.scope, variables, is_script and self._is_main(function)))
        return found

    def _is_main(self, function: Site) -> bool:
        """Whether a function does most of the script's computing, so that its names are the script's."""

        def statements(scope: str) -> int:
            own = (site for site in self.flow.running if site.kind == "assign" and site.scope == scope)
            return sum(not is_literal(site) and not self.flow.called_by(site) for site in own)

        return statements(function.scope) > statements(SCRIPT)

    @cached_property
    def holdings(self) -> list[Holding]:
        found = []
        for scope, variables, is_bound in self.workspaces:
            for name, value in variables.items():
                is_struct = next(iter(members(name, value)))[0] != name
                found += [Holding(path, item, scope, is_bound) for path, item in members(name, value)]
                if is_struct:
                    found.append(Holding(name, value, scope, False))
                elif isinstance(value, list) and len(value) <= _LONGEST_TUPLE:
                    found += [Holding(f"{name}[{k}]", item, scope, False) for k, item in enumerate(value)]
        return found

    @cached_property
    def passing_values(self) -> list[Holding]:
        """What the variables of every other function last held. They answer for no result, but may be wrong ones."""
        covered = {scope for scope, _, _ in self.workspaces}
        by_scope = {self.sites[id].scope: variables for id, variables in self.record.workspaces.items()}
        ran_once = set(by_scope)
        assigning = (site for site in self.flow.running if site.kind == "assign" and site.scope not in ran_once)
        for site in sorted(assigning, key=lambda each: self.record.last_times[each.id]):
            variables = by_scope.setdefault(site.scope, {})
            series = self.record.series.get(Slot(site.id, "whole"))
            if series and not site.flags & {"part", "lambda"}:
                variables[site.variable] = plain(series.values[-1])
            else:
                variables.pop(site.variable, None)
        return [
            Holding(path, item, scope, False)
            for scope in sorted(by_scope.keys() - covered)
            for name, value in by_scope[scope].items()
            for path, item in members(name, value)
            # Where a function runs again and again, a single number is only one of a series.
            if scope in ran_once or (is_numeric(item) and item.size > 1)
        ]

    @cached_property
    def clock_readings(self) -> set[Site]:
        """The statements that read the clock, or compute with what it gave."""
        calling = (site for site in self.flow.running if site.calls & _CLOCKS and not self.flow.called_by(site))
        return self.flow.downstream(calling)

    def has_held(self, holding: Holding, value: Any) -> bool:
        """Whether one of a variable's statements left this value in it."""
        slots = (Slot(site.id, "whole") for site in self.flow.writers(holding.scope, holding.path))
        last = (self.record.series[slot].values[-1] for slot in slots if slot in self.record.series)
        return any(measure(value, each).agrees for each in last)

    def namesake(self, path: str, taken: Collection[str]) -> Holding | None:
        """The port's variable of this name, or of this spelling where that is no other name in `taken`."""
        bound: dict[str, Holding] = {}
        for each in self._bound_by_spelling.get(spelling(path), ()):
            if each.path == path or each.path not in taken:
                bound.setdefault(each.path, each)
        return bound.get(field_named(bound, path) or "")

    @cached_property
    def _bound_by_spelling(self) -> dict[str, list[Holding]]:
        found: dict[str, list[Holding]] = {}
        for each in self.holdings:
            if each.is_bound:
                found.setdefault(spelling(each.path), []).append(each)
        return found

    def last_writer(self, holding: Holding) -> Site | None:
        writers = self.flow.writers(holding.scope, holding.path.partition("[")[0])
        return max(writers, key=lambda site: self.record.last_times[site.id], default=None)

    def subscripts_with(self, holding: Holding) -> bool:
        """Whether a variable stands, as it is, between square brackets."""
        return (holding.scope, holding.path) in self.flow.bare_subscripts

    def as_assigned(self, holding: Holding) -> Any:
        """What a variable held before a write to another name changed it; None if there was no such write."""
        victims = (each for each in self.record.sharing if each.victim == root_name(holding.path))
        if not any(
            (self.sites[each.site].scope, root_name(self.sites[each.site].variable)) != (holding.scope, each.victim)
            for each in victims
        ):
            return None
        site = self.last_writer(holding)
        series = self.record.series.get(Slot(site.id, "whole")) if site else None
        return dict(members(site.variable, plain(series.values[-1]))).get(holding.path) if series and site else None

    def returning(self, position: int) -> Site | None:
        """The return statement that ran last, for the output at this position."""
        returns = [site for site in self.flow.running if site.kind == "return" and "lambda" not in site.flags]
        last = max(returns, key=lambda site: self.record.last_times[site.id], default=None)
        return next(
            (site for site in returns if last and site.statement == last.statement and site.output == position), last
        )
