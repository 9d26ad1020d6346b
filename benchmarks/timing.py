"""Timing contestants in turn, and laying the results out."""

import time
import tracemalloc
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

Contestants = Mapping[str, Callable[[], Any]]

RACE_COLUMNS = ("Work", "Through", "Time", "Peak memory", "Peer", "Its time", "Ratio", "Goal")


class Timed(NamedTuple):
    """A contestant that runs in another process returns this, to be judged by that process's clock."""

    seconds: float
    value: Any


def timed(call: Callable[[], Any]) -> Timed:
    start = time.perf_counter()
    value = call()
    return value if isinstance(value, Timed) else Timed(time.perf_counter() - start, value)


def alternate(contestants: Contestants, rounds: int = 3, seconds: float = 1.0) -> dict[str, Timed]:
    """Each one's best run, taking turns for at least `rounds` rounds and `seconds` in all."""
    best: dict[str, Timed] = {}
    deadline = time.perf_counter() + seconds
    while rounds > 0 or time.perf_counter() < deadline:
        rounds -= 1
        for name, call in contestants.items():
            run = timed(call)
            if name not in best or run.seconds < best[name].seconds:
                best[name] = run
    return best


def peak_bytes(call: Callable[[], Any]) -> int:
    """The most that Python and NumPy hold at once for `call`, beyond its input. LAPACK's workspace is not seen."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def race(
    work: str,
    ours: Contestants,
    peers: Contestants,
    agree: Callable[[Any, Any], bool],
    goal: float | None = None,
    *,
    rounds: int = 3,
    memory: bool = True,
) -> list[Sequence[str]]:
    """A row for each of our interfaces, against the fastest peer whose result agrees with it."""
    runs = alternate({**ours, **peers}, rounds)
    rows = []
    for interface, call in ours.items():
        agreeing = [name for name in peers if agree(runs[interface].value, runs[name].value)]
        if not agreeing:
            raise SystemExit(f"{work}: the {interface} agrees with no peer, so its speed means nothing.")
        peer = min(agreeing, key=lambda name: runs[name].seconds)
        ratio = runs[peer].seconds / runs[interface].seconds
        verdict = "" if goal is None else f"{goal:.2g}x{'' if ratio >= goal else ', **missed**'}"
        peak = size(peak_bytes(call)) if memory else ""
        times = duration(runs[interface].seconds), duration(runs[peer].seconds)
        rows.append((work, interface, times[0], peak, peer, times[1], times_as_fast(ratio), verdict))
    return rows


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.{0 if seconds * scale >= 10 else 1}f} {unit}"


def size(count: float) -> str:
    return f"{count / 1e6:.0f} MB" if count >= 1e6 else f"{count / 1e3:.0f} kB"


def times_as_fast(ratio: float) -> str:
    return f"{ratio:.{0 if ratio >= 10 else 1 if ratio >= 1.5 else 2}f}x"


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (columns, ["---"] * len(columns), *rows))
