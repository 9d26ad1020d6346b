"""Hand out the reference's random draws, in the shapes that the port asks for."""

from __future__ import annotations

from collections import defaultdict, deque
from dataclasses import dataclass
from math import prod

import numpy as np

from pyport.parity.trace import Draw, Trace

Owner = tuple[str, str]
"""A scope of the reference, and a variable in it."""

GENERATORS = frozenset({"rand", "randn", "randi", "randperm"})


@dataclass(slots=True, eq=False)
class _Block:
    draw: Draw
    owner: Owner | None
    left: np.ndarray | None
    """The values not yet handed out."""


class DrawPool:
    """Draws go to the variable that the reference assigned them to, and otherwise in order.

    `claimed` are the variables for which the port has a drawing statement of its own. A square block, or one taken
    value by value, can be read in two directions: `other_way` picks the less usual, `was_ambiguous` says it matters.
    """

    def __init__(self, trace: Trace, claimed: set[Owner], other_way: bool) -> None:
        self.other_way, self.was_ambiguous = other_way, False
        self._seed: int | None = None
        self._after_seed: dict[tuple[int, str], float] = {}
        self._firsts: set[float] = set()
        self._is_reseeded = False
        self.queues: dict[tuple[str, Owner | None], deque[_Block]] = defaultdict(deque)
        self.in_order: dict[str, deque[_Block]] = defaultdict(deque)
        # A draw in a condition is recorded with the next assignment, which it has nothing to do with.
        tested = any(site.kind in ("condition", "loop") and "rand" in site.calls for site in trace.sites)
        for draw in trace.draws:
            site = draw.step.site if draw.step and not (tested and draw.kind == "uniform") else None
            owner = (site.scope, site.variable) if site and site.calls & GENERATORS else None
            block = _Block(draw, owner, draw.values if draw.values.size else None)
            self.queues[draw.kind, owner if owner in claimed else None].append(block)
            self.in_order[draw.kind].append(block)

    def note_seed(self, seed: int) -> None:
        self._seed = seed

    def seeding_fault(self, kind: str, first: float) -> str:
        """Whether the draws that start with this value repeat earlier ones on one side only."""
        seed, self._seed = self._seed, None
        if seed is not None:
            earlier = self._after_seed.setdefault((seed, kind), first)
            self._is_reseeded |= first in self._firsts
            if earlier != first:
                return "the port starts again from the same seed and repeats its draws, and the reference does not"
        if first in self._firsts and not self._is_reseeded:
            return "the reference starts its generator again and repeats its draws, and the port does not"
        if len(self._firsts) < 10_000:
            self._firsts.add(first)
        return ""

    def next_draw(self, kind: str, owner: Owner | None, own_only: bool = False) -> Draw | None:
        queue = self._queue(kind, owner, own_only)
        return queue[0].draw if queue else None

    def _queue(self, kind: str, owner: Owner | None, own_only: bool = False) -> deque[_Block]:
        others = [] if own_only else [self.queues[kind, None], self.in_order[kind]]
        for queue in [self.queues[kind, owner], *others] if owner else others:
            while queue and queue[0].left is None:
                queue.popleft()
            if queue:
                return queue
        return deque()

    def take(self, kind: str, owner: Owner | None, shape: tuple[int, ...]) -> np.ndarray | None:
        """Values of this shape, or None if too few are left."""
        wanted = prod(shape)
        pieces = []
        while wanted:
            if not (queue := self._queue(kind, owner)):
                return None
            block = queue[0]
            assert block.left is not None
            piece, block.left = (block.left, None) if block.left.size <= wanted else self._cut(block.left, wanted)
            pieces.append(piece)
            wanted -= piece.size
        if not pieces:
            return np.zeros(shape)
        return np.array(self._fitted(pieces[0], shape) if len(pieces) == 1 else self._joined(pieces, shape), order="C")

    def _either(self, usual: np.ndarray, other: np.ndarray) -> np.ndarray:
        self.was_ambiguous = True
        return other if self.other_way else usual

    def _cut(self, values: np.ndarray, wanted: int) -> tuple[np.ndarray, np.ndarray]:
        """The port draws row by row, or column by column, what the reference drew at once."""
        if values.ndim == 2 and 1 not in values.shape:
            rows, columns = values.shape
            by_row = columns == wanted or (wanted % columns == 0 and wanted % rows != 0)
            if rows == columns == wanted or not (by_row or wanted % rows == 0):
                values = self._either(values, values.T).ravel() if rows == wanted else self._either(values.T, values)
            elif by_row:
                return values[: wanted // columns], values[wanted // columns :]
            else:
                return values[:, : wanted // rows], values[:, wanted // rows :]
            values = values.ravel()
        flat = values.ravel(order="F")
        return flat[:wanted], flat[wanted:]

    def _fitted(self, values: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
        have, want = np.squeeze(values), tuple(size for size in shape if size != 1)
        if have.ndim == 2 and have.shape == want == want[::-1]:
            return self._either(have, have.T).reshape(shape)
        if have.shape == want:
            return have.reshape(shape)
        for turned in (have.T, np.moveaxis(have, -1, 0)):
            if turned.shape == want:
                return turned.reshape(shape)
        return self._either(have.reshape(shape, order="F"), have.reshape(shape))

    def _joined(self, pieces: list[np.ndarray], shape: tuple[int, ...]) -> np.ndarray:
        """The port draws at once what the reference drew in pieces."""
        flat = np.concatenate([piece.ravel(order="F") for piece in pieces])
        want = tuple(size for size in shape if size != 1)
        if len(want) < 2:
            return flat.reshape(shape)
        if len({piece.shape for piece in pieces}) == 1 and pieces[0].size > 1:
            stack = np.array([np.squeeze(piece) for piece in pieces])
            last = np.moveaxis(stack, 0, -1)
            if stack.shape == last.shape == want:
                usual, other = (stack, last) if pieces[0].shape[0] == 1 else (last, stack)
                return self._either(usual, other).reshape(shape)
            for candidate in (stack, last, stack.swapaxes(1, -1)):
                if candidate.shape == want:
                    return candidate.reshape(shape)
        for axis in (0, 1):
            if len(want) == 2 and all(piece.ndim == 2 and piece.shape[1 - axis] == want[1 - axis] for piece in pieces):
                return np.concatenate(pieces, axis).reshape(shape)
        return self._either(flat.reshape(shape), flat.reshape(shape, order="F"))
