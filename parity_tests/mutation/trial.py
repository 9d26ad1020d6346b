"""Puts mutants of the shipped ports to the harness."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from parity_tests.mutation.mutants import Mutant, mutants_of
from parity_tests.mutation.oracle import Outcome, outcome, results_of
from parity_tests.parity.pairs import within_tolerance
from pyport.parity.result import Result
from pyport.suite.pair import Pair

LOCATED_SHARE = 0.95


@dataclass(frozen=True)
class Trial:
    pair: str
    port: Path
    mutant: Mutant
    outcome: Outcome
    verdict: str
    located: bool
    said: str
    blamed_within_tolerance: list[str]

    @property
    def caught(self) -> bool:
        return self.verdict in ("diverged", "error")

    def __str__(self) -> str:
        return f"{self.port.name}:{self.mutant.lines.start}  {self.mutant.before}  ->  {self.mutant.after}"


def every_mutant(pairs: Iterable[Pair]) -> list[tuple[list[Pair], Mutant]]:
    """Each mutant with the pairs that run its file, of which there are several where a function has several routes."""
    by_port: dict[Path, list[Pair]] = {}
    for pair in pairs:
        by_port.setdefault(pair.port, []).append(pair)
    return [(runs, mutant) for port, runs in by_port.items() for mutant in mutants_of(port.read_text(encoding="utf-8"))]


def lot(entry: tuple[list[Pair], Mutant]) -> bytes:
    """A random order in which editing one statement does not redraw the other statements' mutants."""
    pairs, mutant = entry
    mutated = [mutant.source.splitlines()[line - 1] for line in mutant.lines]
    return sha256(f"{pairs[0].port.name} {mutated}".encode()).digest()


def in_file_order(entries: list[tuple[list[Pair], Mutant]]) -> list[tuple[list[Pair], Mutant]]:
    """One pair's mutants together, so that its reference is run once."""
    return sorted(entries, key=lambda entry: (entry[0][0].port, entry[1].lines.start))


def try_mutant(pairs: Sequence[Pair], mutant: Mutant) -> Trial:
    """On the pairs in which it changes something, until one catches it, since `pyport parity` runs them all."""
    line, trial = mutant.lines.start, None
    for pair in pairs:
        effect = outcome(pair, mutant.source, line, results_of(pair, pair.port.read_text(encoding="utf-8"), line))
        if effect != "changes nothing" and (trial := _checked(pair, mutant, effect)).caught:
            break
    return trial or _checked(pairs[-1], mutant, "changes nothing")


def _checked(pair: Pair, mutant: Mutant, effect: Outcome) -> Trial:
    # The options of `pyport parity`, but that the unchanged reference runs once for all of its mutants.
    result = pair.check(edits={pair.port: mutant.source}, timeout=60, reuse=True)
    return Trial(
        pair.name, pair.port, mutant, effect, result.verdict, *_blame(result, pair, mutant), within_tolerance(result)
    )


def _blame(result: Result, pair: Pair, mutant: Mutant) -> tuple[bool, str]:
    """Whether the first divergence, or the condition that it blames, is the mutated statement; and what was said."""
    place = result.divergences[0].python if result.divergences else result.failure and result.failure.location
    if not place:
        return False, result.summary
    named = filter(None, [place, result.divergences and result.divergences[0].decided_at])
    located = any(each.file == pair.port and each.line in mutant.lines for each in named)
    return located, f"names {place.file.name}:{place.line}"
