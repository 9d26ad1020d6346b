"""The options that `check` and `record` share: how to run the reference."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer


class EngineName(StrEnum):
    OCTAVE = "octave"
    MATLAB = "matlab"


Engine = Annotated[EngineName, typer.Option(help="What runs the reference. MATLAB itself is untried.")]
Input = Annotated[
    Path | None,
    typer.Option(
        "--input",
        metavar="FILE.mat",
        help="A function's arguments, by name; or values that replace a script's variables where they are first set.",
    ),
]
Folders = Annotated[
    list[Path] | None, typer.Option("--path", metavar="DIR", help="Another folder of your code. May be repeated.")
]
Packages = Annotated[
    list[str] | None, typer.Option("--pkg", metavar="NAME", help="An Octave package to load. May be repeated.")
]
Seed = Annotated[int, typer.Option(metavar="N", min=0, max=2**31, help="The seed of the reference's random draws.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", min=0.001, max=1e8, help="The limit for each side.")]


def given_values(ref: Path, input_file: Path | None) -> tuple[list[Any], dict[str, Any]]:
    """The arguments, or else the inputs, that a .mat file holds for this reference."""
    if input_file is None:
        return [], {}
    from pyport.parity.checking import parameters_of_reference
    from pyport.parity.octave.job import FromFile
    from pyport.parity.values import AsUsual, as_port_takes
    from pyport.readers import BadInput
    from pyport.readers.matfile import load_variables

    variables = load_variables(input_file)
    values = {
        name: FromFile(value, as_port_takes(value), input_file.resolve(), name)
        if _octave_reads(input_file)
        else AsUsual(value, as_port_takes(value))
        for name, value in variables.items()
    }
    parameters = parameters_of_reference(ref)
    if parameters is None:
        return [], values
    # Arguments that are left out can only be the last ones.
    wanted = parameters[: max((k for k, name in enumerate(parameters, 1) if name in values), default=len(parameters))]
    if missing := [name for name in wanted if name not in values]:
        raise BadInput(
            f"{input_file.name} has no `{missing[0]}`. It holds {', '.join(values) or 'nothing'}; "
            f"{ref.name} takes {', '.join(parameters)}."
        )
    return [values[name] for name in wanted], {}


def _octave_reads(file: Path) -> bool:
    """Octave misreads v7.3, and the strings and tables of a file whose header points to "subsystem data"."""
    with file.open("rb") as opened:
        header = opened.read(128)
    return not header.startswith(b"MATLAB") or not (header.startswith(b"MATLAB 7.3") or header[116:124].strip(b" \0"))
