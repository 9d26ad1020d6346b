"""The options, shared by every command that reads data, and the way those commands talk to the user."""

import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial, wraps
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from pyport.report.characters import printable


class Decimal(StrEnum):
    point = "point"
    comma = "comma"


class Along(StrEnum):
    rows = "rows"
    columns = "columns"


def _option(kind: Any, text: str, *names: str, metavar: str | None = None) -> Any:
    option = typer.Option(*names, help=text, metavar=metavar, show_default=False, rich_help_panel="Reading the data")
    return Annotated[kind | None, option]


_OPTIONS = {
    "label": _option(str, "The column (name, or position from 1) or variable of classes.", metavar="COLUMN"),
    "ignore": _option(list[str], "Leave a column out. May be repeated.", metavar="COLUMN"),
    "keep": _option(list[str], "Take a column that seems to number the rows. May be repeated.", metavar="COLUMN"),
    "header": _option(bool, "Whether the first row of the table names its columns.", "--header/--no-header"),
    "decimal": _option(Decimal, "The decimal mark."),
    "encoding": _option(str, "The encoding of a text table, or of an old zip's file names.", metavar="NAME"),
    "sheet": _option(str, "The sheet of a workbook.", metavar="NAME"),
    "variable": _option(str, "The variable of a .mat file that holds the samples.", metavar="NAME"),
    "samples_in": _option(Along, "How the samples lie in that variable."),
    "resize": _option(str, "Bring every image to this size as it is read.", metavar="WIDTHxHEIGHT"),
    "image_shape": _option(str, "Each sample is a flattened image of this size.", metavar="WIDTHxHEIGHT"),
    "pixel_order": _option(Along, "How its pixels run: usually by columns in a .mat file, by rows in a table."),
}


def with_read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Put these options in place of a command's `reading` parameter, which receives `ReadOptions`' arguments."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        reading = {name: value for name in _OPTIONS if (value := given.pop(name, None)) is not None}
        converters: dict[str, Callable[[Any], Any]] = {
            "ignore": tuple,
            "keep": tuple,
            "decimal": {Decimal.point: ".", Decimal.comma: ","}.get,
            "resize": partial(_image_shape, "--resize"),
            "image_shape": partial(_image_shape, "--image-shape"),
            "pixel_order": str,
        }
        converted = {name: converters[name](value) for name, value in reading.items() if name in converters}
        command(**given, reading=reading | converted)

    own = [parameter for parameter in signature(command).parameters.values() if parameter.name != "reading"]
    added = [Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind) for name, kind in _OPTIONS.items()]
    with_options.__signature__ = signature(command).replace(parameters=own + added)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
    return with_options


def _image_shape(option: str, size: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([1-9]\d{0,3}) *[xX*,] *([1-9]\d{0,3})", size.strip()):
        return int(match[2]), int(match[1])
    raise typer.BadParameter("give a width and a height below 10000, such as 92x112.", param_hint=option)


def command_line() -> str:
    """The command that repeats this run, for a report to show."""
    return shlex.join(["pyport", *sys.argv[1:]])


def say(lines: Iterable[str], aside: bool = False) -> None:
    """Print lines that may quote the user's files. An aside goes to standard error."""
    for line in lines:
        typer.echo(printable(line), err=aside)


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """End the command with the message alone, and status 2."""
    from pyport.parity import CannotRun
    from pyport.readers import BadInput
    from pyport.report.outputs import OutputError

    try:
        yield
    except (BadInput, CannotRun, OutputError) as error:
        say([f"Error: {error}"], aside=True)
        raise typer.Exit(2) from error
