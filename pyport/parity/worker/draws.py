"""Hand out the reference's random draws, in the shapes that the port asks for."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence
from math import prod

import numpy as np

from pyport.parity.worker.job import Drawn, Replay, RunRecord

_WATCHED_FOR_REPEATS = 200
_MOST_STARTS = 400
"""Reading a generator's state is slow. After its first calls, that is done only where it is new or was seeded."""


class _Block:
    """`left` has the values not yet handed out."""

    __slots__ = ("draw", "left")

    def __init__(self, draw: Drawn) -> None:
        self.draw = draw
        values = np.array(draw.values, ndmin=2) if type(draw.values) is float else np.atleast_2d(draw.values)
        self.left: np.ndarray | None = values if values.size else None


class _Singles(_Block):
    """Numbers that were drawn one at a time. `draw` stands for any one of them, and `left` only says that some are."""

    __slots__ = ("waiting",)

    def __init__(self, draw: Drawn) -> None:
        super().__init__(draw._replace(values=0.0))
        self.waiting: list[float] = draw.values[::-1].tolist()

    def next(self) -> float:
        if len(self.waiting) == 1:
            self.left = None
        return self.waiting.pop()


class DrawPool:
    """A site that owns a statement of the reference gets that statement's draws; any other gets the next ones.

    A square block, or one taken value by value, can be read in two directions, of which the replay picks one.
    """

    def __init__(self, draws: Sequence[Drawn], replay: Replay, record: RunRecord) -> None:
        self.replay, self.record = replay, record
        self._first_after: dict[str, float] = {}
        self._state_before: dict[float, str] = {}
        self._last_generator: object = None
        self.queues: dict[tuple[str, int | None], deque[_Block]] = defaultdict(deque)
        self.in_order: dict[str, deque[_Block]] = defaultdict(deque)
        self._singles_of: dict[tuple[str, int], _Singles] = {}
        owned = set(replay.owners.values())
        for block in (_Singles(draw) if draw.are_singles else _Block(draw) for draw in draws):
            kind, statement = block.draw.kind, block.draw.statement
            self.queues[kind, statement if statement in owned else None].append(block)
            self.in_order[kind].append(block)

    def note_seeding(self) -> None:
        self._last_generator = None

    def watches_repeats(self, generator: object) -> bool:
        """Whether to read a generator's state before this draw."""
        is_new, self._last_generator = generator is not self._last_generator, generator
        return len(self._first_after) < (_MOST_STARTS if is_new else _WATCHED_FOR_REPEATS)

    def seeding_fault(self, state: str, first: float, are_whole: bool = False) -> str:
        """Whether one side alone repeats its draws: the port's generator was in `state`, and got `first`.

        Whole numbers also repeat by chance.
        """
        if self._first_after.setdefault(state, first) != first:
            return "the port starts again from the same seed and repeats its draws, and the reference does not"
        if not are_whole and self._state_before.setdefault(first, state) != state:
            return "the reference starts its generator again and repeats its draws, and the port does not"
        return ""

    def finish(self) -> None:
        blocks = (block for queue in self.in_order.values() for block in queue)
        self.record.undrawn = {block.draw.statement for block in blocks if block.left is not None}

    def next_draw(self, kind: str, site: int, own_only: bool = False) -> Drawn | None:
        queue = self._queue(kind, site, own_only)
        return queue[0].draw if queue else None

    def _queue(self, kind: str, site: int, own_only: bool = False) -> deque[_Block]:
        others = [] if own_only else [self.queues[kind, None], self.in_order[kind]]
        owner = self.replay.owners.get(site)
        for queue in [self.queues[kind, owner], *others] if owner else others:
            while queue and queue[0].left is None:
                queue.popleft()
            if queue:
                return queue
        return deque()

    def next_single(self, kind: str, site: int) -> float | None:
        """The quick way through a long loop: a site that has come to single draws takes them until they run out."""
        block = self._singles_of.get((kind, site))
        return None if block is None or block.left is None else block.next()

    def take(self, kind: str, site: int, shape: tuple[int, ...]) -> np.ndarray | None:
        """Values of this shape, or None if too few are left."""
        wanted = prod(shape)
        pieces: list[np.ndarray] = []
        while wanted:
            if not (queue := self._queue(kind, site)):
                return None
            block = queue[0]
            assert block.left is not None
            self.record.drew.setdefault(site, set()).add(block.draw.statement)
            if isinstance(block, _Singles):
                singles = np.array([block.next() for _ in range(min(wanted, len(block.waiting)))])
                pieces += list(singles.reshape(-1, 1, 1))
                wanted -= singles.size
                if site not in self.replay.mirrored:
                    self._singles_of[kind, site] = block
                continue
            piece, block.left = (block.left, None) if block.left.size <= wanted else self._cut(block.left, wanted)
            pieces.append(piece)
            wanted -= piece.size
        if not shape and site not in self.replay.mirrored:
            return pieces[0].reshape(()).copy()
        if not pieces:
            return np.zeros(shape)
        values = np.array(
            self._fitted(pieces[0], shape) if len(pieces) == 1 else self._joined(pieces, shape), order="C"
        )
        if site in self.replay.mirrored and kind in ("uniform", "normal"):
            return (kind == "uniform") - values
        return values

    def _either(self, usual: np.ndarray, other: np.ndarray) -> np.ndarray:
        self.record.draws_were_ambiguous = True
        return other if self.replay.other_way else usual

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
