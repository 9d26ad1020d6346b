"""A fault of pyport's own must not pass for a verdict: Python would exit with 1, which means "diverged"."""

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

import typer

from pyport.report.characters import printable

SHOW_TRACEBACK = "PYPORT_TRACEBACK"


def exiting_2_on_a_fault(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def guarded(**options: Any) -> None:
        try:
            command(**options)
        except (typer.Exit, typer.BadParameter):
            raise
        except SystemExit as leaving:
            if leaving.code != 1:
                raise
            # Rich leaves in this way when the reader of its output has gone.
            _tell(leaving.__context__ or leaving)
            raise typer.Exit(2) from leaving
        except Exception as error:
            _tell(error)
            raise typer.Exit(2) from error

    return guarded


def _tell(error: BaseException) -> None:
    with suppress(OSError):  # Standard error may be closed too.
        if os.environ.get(SHOW_TRACEBACK):
            traceback.print_exception(error)
        typer.echo(printable(f"Error: {_in_words(error)}"), err=True)
    _drop_unwritable_output()


def _in_words(error: BaseException) -> str:
    if isinstance(error, BrokenPipeError):
        return "The output was closed before pyport had finished."
    if isinstance(error, MemoryError):
        return "pyport ran out of memory."
    cause = ": ".join(filter(None, [type(error).__name__, " ".join(str(error).split()).rstrip(".")]))
    return f"pyport itself failed, with {cause}. To see where, set {SHOW_TRACEBACK}=1 and run it again."


def _drop_unwritable_output() -> None:
    """Python would try once more as it exits, complain, and change the exit status."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
