"""Calls a function of the reference in plain Octave, and its port in plain Python. The two share only random draws."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from scipy.io import loadmat, savemat

from benchmarks.timing import Timed
from pyport.parity import Differently
from pyport.parity.octave.session import as_octave_text
from pyport.reference import reference_folder
from pyport.suite.pair import Pair
from pyport.suite.plain_octave import run_octave

FOLDERS = (reference_folder() / "functions", reference_folder() / "toolbox", Path(__file__).parent)


class OctaveDraws:
    """The numbers that Octave's rand gives after rand('twister', 0), filled in column by column as it does."""

    def __init__(self) -> None:
        self._stream = np.random.RandomState([0])

    def random(self, shape: tuple[int, int]) -> np.ndarray:
        return self._stream.random(shape[::-1]).T


def call_in_octave(calls: Sequence[tuple[str, Sequence[Any]]], least_seconds: float = 0) -> list[Timed]:
    """For each function name and its arguments, Octave's best time and the list of outputs."""
    with TemporaryDirectory() as scratch:
        request = [{"name": name, "args": list(args)} for name, args in calls]
        savemat(Path(scratch, "request.mat"), {"calls": _for_octave(request)}, oned_as="column")
        paths = ", ".join(map(as_octave_text, FOLDERS))
        run = run_octave(f"addpath({paths}); time_calls('request.mat', 'reply.mat', {least_seconds})", Path(scratch))
        if run.returncode:
            raise RuntimeError(run.stderr)
        reply = loadmat(Path(scratch, "reply.mat"), simplify_cells=True)
    return [Timed(reply[f"seconds{i}"], list(reply[f"outputs{i}"].values())) for i in range(1, len(calls) + 1)]


def port_call(pair: Pair) -> Callable[[], Any]:
    function = getattr(import_module(f"pyport.{pair.port.parent.name}.{pair.port.stem}"), pair.port.stem)
    call = partial(function, *(arg.python if isinstance(arg, Differently) else arg for arg in pair.args))
    return (lambda: call(rng=OctaveDraws())) if "rng" in inspect.signature(function).parameters else call


def same_outputs(octave: list[Any], port: Any) -> bool:
    return _same(dict(enumerate(octave)), dict(enumerate(port if isinstance(port, tuple) else [port])))


def _same(octave: Any, port: Any) -> bool:
    if isinstance(octave, dict):
        return octave.keys() == port.keys() and all(_same(octave[field], port[field]) for field in octave)
    if isinstance(octave, str):
        return octave == port
    expected, actual = np.squeeze(octave).astype(float), np.squeeze(port).astype(float)
    if expected.size == 0:
        return actual.size == 0
    return expected.shape == actual.shape and bool(np.abs(actual - expected).max() <= 1e-9 * np.abs(expected).max())


def _for_octave(value: Any) -> Any:
    if isinstance(value, Differently):
        return _for_octave(value.matlab)
    if isinstance(value, dict):
        return {field: _for_octave(each) for field, each in value.items()}
    if isinstance(value, list):
        return np.fromiter(map(_for_octave, value), object)
    return value if isinstance(value, str | bool) else np.asarray(value, float)
