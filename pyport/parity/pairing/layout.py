"""For one variable, which loops and statements of the two sides correspond.

Loops pair for each variable by itself, so a port may fuse, split or vectorise them. The paired loops around a
statement and its place between them are its cell; a cell in one pass of those loops is a slot.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pyport.parity.pairing.likeness import in_order, share
from pyport.parity.pairing.outline import Placed
from pyport.parity.trace import Site, Step

Cell = tuple[int, ...]
"""An odd number for each paired loop, outermost first, then an even one for the stretch between loops."""

_PARTNER_FROM = 0.3


def slot(cell: Cell, passes: tuple[int, ...]) -> tuple[int, ...]:
    """A key that grows with time."""
    key: tuple[int, ...] = ()
    for depth in range(len(cell) - 1):
        key += (cell[depth], passes[depth])
    return (*key, cell[-1])


@dataclass
class Standing:
    """Where a port statement stands. It is settled if its value should be its partner's, not one on the way there.

    It goes `by_order`, step for step, where the two nests of loops differ but make as many passes.
    """

    cell: Cell
    partner: Site | None = None
    is_last: bool = False
    is_settled: bool = False
    by_order: bool = False
    completes_several: bool = False


class Layout:
    def __init__(
        self,
        theirs: Sequence[Site],
        ours: Sequence[Placed],
        loop_score: Callable[[int, int], float],
        in_step: Callable[[tuple[int, ...], tuple[int, ...]], bool],
        reads: Mapping[int, set[str]],
    ) -> None:
        self.theirs, self.ours, self._loop_score, self._reads = theirs, ours, loop_score, reads
        self.cells: dict[int, Cell] = {}
        self.standings: dict[int, Standing] = {}
        self.loops: dict[int, int] = {}
        self._place(theirs, ours, ())
        self._pair_statements(self._pair_by_order(in_step))

    def slot_of(self, step: Step) -> tuple[int, ...]:
        return slot(self.cells[step.site.id], step.passes)

    def is_vectorised(self, site: Site) -> bool:
        """Whether the reference's statement is in a loop that the port lacks."""
        return len(site.loops) >= len(self.cells[site.id])

    def port_site_for(self, site: Site) -> Site | None:
        return next((each.site for each in self.ours if self.standings[each.site.id].partner is site), None)

    def counterpart(self, theirs: Site, ours: Site) -> Site:
        """Of the port's statements that together made a value, the one most like a statement of the reference."""
        cell = self.standings[ours.id].cell
        sites = [
            each.site
            for each in self.ours
            if self.standings[each.site.id].cell == cell and each.site.scope == ours.scope
        ]
        pieces = [site for site in sites if site.id <= ours.id and not site.flags & {"blank", "loop end"}]
        their_pieces = [site for site in self.theirs if self.cells[site.id] == cell and "blank" not in site.flags]
        if not pieces or "part" not in pieces[-1].flags or theirs not in their_pieces:
            return ours
        if len(pieces) == len(their_pieces):
            return pieces[their_pieces.index(theirs)]
        return max(reversed(pieces), key=lambda site: share(theirs.reads, self._reads.get(site.id, set())))

    def _place(self, theirs: Sequence[Site], ours: Sequence[Placed], outer: Cell) -> None:
        depth = len(outer)
        their_loops, our_loops = (
            _inner_loops([each.loops for each in theirs], depth),
            _inner_loops([each.loops for each in ours], depth),
        )

        def score(their_loop: int, our_loop: int) -> float:
            """Nothing where either loop is more like one nested in the other: the port has dropped or swapped one."""
            own = self._loop_score(their_loop, our_loop)
            rivals = [self._loop_score(each, our_loop) for each in their_loops[their_loop]]
            rivals += [self._loop_score(their_loop, each) for each in our_loops[our_loop]]
            return 0 if any(rival > own for rival in rivals) else own

        pairs = in_order(list(their_loops), list(our_loops), score)
        self.loops.update(pairs)
        their_cells = _stretches([site.loops for site in theirs], [one for one, _ in pairs], depth)
        our_cells = _stretches([each.loops for each in ours], [other for _, other in pairs], depth)
        self.cells |= {theirs[at].id: (*outer, stretch) for at, stretch in their_cells}
        self.standings |= {ours[at].site.id: Standing((*outer, stretch)) for at, stretch in our_cells}
        for number, (their_loop, our_loop) in enumerate(pairs):
            inside = (
                [each for each in theirs if their_loop in each.loops],
                [each for each in ours if our_loop in each.loops],
            )
            self._place(*inside, (*outer, 2 * number + 1))

    def _pair_by_order(self, in_step: Callable[[tuple[int, ...], tuple[int, ...]], bool]) -> set[Site]:
        """Pair the statements of loops that the port has flattened or cut into blocks; return the reference's."""
        nests: dict[tuple[int, ...], list[Site]] = defaultdict(list)
        for each in self.ours:
            if each.loops and "loop end" not in each.site.flags and not self._has_twin(each.loops[-1]):
                nests[each.loops].append(each.site)
        taken: set[Site] = set()
        for nest, ours in nests.items():
            fitting = [site for site in self.theirs if site.loops and site not in taken and in_step(site.loops, nest)]
            theirs = [site for site in fitting if site.loops == fitting[0].loops]
            if theirs and self.loops.get(theirs[0].loops[-1]) != nest[-1]:
                taken.update(theirs)
                self._pair_in_cell(theirs, ours, by_order=True)
                for each in self.ours:
                    is_end = "loop end" in each.site.flags and each.loops[-1] in nest
                    self.standings[each.site.id].by_order |= is_end or each.site in ours
        return taken

    def _has_twin(self, our_loop: int) -> bool:
        """Whether the loop that a port's loop is paired with holds statements of its own for this variable."""
        return any(site.loops and self.loops.get(site.loops[-1]) == our_loop for site in self.theirs)

    def _pair_statements(self, taken: set[Site]) -> None:
        groups: dict[tuple[Cell, int, bool], list[Site]] = defaultdict(list)
        for each in (each for each in self.ours if not self.standings[each.site.id].by_order):
            cell, flags = self.standings[each.site.id].cell, each.site.flags
            # A loop that the reference lacks counts as one statement, at its end.
            is_passed_on = {"guest", "in place"} <= flags
            if len(each.loops) - ("loop end" in flags) == len(cell) - 1 and not is_passed_on:
                groups[cell, each.depth, "blank" in flags].append(each.site)
        for (cell, depth, is_blank), ours in groups.items():
            theirs = [site for site in self.theirs if self.cells[site.id] == cell and site not in taken]
            alike = [site for site in theirs if ("blank" in site.flags) == is_blank]
            has_both_kinds = (cell, depth, not is_blank) in groups
            self._pair_in_cell(alike or ([] if has_both_kinds else theirs), ours)

    def _pair_in_cell(self, theirs: list[Site], ours: list[Site], by_order: bool = False) -> None:
        def score(their_site: Site, our_site: Site) -> float:
            likeness = share(their_site.reads, self._reads.get(our_site.id, set()))
            return likeness if likeness > _PARTNER_FROM else 0

        is_even = len(theirs) == len(ours)
        if is_even:
            pairs = list(zip(theirs, ours, strict=True))
        else:
            pairs = [*in_order(theirs[:-1], ours[:-1], score), *zip(theirs[-1:], ours[-1:], strict=False)]
        for their_site, our_site in pairs:
            standing = self.standings[our_site.id]
            standing.partner, standing.is_last = their_site, our_site is ours[-1]
            # Parts of an array that stand for a loop are right only when the last of them is written.
            is_piece = "part" in our_site.flags and not by_order and self.is_vectorised(their_site)
            standing.completes_several = standing.is_last and len(theirs) > len(ours) and not by_order
            standing.is_settled = (is_even and not is_piece) or standing.is_last


def _stretches(nests: list[tuple[int, ...]], paired: list[int], depth: int) -> Iterator[tuple[int, int]]:
    """The position of each statement that is in none of the paired loops, and its stretch between them."""
    stretch = 0
    for at, nest in enumerate(nests):
        if len(nest) > depth and nest[depth] in paired:
            stretch = 2 * paired.index(nest[depth]) + 2
        else:
            yield at, stretch


def _inner_loops(nests: list[tuple[int, ...]], depth: int) -> dict[int, set[int]]:
    """The loops at one depth, in order, each with those inside it."""
    loops: dict[int, set[int]] = {}
    for nest in nests:
        if len(nest) > depth:
            loops.setdefault(nest[depth], set()).update(nest[depth + 1 :])
    return loops
