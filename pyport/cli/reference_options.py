"""The options that `check` and `record` share: how to run the reference."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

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
    from pyport.parity import Differently
    from pyport.parity.checking import parameters_of_reference
    from pyport.parity.values import as_port_takes
    from pyport.readers import BadInput
    from pyport.readers.matfile import load_variables

    values = {name: Differently(value, as_port_takes(value)) for name, value in load_variables(input_file).items()}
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
