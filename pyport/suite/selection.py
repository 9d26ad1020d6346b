"""Choosing pairs and defects by the names that a user typed."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from pyport.readers import BadInput

T = TypeVar("T")


def choose(names: Sequence[str], known: Mapping[str, T], noun: str) -> list[T]:
    """The named entries, or all of them for no names. Letter case, a folder and a file suffix do not matter."""
    by_name = {name.casefold(): name for name in known}
    unknown = [name for name in names if Path(name).stem.casefold() not in by_name]
    if unknown:
        raise BadInput(f"There is no {noun} called {unknown[0]!r}. Choose from: {', '.join(known)}.")
    chosen = dict.fromkeys(by_name[Path(name).stem.casefold()] for name in names)
    return [known[name] for name in chosen or known]
