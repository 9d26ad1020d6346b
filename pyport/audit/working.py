"""Pieces of work, run by joblib wherever it is configured to, unless the last audit's answer still holds."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from pyport.audit.storing import Store
from pyport.parity.isolation.dependencies import Dependencies, gathering
from pyport.parity.isolation.named_files import RealFileChanged, never_unsaid

Progress = Callable[[str, int, int], None]
"""Called with the stage, and how many of its pieces are done and in all."""

_ONE_AT_A_TIME = threading.Lock()
"""A process has one Octave, and a Dask worker may have several threads."""


@dataclass(frozen=True)
class Work:
    """`key` changes whenever the answer may. `on_fault` gives the answer where pyport itself fails.

    `lines` changes whenever a line may have moved, which outdates an answer that has findings. `failing` changes
    with the inputs that have failed before, which outdates an answer that has no finding of its own.
    """

    name: str
    key: str
    run: Callable[[], Any]
    on_fault: Callable[[str], Any]
    lines: str = ""
    failing: str = ""


def answers(kind: str, works: Sequence[Work], store: Store) -> Iterator[tuple[Work, Any, bool]]:
    """In any order, each with whether it was stored."""
    due = []
    for work in works:
        lines, failing, stored = store.get(kind, work.name, work.key) or ("", "", None)
        if stored is not None and _still_holds(stored, lines == work.lines, failing == work.failing):
            yield work, stored, True
        else:
            due.append(work)
    if not due:
        return
    from joblib import Parallel, delayed

    parallel = Parallel(return_as="generator_unordered", batch_size=1, max_nbytes=None)
    runs = (delayed(_run)(number, work.run, is_kept=bool(store.folder)) for number, work in enumerate(due))
    for number, answer, opened, fault in parallel(runs):
        work = due[number]
        if not fault:
            store.put(kind, work.name, work.key, (work.lines, work.failing, answer), opened)
        yield work, work.on_fault(fault) if fault else answer, False


def _still_holds(answer: Any, has_same_lines: bool, has_same_failing: bool) -> bool:
    findings = getattr(answer, "findings", [])
    fails_already = any(not each.accepted for each in findings)
    return (has_same_lines or not findings) and (has_same_failing or fails_already)


def _run(number: int, run: Callable[[], Any], *, is_kept: bool) -> tuple[int, Any, Dependencies, str]:
    with _ONE_AT_A_TIME, gathering() if is_kept else nullcontext(Dependencies()) as opened:
        try:
            with never_unsaid():
                return number, run(), opened, ""
        except RealFileChanged:
            raise  # The other functions may write there too, so the audit ends.
        except Exception as error:  # whatever it is, it must cost only this function's row
            return number, None, opened, f"pyport itself failed here, with {type(error).__name__}: {error}"
