"""`pyport octave`."""

import os
import signal
import subprocess
import sys
from typing import Annotated

import typer

PASSES_ALL_ON = {"ignore_unknown_options": True, "allow_interspersed_args": False}


def octave(
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[ARGUMENTS]", help="Octave's own, such as --persist script.m.")
    ] = None,
) -> None:
    """Start the Octave that checks use, with no harness: to run a script by itself, or for its prompt."""
    from pyport.parity.octave.locate import environment_for, find_octave

    program = find_octave()
    if program is None:
        typer.echo("Octave was not found. Run `pyport doctor` to see how to install it.", err=True)
        raise typer.Exit(2)
    # With a history, Octave 7 prints an error as it exits unless the history's folder exists.
    command = [str(program), "--no-history", *(arguments or ())]
    environment = os.environ | environment_for(program)
    if sys.platform == "win32":  # There exec would hand the console back to the shell at once.
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for Octave's prompt.
        raise typer.Exit(subprocess.run(command, env=environment).returncode)
    os.execve(program, command, environment)
