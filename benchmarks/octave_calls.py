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
    """To nine digits. An LDA's mean may be mere rounding, so it is held to the spread of the classes."""
    expected, actual = _arrays(octave), _arrays(port if isinstance(port, tuple) else [port])
    if {name: x.shape for name, x in expected.items()} != {name: x.shape for name, x in actual.items()}:
        return False
    sizes = {name: np.abs(x).max() for name, x in expected.items()}
    for i, field in expected:
        if field == "centres":
            sizes[i, "mu"] = max(sizes[i, "mu"], 1 / sizes[i, "W"])
    return all(np.abs(actual[name] - x).max() <= 1e-9 * sizes[name] for name, x in expected.items())


def _arrays(outputs: Sequence[Any]) -> dict[tuple[int, str], np.ndarray]:
    structs = [_with_idle_axes_joined(output) if isinstance(output, dict) else {"": output} for output in outputs]
    fields = {(i, field): np.squeeze(value) for i, struct in enumerate(structs) for field, value in struct.items()}
    return {name: x.astype(float) for name, x in fields.items() if x.size and x.dtype.kind != "U"}


def _with_idle_axes_joined(model: dict[str, Any]) -> dict[str, Any]:
    """Of several axes with no variance, only the space that they span is determined: give its projector."""
    if "lam" not in model or "W" not in model:
        return model
    lam = np.ravel(model["lam"])
    is_idle = lam < 1e-24 * lam.max()
    if is_idle.sum() < 2:
        return model
    idle = model["W"][:, is_idle]
    return model | {"W": model["W"][:, ~is_idle], "idle space": idle @ idle.T}


def _for_octave(value: Any) -> Any:
    if isinstance(value, Differently):
        return _for_octave(value.matlab)
    if isinstance(value, dict):
        return {field: _for_octave(each) for field, each in value.items()}
    if isinstance(value, list):
        return np.fromiter(map(_for_octave, value), object)
    return value if isinstance(value, str | bool) else np.asarray(value, float)
