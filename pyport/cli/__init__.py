"""The `pyport` command. Each module here imports the slow libraries inside its function, so `--help` is quick."""

import gc
import signal
import sys
from io import TextIOWrapper

import typer

from pyport.cli.audit import audit
from pyport.cli.bugs import bugs
from pyport.cli.check import check
from pyport.cli.doctor import doctor
from pyport.cli.evaluate import evaluate
from pyport.cli.faults import exiting_2_on_a_fault
from pyport.cli.octave import PASSES_ALL_ON, octave
from pyport.cli.parity import parity
from pyport.cli.predict import predict
from pyport.cli.record import record
from pyport.cli.show import show
from pyport.cli.train import train

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def pyport() -> None:
    """Check a Python port against its MATLAB original, step by step."""


for command in (parity, check, audit, record, bugs, show, evaluate, train, predict, doctor):
    app.command()(exiting_2_on_a_fault(command))
app.command(context_settings=PASSES_ALL_ON)(exiting_2_on_a_fault(octave))


def _terminate(number: int, _: object) -> None:
    """Leave as Ctrl-C does, so that Octave and the scratch files go too."""
    from pyport.parity.errors import Terminated

    raise Terminated(128 + number)


def main() -> None:
    gc.set_threshold(10_000)  # Imports make many objects, and no garbage.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # users' text may not fit the terminal's encoding
    for name in ("SIGTERM", "SIGBREAK"):  # Windows sends the second when its console is closed.
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _terminate)
    app()
