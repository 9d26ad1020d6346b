"""Within one script or function, pair the port's statements with the reference's variables."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from pyport.parity.compare import spelling
from pyport.parity.pairing.layout import Layout, Standing
from pyport.parity.pairing.likeness import share
from pyport.parity.pairing.names import Names
from pyport.parity.pairing.outline import Placed
from pyport.parity.trace import Site, overlaps, root_name

Passes = tuple[Sequence[int], Mapping[int, int]]
"""How many passes each loop made in all, by site: the reference's, and the port's once it has run."""

_MIXING = re.compile(r"fft|conv|correl|filt|solve|inv|lstsq|expm|interp|spline|cov$", re.IGNORECASE)


@dataclass(eq=False)
class Binding:
    """One port statement as a source of values for one variable of the reference.

    A guest may hold something else under that name, so its differences are no mistakes by themselves.
    An onlooker is a guest that also leaves the reference's step for another statement to pair with.
    """

    site: Site
    variable: str
    layout: Layout
    standing: Standing
    loops: tuple[int, ...]
    is_guest: bool
    is_onlooker: bool
    mixes: bool
    key: tuple[int, str] = field(init=False)
    is_part: bool = field(init=False)
    in_own_loop: bool = field(init=False)
    """Whether it is in a loop that the reference lacks; such a loop is judged at its end."""

    stands_for_several: bool = field(init=False)
    is_record: bool = field(init=False)
    """Whether it writes at once a row, or an element of a struct array, that the reference fills piece by piece."""
    is_guess: bool = field(init=False)
    """Whether it is a guest under another name."""
    is_passed_on: bool = field(init=False)
    """Whether the variable is only an argument of a call, which may or may not change it."""
    stands_for_loop: bool = field(init=False)
    """Whether it does at once what the reference does in a loop."""

    def __post_init__(self) -> None:
        partner = self.standing.partner
        self.stands_for_loop = bool(partner and not self.standing.by_order and self.layout.is_vectorised(partner))
        self.stands_for_several = self.stands_for_loop or self.standing.completes_several
        self.is_record = self.standing.completes_several and "part" in self.site.flags and not self.stands_for_loop
        self.is_guess = self.is_guest and self.site.variable.rpartition(".")[2] not in self.variable.split(".")
        self.is_passed_on = {"guest", "in place"} <= self.site.flags and "loop end" not in self.site.flags
        self.key = self.site.id, self.variable
        self.is_part = "part" in self.site.flags and not self.stands_for_loop
        is_deeper = len(self.loops) - ("loop end" in self.site.flags) >= len(self.standing.cell)
        self.in_own_loop = is_deeper and not self.standing.by_order


class ScopePair:
    """A script or function of the reference, and the part of the port that does its work."""

    def __init__(
        self,
        name: str,
        variables: set[str],
        theirs: list[Site],
        ours: list[Placed],
        rename: Mapping[str, str],
        passes: Passes,
    ) -> None:
        self.name, self.variables, self.theirs = name, variables, theirs
        self.passes = passes
        self.placed = {each.site.id: each for each in ours}
        self.function = next((site for site in theirs if site.kind == "function"), None)
        self.our_function = next((each.site for each in ours if each.site.kind == "function" and not each.depth), None)
        self.parameters = self._pair_parameters(rename)
        self.names = Names(variables, theirs, ours, self._renamed(ours) | dict(rename))
        self.bind, self.layout, self.loop_score = cache(self._bind), cache(self._layout), cache(self._loop_score)
        self._targets = {each.site.id: self._target(each) for each in ours}
        self._index(theirs, ours)

    def _index(self, theirs: list[Site], ours: list[Placed]) -> None:
        """Each side's assignments by variable, and the variables of each loop: a long script has thousands."""
        self._counters = {site.id: spelling(site.variable) for site in theirs if site.kind == "loop"}
        self._their_assignments: dict[str, list[Site]] = defaultdict(list)
        self._our_assignments: dict[str, list[Placed]] = defaultdict(list)
        self._their_loops: dict[int, set[str]] = defaultdict(set)
        self._our_loops: dict[int, set[str]] = defaultdict(set)
        for site in (site for site in theirs if site.kind == "assign" and site.variable):
            self._their_assignments[root_name(site.variable)].append(site)
            for loop in site.loops:
                self._their_loops[loop].add(site.variable)
        for placed in ours:
            if name := self.variable_at(placed.site.id):
                self._our_assignments[root_name(name)].append(placed)
                for loop in placed.loops:
                    self._our_loops[loop].add(name)

    def _pair_parameters(self, rename: Mapping[str, str]) -> dict[int, str]:
        """The reference's parameter for each of the port's positions: by name, then the rest in order."""
        if not self.function or not self.our_function:
            return {}
        theirs, ours = list(self.function.parameters), dict(enumerate(self.our_function.parameters))
        ours = {k: name for k, name in ours.items() if theirs[k : k + 1] != ["~"]}
        theirs = [name for name in theirs if name != "~"]
        paired = {}
        for same in (str, spelling):
            for position, name in list(ours.items()):
                if found := next((each for each in theirs if same(each) == same(rename.get(name, name))), None):
                    paired[position] = found
                    theirs.remove(found)
                    del ours[position]
        extra = [name for name in ours.values() if name not in ("rng", "self")]
        if len(extra) == len(theirs):
            paired.update(zip((k for k, name in ours.items() if name in extra), theirs, strict=True))
        return paired

    def _renamed(self, ours: list[Placed]) -> dict[str, str]:
        """Parameters and outputs pair by position where their names differ."""
        if not self.function or not self.our_function:
            return {}
        own = {spelling(each.site.variable) for each in ours if each.site.kind == "assign" and not each.depth}
        pairs = [(self.our_function.parameters[k], name) for k, name in self.parameters.items()]
        pairs += [(each.site.variable, name) for each in ours if (name := self._output_of(each)) and each.site.variable]
        taken = set(map(spelling, self.variables))
        return {ours: theirs for ours, theirs in pairs if spelling(ours) not in taken and spelling(theirs) not in own}

    def _output_of(self, placed: Placed) -> str:
        site, outputs = placed.site, self.function.returns if self.function else ()
        is_output = site.kind == "return" and not placed.depth and len(site.returns) == len(outputs)
        return outputs[site.output] if is_output else ""

    def _target(self, placed: Placed) -> tuple[str, bool] | None:
        site = placed.site
        if site.kind == "assign":
            return self.names.variable_at(site)
        # Returning a name adds no step to those that assigned it.
        return (name, False) if (name := self._output_of(placed)) and not site.variable else None

    def variable_at(self, site: int) -> str | None:
        target = self._targets.get(site)
        return target[0] if target else None

    def _bind(self, site: int, fields: str = "") -> Binding | None:
        """The binding of a port site, or with `fields` (".a.b") that of a field of the struct that it assigns."""
        placed, target = self.placed.get(site), self._targets.get(site)
        if placed and fields:
            root = target[0] if target and placed.site.kind == "return" else placed.site.variable
            target = self.names.resolve(root + fields)
        if not placed or not target or target[0] not in self.variables:
            return None
        variable, is_guess = target
        layout = self.layout(variable, placed.site.variable + fields if fields else "")
        if site not in layout.standings:
            return None
        home = [each for each in layout.ours if each.depth < placed.depth and "guest" not in each.site.flags]
        is_guest = is_guess or bool(home) or placed.is_generic or "guest" in placed.site.flags
        is_onlooker = placed.site.kind != "return" and any(each.loops == placed.loops for each in home)
        mixes = any(map(_MIXING.search, placed.site.calls)) or placed.site.calls == {"linspace"}
        return Binding(
            placed.site, variable, layout, layout.standings[site], placed.loops, is_guest, is_onlooker, mixes
        )

    def _layout(self, variable: str, port_path: str = "") -> Layout:
        def holds(each: Placed) -> bool:
            name = self.variable_at(each.site.id)
            as_struct = each.site.kind == "assign" and port_path.startswith(each.site.variable + ".")
            return as_struct or (name is not None and (name == variable or variable.startswith(name + ".")))

        named = self._their_assignments[root_name(variable)]
        theirs = sorted((site for site in named if overlaps(site.variable, variable)), key=lambda site: site.line)
        candidates = self.placed.values() if port_path else self._our_assignments[root_name(variable)]
        return Layout(theirs, list(filter(holds, candidates)), self.loop_score, self._in_step, self.names.reads)

    def _in_step(self, their_nest: tuple[int, ...], our_nest: tuple[int, ...]) -> bool:
        """Whether the innermost loops make about as many passes as each other, more nearly than any outer one does."""
        their_passes, our_passes = self.passes
        if not our_passes.get(our_nest[-1]) or not their_passes[their_nest[-1]]:
            return False
        counters = self._counters
        our_counter = spelling(self.placed[our_nest[-1]].site.variable)
        our_outer = [spelling(self.placed[loop].site.variable) for loop in our_nest[:-1]]
        is_swapped = our_counter in map(counters.get, their_nest[:-1]) and counters[their_nest[-1]] in our_outer
        if is_swapped and our_counter != "while":
            return False
        own, count = self.loop_score(their_nest[-1], our_nest[-1]), our_passes[our_nest[-1]]
        twins = (loop for loop in counters if their_passes[loop] == count != their_passes[their_nest[-1]])
        if any(self.loop_score(loop, our_nest[-1]) > own for loop in twins):
            return False
        theirs = np.log([1, *(their_passes[loop] or 1 for loop in their_nest)])
        ours = np.log([1, *(our_passes.get(loop) or 1 for loop in our_nest)])
        rivals = [*np.abs(theirs[:-1] - ours[-1]), *np.abs(ours[:-1] - theirs[-1])]
        return bool(2 * abs(theirs[-1] - ours[-1]) < min(rivals))

    def _loop_score(self, their_loop: int, our_loop: int) -> float:
        """Loops are alike in the variables that they assign, and in the name of their counter."""
        theirs = {name for name in self._their_loops[their_loop] if self._our_assignments[root_name(name)]}
        same_counter = self._counters[their_loop] == spelling(self.placed[our_loop].site.variable)
        return 0.01 + share(theirs, self._our_loops[our_loop]) + 0.6 * same_counter
