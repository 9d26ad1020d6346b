"""Pickles that open under another version of Python or NumPy."""

from __future__ import annotations

import pickle
import sys
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

_PROTOCOL = 4
"""Under protocol 5, NumPy 2 pickles an array as a call that NumPy 1 does not accept."""


def dump(value: Any, file: Path, *, with_code: bool) -> None:
    """`with_code` lets lambdas and local classes cross, which works only between two copies of one Python."""
    with open(file, "wb") as stream:
        (_code_pickler() if with_code else pickle.Pickler)(stream, _PROTOCOL).dump(value)


def load(file: Path) -> Any:
    with open(file, "rb") as stream:
        return _Unpickler(stream).load()


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.startswith(("numpy.core", "numpy._core")):
            import numpy

            core = "core" if numpy.__version__.startswith("1.") else "_core"
            module = ".".join(["numpy", core, *module.split(".")[2:]])
        return super().find_class({"numpy.rec": "numpy", "pathlib._local": "pathlib"}.get(module, module), name)


@cache
def _code_pickler() -> type[pickle.Pickler]:
    import cloudpickle

    class Pickler(cloudpickle.Pickler):
        def reducer_override(self, thing: Any) -> Any:
            module = sys.modules.get(thing.__module__) if isinstance(thing, (type, FunctionType)) else None
            if module is None or not _is_a_test(module.__name__):
                return super().reducer_override(thing)
            cloudpickle.register_pickle_by_value(module)
            try:
                return super().reducer_override(thing)
            finally:
                cloudpickle.unregister_pickle_by_value(module)

    return Pickler


def _is_a_test(module: str) -> bool:
    """pytest loads such modules from where the child may not find them, and they are slow to import."""
    name = module.rpartition(".")[2]
    return name.startswith("test_") or name.endswith("_test") or name == "conftest"
