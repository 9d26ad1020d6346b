"""A track is the values that one place of a program held, execution by execution. Both sides' look the same."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from pyport.parity.compare.measure import Form, is_distinctive, magnitudes, steadied
from pyport.parity.places import fields_by_path
from pyport.parity.source.flow import written_path
from pyport.parity.source.model import Site, overlaps
from pyport.parity.states import States
from pyport.parity.thinning import FIRST_ELEMENTS
from pyport.parity.trace import Step, Trace
from pyport.parity.values import Opaque, is_numeric, is_sparse, numbers_in, plain, size_of, stacked
from pyport.parity.worker.job import Aspect, RunRecord, Slot

_MOST_FIELDS = 200
_LARGEST_TABLE = 16_000_000
"""A table is a copy, and so is each sum on it. More elements than this are taken one execution at a time."""
_LARGE_VALUE = 2000
"""Values of more elements than this are compared as quickly one by one as in a table."""
_SCALARS = (float, bool, np.float64)
_SHARE_OF_SUM = 0.3137 + 0.1291j
"""Too small to cancel a weight, and no round number, so that two values seldom get the same one by chance."""


@dataclass(eq=False)
class Track:
    """`counts` says which executions are recorded, of `total`. `calls` has each one's Call, or its number.

    `steps` are the reference's own records; the port's track has none. A track that joins the branches of an `if`
    has, in `origins`, the site and count of each execution. That of a field has its struct's as `whole`.
    One that `is_lent` gives a single value of the reference's to some executions of a port's statement.
    """

    site: Site
    slot: Slot
    name: str
    total: int
    counts: list[int]
    times: list[int]
    values: list[Any]
    calls: list[Any]
    steps: list[Step] = field(default_factory=list)
    origins: list[tuple[Site, int]] = field(default_factory=list)
    whole: Track | None = None
    is_lent: bool = False

    def only(self, at: int) -> Track:
        """One execution, as a track of its own."""
        lists = {name: getattr(self, name)[at : at + 1] for name in ("times", "values", "calls", "steps", "origins")}
        return replace(self, total=1, counts=[1], **lists)

    def lent(self, counts: Sequence[int], total: int) -> Track:
        """Its only value, as these executions of a statement that runs `total` times."""
        lists = {name: getattr(self, name) * len(counts) for name in ("times", "values", "calls", "steps")}
        return replace(self, total=total, counts=list(counts), is_lent=True, **lists)

    def site_of(self, at: int | None) -> Site:
        return self.origins[at][0] if self.origins and at is not None else self.site

    @property
    def sites(self) -> set[Site]:
        return {site for site, _ in self.origins} or {self.site}

    @property
    def aspect(self) -> Aspect:
        return self.slot.aspect

    @property
    def is_control(self) -> bool:
        return self.aspect in ("outcome", "range")

    @property
    def is_thinned(self) -> bool:
        return len(self.counts) < self.total and not self.is_lent

    @cached_property
    def is_constant(self) -> bool:
        """Whether every recorded execution gave the same numbers."""
        return self.table is not None and bool((self.table == self.table[0]).all())

    @property
    def serves_several_calls(self) -> bool:
        return bool(self.calls[0] != self.calls[-1])

    def value(self, at: int) -> Any:
        """One execution's value, as an array wherever it can be one."""
        value = self.values[at]
        if type(value) is np.ndarray and value.dtype.kind == "f":
            return value
        value = stacked(plain(value))
        return value.toarray() if is_sparse(value) and np.prod(value.shape) <= FIRST_ELEMENTS else value

    @cached_property
    def _has_only_scalars(self) -> bool:
        return all(type(each) in _SCALARS for each in self.values)

    @cached_property
    def arrays(self) -> list[np.ndarray]:
        """The values without axes of length 1; none, unless all of them are numbers."""
        values = [self.value(at) for at in range(len(self.values))]
        return [each.squeeze() for each in values] if all(map(is_numeric, values)) else []

    @cached_property
    def shape(self) -> tuple[int, ...] | None:
        """Without axes of length 1, if all the values are numbers of one shape that fit in a table."""
        if self._has_only_scalars:
            return ()
        shapes = set(self.shapes)
        fits = len(shapes) == 1 and (len(self.arrays) == 1 or len(self.arrays) * self.arrays[0].size <= _LARGEST_TABLE)
        return shapes.pop() if fits else None

    @cached_property
    def shapes(self) -> list[tuple[int, ...]]:
        """Those of the `arrays`."""
        return [each.shape for each in self.arrays]

    def first_shape_as(self, form: Form) -> tuple[int, ...] | None:
        """The shape of its first value, which must be numbers, in a form; None if it has no such form."""
        if form not in self._first_shapes:
            formed = form.of(self.value(0))
            self._first_shapes[form] = None if formed is None else formed.shape
        return self._first_shapes[form]

    @cached_property
    def _first_shapes(self) -> dict[Form, tuple[int, ...] | None]:
        return {}

    @cached_property
    def has_large_values(self) -> bool:
        return bool(self.sizes[0] > _LARGE_VALUE)

    @cached_property
    def table(self) -> np.ndarray | None:
        """All the values along a first axis, if they have one `shape`."""
        if self._has_only_scalars:
            return np.array(self.values, float)
        if self.shape is None:
            return None
        return self.arrays[0][None] if len(self.arrays) == 1 else np.array(self.arrays)

    @cached_property
    def is_numeric(self) -> bool:
        return self._has_only_scalars or bool(self.arrays)

    @cached_property
    def has_floats(self) -> bool:
        """Whether its numbers are of a type that rounds."""
        if self._has_only_scalars:
            return True
        return any(each.dtype.kind in "fc" for each in self.arrays) if self.arrays else self.flat.dtype.kind in "fc"

    @property
    def is_logical(self) -> bool:
        return is_numeric(first := self.value(0)) and first.dtype == bool

    @cached_property
    def is_distinctive(self) -> bool:
        return is_distinctive(self.value(0))

    @cached_property
    def largest(self) -> np.ndarray:
        """The largest finite magnitude at each execution, if it `is_numeric`."""
        if not self.has_large_values and self.table is not None:
            return largest_of_each(magnitudes(self.table))
        return np.array([magnitudes(each).max(initial=0) for each in self.arrays])

    @cached_property
    def sizes(self) -> np.ndarray:
        if self.shape is not None:
            return np.full(len(self.values), math.prod(self.shape))
        return np.array([size_of(value) for value in self.arrays or map(self.value, range(len(self.values)))])

    @cached_property
    def flat(self) -> np.ndarray:
        if self.table is not None:
            return self.table.ravel()
        if self.arrays:
            return np.concatenate(self.arrays, axis=None)
        return numbers_in([self.value(at) for at in range(len(self.values))])

    @cached_property
    def starts(self) -> np.ndarray:
        """Where each execution begins in `flat`."""
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def is_ragged(self) -> bool:
        """Whether it holds small arrays of one type and several shapes, which are best worked on at once in `flat`."""
        if self.shape is not None or len({each.dtype for each in self.arrays}) != 1:
            return False
        return bool(0 < self.sizes.min() <= self.sizes.max() <= _LARGE_VALUE)

    @cached_property
    def weights(self) -> np.ndarray:
        """For each execution, a number that no layout changes: the sum of the finite magnitudes."""
        return self._finite_sums(np.abs)

    @cached_property
    def first_weight(self) -> float:
        return float(_finite_sum(np.abs(_floats_in(self.value(0)))))

    @cached_property
    def signed_weights(self) -> np.ndarray:
        """As `weights`, but another for a value of the other sign."""
        return np.asarray(self.weights + (self._finite_sums(np.asarray) * _SHARE_OF_SUM).real)

    def _finite_sums(self, term: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        is_tabled = not self.has_large_values and self.table is not None
        if not is_tabled and not self.is_ragged:
            return np.array([_finite_sum(term(_floats_in(self.value(at)))) for at in range(len(self.values))])
        terms = term(self.flat * 1.0)
        terms = np.where(np.isfinite(terms), terms, 0)
        return terms.reshape(len(self.values), -1).sum(axis=1) if is_tabled else np.add.reduceat(terms, self.starts)


def largest_of_each(table: np.ndarray) -> np.ndarray:
    return table if table.ndim == 1 else np.asarray(table.max(axis=tuple(range(1, table.ndim)), initial=0))


def _floats_in(value: Any) -> np.ndarray:
    return value if is_numeric(value) and value.dtype == float else numbers_in(value) * 1.0


def _finite_sum(numbers: np.ndarray) -> Any:
    return total if np.isfinite(total := numbers.sum()) else numbers[np.isfinite(numbers)].sum()


def _by_field(track: Track, only: str = "") -> Iterator[Track]:
    """A track of structs as one for each field, so that `s.a = 1` can meet `s = {"a": 1}`."""
    if type(track.values[0]) in _SCALARS or not all(isinstance(each, dict) for each in track.values):
        if not isinstance(track.values[0], Opaque):
            yield track
        return
    fields = [dict(fields_by_path(track.name, each)) for each in track.values]
    for path in list(fields[0])[:_MOST_FIELDS]:
        if overlaps(path, only or path) and path != track.name and all(path in each for each in fields):
            slot = track.slot._replace(field=tuple(path[len(track.name) + 1 :].split(".")))
            if not isinstance(fields[0][path], Opaque):
                yield replace(track, slot=slot, name=path, values=[each[path] for each in fields], whole=track)


def _with_joined_branches(tracks: list[Track]) -> list[Track]:
    """One side may assign in two branches what the other assigns in one statement."""
    groups: dict[tuple[object, ...], list[Track]] = defaultdict(list)
    for track in tracks:
        site = track.site
        if (
            site.guards
            and site.kind in ("assign", "return")
            and not track.is_thinned
            and not site.flags & {"loop end", "lambda", "blank"}
        ):
            groups[
                site.scope, site.loops, site.kind, track.aspect, track.name if site.kind == "assign" else site.output
            ].append(track)
    return tracks + [_joined(group) for group in groups.values() if len(group) > 1 and _exclude_each_other(group)]


def _exclude_each_other(group: list[Track]) -> bool:
    return all(any(-guard in other.site.guards for guard in one.site.guards) for one, other in combinations(group, 2))


def _joined(group: list[Track]) -> Track:
    order = sorted(
        ((track, at) for track in group for at in range(len(track.times))), key=lambda each: each[0].times[each[1]]
    )
    first = min(group, key=lambda each: each.site.id)
    times, values, calls = ([getattr(track, name)[at] for track, at in order] for name in ("times", "values", "calls"))
    steps, origins = (
        [track.steps[at] for track, at in order if track.steps],
        [(track.site, track.counts[at]) for track, at in order],
    )
    return Track(
        first.site,
        first.slot._replace(position=-1),
        first.name,
        len(order),
        list(range(1, len(order) + 1)),
        times,
        values,
        calls,
        steps,
        origins,
    )


def port_tracks(record: RunRecord, sites: Sequence[Site]) -> list[Track]:
    tracks: list[Track] = []
    for slot, series in record.series.items():
        site = sites[slot.site]
        name = site.parameters[slot.position] if slot.aspect == "argument" else site.variable
        if slot.aspect == "part" and site.target.kind == "field":
            # The part that `s[k]["a"] = 1` writes is the field itself.
            name = written_path(site)
        track = Track(
            site, slot, name, record.counts[site.id], series.counts, series.times, series.values, series.calls
        )
        tracks += _by_field(track, written_path(site) if site.kind == "assign" else "")
    return _with_joined_branches(tracks)


def reference_tracks(trace: Trace, again: Trace | None, with_states: bool) -> list[Track]:
    """`with_states` adds, for a statement that writes a part in a loop, the whole variable after each pass."""
    tracks: list[Track] = []
    for id, steps in trace.steps.items():
        site = trace.sites[id]
        for track in _tracks_of(site, steps, trace, with_states):
            others = again.steps.get(id, ()) if again and (track.aspect == "part" or not steps[0].subscripts) else ()
            if site.kind == "assign" and len(others) == len(track.values):
                track.values = [
                    steadied(plain(one), plain(other.value)) for one, other in zip(track.values, others, strict=True)
                ]
            elif again and track.aspect == "whole" and steps[0].subscripts:
                continue
            tracks += _by_field(track, written_path(site) if site.kind == "assign" else "")
    return _with_joined_branches(tracks)


def _tracks_of(site: Site, steps: list[Step], trace: Trace, with_states: bool) -> Iterator[Track]:
    def track(aspect: Aspect, values: list[Any], name: str = site.variable, position: int = 0) -> Track:
        kept = steps[: len(values)]
        total = steps[-1].count if site.kind == "loop" else trace.counts[site.id]
        values = [each if type(each) in _SCALARS else plain(each) for each in values]
        counts, times, calls = ([getattr(step, each) for step in kept] for each in ("count", "time", "call"))
        return Track(site, Slot(site.id, aspect, (), position), name, total, counts, times, values, calls, kept)

    values = [step.value for step in steps]
    if site.kind in ("condition", "loop"):
        yield track("outcome" if site.kind == "condition" else "range", values)
    elif site.kind == "function":
        for position, name in enumerate(site.parameters[: min(map(len, values))]):
            yield track("argument", [each[position] for each in values], name, position)
    elif site.kind == "assign" and all(step.subscripts is None for step in steps):
        yield track("whole", values)
    elif site.kind == "assign":
        yield track("part", [_struct_in(each) for each in values])
        if (with_states or not site.loops) and (states := list(_states(steps, trace))):
            yield track("whole", states)


def _struct_in(part: Any) -> Any:
    """The part that `c{k} = s` writes is recorded as a cell of one. The port's is the struct itself."""
    content = plain(part) if type(part) not in _SCALARS else part
    return content[0] if isinstance(content, list) and len(content) == 1 and isinstance(content[0], dict) else content


def _states(steps: list[Step], trace: Trace) -> Iterator[Any]:
    """The whole variable after each of a statement's first executions, while every write to it is on record."""
    room, call = FIRST_ELEMENTS, None
    for step in steps:
        if step.call is not call and step.call:
            call = step.call
            writes = call.steps.get(step.site.variable, [])
            states, places = (
                States(writes, call.arguments.get(step.site.variable)),
                {id(each): at for at, each in enumerate(writes)},
            )
            counted: dict[Site, int] = {}
            known = next((at for at, each in enumerate(writes) if _follows_a_gap(each, counted)), len(writes))
        if room <= 0 or places.get(id(step), known) >= known or step.count > len(steps):
            return
        value = plain(states.after(places[id(step)] + 1), copy=True)
        room -= size_of(value)
        yield value


def _follows_a_gap(step: Step, counted: dict[Site, int]) -> bool:
    before, counted[step.site] = counted.get(step.site), step.count
    return before is not None and step.count > before + 1
