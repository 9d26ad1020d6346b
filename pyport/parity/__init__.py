"""Check a Python port against a MATLAB reference, step by step."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pyport.parity.errors import CannotRun
from pyport.parity.result import Result

if TYPE_CHECKING:
    from pyport.parity.checking import check, run_port, run_reference
    from pyport.parity.recording import record
    from pyport.parity.values import Differently

__all__ = ["CannotRun", "Differently", "Result", "check", "record", "run_port", "run_reference"]

_HOMES = {"Differently": "values", "record": "recording"} | dict.fromkeys(
    ("check", "run_port", "run_reference"), "checking"
)


def __getattr__(name: str) -> Any:
    """Import on first use: reading a Result, or finding Octave, should not load NumPy."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
