"""The audit of our own functions: its time, and how many of the mutants that pass on the sample arguments it finds."""

import ast
import copy
import shutil
import signal
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import pyport.functions
from benchmarks.commands import PYPORT, output_of
from benchmarks.timing import table
from parity_tests.mutation.mutants import mutants_of
from pyport.audit import audit
from pyport.parity.places import leaves
from pyport.reference import reference_folder
from pyport.suite.function_pairs import function_pairs

TITLE = "The audit"
REFERENCE, PORT = reference_folder() / "functions", Path(pyport.functions.__file__).parent
BOUNDARIES = {ast.Lt: ("<", "<="), ast.LtE: ("<=", "<"), ast.Gt: (">", ">="), ast.GtE: (">=", ">")}
SECONDS = 3
"""For a plain run of a mutant, which may never end."""
DISTINCT = Path(__file__).with_name("distinct_mutants.txt")


def run() -> str:
    with TemporaryDirectory() as scratch:
        rows = [(name, _seconds(Path(scratch))) for name in ("first audit", "unchanged second audit")]
        survivors = list(_survivors())
        tried = [each for each in survivors if each[1] in DISTINCT.read_text().splitlines()]
        missed = [label for name, label, source in tried if not _is_found(name, source, Path(scratch))]
    rows += [
        ("mutants that pass on the sample arguments", str(len(survivors))),
        ("of those, not equivalent", str(len(tried))),
        ("of those, found by the audit", f"{len(tried) - len(missed)} ({1 - len(missed) / len(tried):.0%})"),
    ]
    return "\n".join([table(("Our own functions", ""), rows), "", *(f"- missed: `{label}`" for label in missed)])


def _seconds(scratch: Path) -> str:
    start = time.perf_counter()
    output_of(PYPORT, "audit", REFERENCE, PORT, "--cache", scratch / "timed")
    return f"{time.perf_counter() - start:.1f} s"


def _mutants(source: str) -> Iterator[tuple[str, str]]:
    """Those of the mutation run, and each comparison with its boundary on the other side."""
    yield from ((f"{each.lines.start}: {each.before} -> {each.after}", each.source) for each in mutants_of(source))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare) and type(node.ops[0]) in BOUNDARIES:
            lines, (sign, other) = source.splitlines(keepends=True), BOUNDARIES[type(node.ops[0])]
            line, start = lines[node.lineno - 1], node.left.end_col_offset
            lines[node.lineno - 1] = line[:start] + line[start:].replace(sign, other, 1)
            yield f"{node.lineno}: {ast.unparse(node)} -> {other}", "".join(lines)


def _survivors() -> Iterator[tuple[str, str, str]]:
    """By plain runs of the port against its mutant, with no part of the harness."""
    samples: dict[Path, list] = {}
    for pair in (each for each in function_pairs() if each.port.parent == PORT):
        samples.setdefault(pair.port, []).append([getattr(each, "python", each) for each in pair.args])
    for port, calls in sorted(samples.items()):
        source, labels = port.read_text(), []
        expected = [_results(port.stem, source, call) for call in calls]
        for label, mutant in _mutants(source):
            labels.append(label)
            if all(_agree(_results(port.stem, mutant, call), each) for call, each in zip(calls, expected, strict=True)):
                yield port.stem, f"{port.name}:{label}" + "'" * (labels.count(label) - 1), mutant


def _results(name: str, source: str, arguments: list) -> list | None:
    namespace: dict = {}
    np.random.seed(0)
    signal.signal(signal.SIGALRM, _give_up)
    try:
        with warnings.catch_warnings(action="ignore"):
            signal.alarm(SECONDS)
            exec(source, namespace)
            return [np.asarray(leaf) for _, leaf in leaves(namespace[name](*copy.deepcopy(arguments)))]
    except Exception:
        return None
    finally:
        signal.alarm(0)


def _give_up(*_: object) -> None:
    raise TimeoutError


def _agree(found: list | None, expected: list) -> bool:
    def close(one: np.ndarray, other: np.ndarray) -> bool:
        if np.squeeze(one).shape != np.squeeze(other).shape or other.dtype.kind != "f":
            return np.array_equal(one, other)
        return np.allclose(np.squeeze(one), np.squeeze(other), rtol=0, atol=1e-12 * np.abs(other).max(initial=0))

    return found is not None and len(found) == len(expected) and all(map(close, found, expected))


def _is_found(name: str, source: str, scratch: Path) -> bool:
    """An input that failed for one mutant is not kept for the next."""
    shutil.rmtree(scratch / "port", ignore_errors=True)
    for kept in scratch.glob("cache/*/failing"):
        shutil.rmtree(kept)
    (scratch / "port").mkdir()
    (scratch / "port" / f"{name}.py").write_text(source)
    return bool(audit(REFERENCE, scratch / "port", only=[name], cache=scratch / "cache")[name].findings)
