"""A vector from MATLAB reaches the port as a 1-D array. That is a guess, so it may not make a mistake.

    r = X * w - y;        r = X @ w.reshape(-1, 1) - y

This port is right if its callers give `y` as a column, and makes a square matrix of a 1-D array.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pyport.parity.errors import CannotRun
from pyport.parity.experiments.session import Run
from pyport.parity.reference import Reference
from pyport.parity.result import Doubt, Setting, worst_of
from pyport.parity.values import AsUsual, Differently
from pyport.parity.verdict.judgement import Judgement


def port_arguments(reference: Reference, keep_2d: Collection[str]) -> tuple[Any, ...]:
    """The arguments, with those that the user named as the rows or columns that the reference has."""
    if not keep_2d:
        return tuple(reference.setting.arguments)
    vectors = _vectors(reference)
    if unknown := [name for name in keep_2d if name not in vectors]:
        raise CannotRun(f"{reference.path.name} has no argument `{unknown[0]}` that reaches the port as a 1-D array.")
    arguments = list(reference.setting.arguments)
    for position in (vectors[name] for name in keep_2d):
        given = _for_both(arguments[position])
        shape = np.shape(given.matlab) if np.ndim(given.matlab) == 2 else (-1, 1)
        arguments[position] = Differently(given.matlab, given.python.reshape(shape))
    return tuple(arguments)


def vectors_to_try(reference: Reference, keep_2d: Collection[str]) -> Iterator[list[str]]:
    """Each vector whose form was guessed, and then all of them."""
    arguments = reference.setting.arguments
    guessed = [
        name
        for name, position in _vectors(reference).items()
        if isinstance(arguments[position], AsUsual) and name not in keep_2d
    ]
    yield from ([name] for name in guessed)
    if len(guessed) > 1:
        yield guessed


def in_doubt_of_vectors(judgement: Judgement, names: list[str]) -> Judgement:
    """For a port that shows no mistake once these arguments keep their two dimensions."""
    session = judgement.session
    flat = [name for name in _vectors(session.reference) if name not in session.options.keep_2d]
    reason = f"The port works with {_listed(names)} in two dimensions, as the reference has it, but not as a 1-D array."
    if flat:
        reason += f" It still got {_listed(flat)} in one dimension."
    reason += " It is right only if it is always called that way."
    doubts = [Doubt(name, None, "wants-two-dimensions", reason, setting=Setting("keep-2d", name)) for name in names]
    parts = {part: worst_of([verdict, "inconclusive"]) for part, verdict in judgement.parts.items()}
    return replace(judgement, doubts=[*doubts, *judgement.doubts], parts=parts)


def has_its_shapes(run: Run) -> bool:
    """Whether the port ran to its end, and each result has the reference's shape."""
    differences = (each.difference for each in run.failing_results)
    return not run.record.error and not any(each and each.fault == "shape" for each in differences)


def with_note_on_vectors(judgement: Judgement, names: list[str]) -> Judgement:
    """For a port that is wrong either way, but perhaps at another line than a 1-D array makes it seem."""
    note = (
        f"With {_listed(names)} in two dimensions, the port gives the right shapes, though not the right values. "
        f"If it is called that way, pass --keep-2d {','.join(names)}."
    )
    return replace(judgement, notes=[*judgement.notes, note])


def _listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _vectors(reference: Reference) -> dict[str, int]:
    """The position of each argument that the port gets as a 1-D array, by its name in the reference."""
    names = reference.trace.entry_call.arguments if reference.trace.entry else ()
    given = map(_for_both, reference.setting.arguments)
    return {
        name: position
        for position, (name, argument) in enumerate(zip(names, given, strict=False))
        if isinstance(argument.python, np.ndarray) and argument.python.shape == (np.size(argument.matlab),)
    }


def _for_both(argument: Any) -> Differently:
    return argument if isinstance(argument, Differently) else Differently(argument, argument)
