"""Put two lists of statements side by side, each in its own order."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path

from pyport.report.alignment.matlab_statements import read_matlab
from pyport.report.alignment.python_statements import read_python
from pyport.report.alignment.statement import Statement, normal_line_ends, unparsed

Beside = tuple[Statement | None, Statement | None]
Key = Callable[[Statement], Hashable]
"""Statements with equal keys may stand together; one whose key is `None` waits for a later, looser key."""

_KEYS: list[Key] = [
    lambda statement: None if statement.exempt or statement.allocates else _names(statement),
    lambda statement: _names(statement) if statement.names else None,
    lambda statement: None if statement.exempt or statement.allocates else statement.kind,
    lambda statement: "heading" if statement.kind == "heading" else None,
    lambda statement: statement.kind,
]


def _names(statement: Statement) -> Hashable:
    return statement.kind, frozenset(statement.names)


def read_statements(file: Path, source: str) -> list[Statement]:
    """Every statement and comment of a file. A file with a syntax error is still listed, line by line."""
    source = normal_line_ends(source)
    try:
        return read_python(source) if file.suffix.lower() == ".py" else read_matlab(source)
    except (SyntaxError, ValueError, RecursionError):
        return unparsed(source)


def align(matlab: list[Statement], python: list[Statement], partners: Mapping[int, int] | None = None) -> list[Beside]:
    """`partners` maps positions in `matlab` to the positions in `python` that a check paired them with."""
    if any(all(statement.kind == "other" for statement in side) for side in (matlab, python)):
        return list(zip_longest(matlab, python))  # a file that could not be parsed gives nothing to go by
    known = {id(matlab[left]): right for left, right in (partners or {}).items()}
    known |= {id(python[right]): right for right in known.values()}
    return list(_refine(matlab, python, [lambda statement: known.get(id(statement)), *_KEYS]))


def _refine(matlab: list[Statement], python: list[Statement], keys: list[Key]) -> Iterator[Beside]:
    if not (matlab and python and keys):
        yield from zip_longest(matlab, ())
        yield from zip_longest((), python)
        return
    done_left = done_right = 0
    for left, right in _matches(matlab, python, keys[0]):
        yield from _refine(matlab[done_left:left], python[done_right:right], keys[1:])
        yield matlab[left], python[right]
        done_left, done_right = left + 1, right + 1
    yield from _refine(matlab[done_left:], python[done_right:], keys[1:])


def _matches(matlab: list[Statement], python: list[Statement], key: Key) -> Iterator[tuple[int, int]]:
    left, right = ([n for n, each in enumerate(side) if key(each) is not None] for side in (matlab, python))
    matcher = SequenceMatcher(None, [key(matlab[n]) for n in left], [key(python[n]) for n in right])
    for start_left, start_right, size in matcher.get_matching_blocks():
        yield from zip(left[start_left : start_left + size], right[start_right : start_right + size], strict=True)
