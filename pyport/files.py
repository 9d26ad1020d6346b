"""Output that appears whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `target` only if the block ends without an error."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=".pyport-") as scratch:
        draft = Path(scratch, target.name)
        yield draft
        draft.replace(target)


def move_together(moves: Sequence[tuple[Path, Path]]) -> None:
    """Make each move, from the first path to the second, in turn. If one fails or is interrupted, undo them all."""
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            if os.path.lexists(target):
                raise FileExistsError(errno.EEXIST, f"{target} is in the way")
            done.append((source, target))
            shutil.move(source, target)
    except BaseException:
        for source, target in reversed(done):
            if not os.path.lexists(source):
                shutil.move(target, source)
        raise
