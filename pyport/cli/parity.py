"""`pyport parity`."""

from __future__ import annotations

from operator import methodcaller
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pyport.cli.reading import command_line, refusing_bad_input, say, with_read_options

if TYPE_CHECKING:
    from pyport.parity.result import Result
    from pyport.suite.pair import Pair


@with_read_options
def parity(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Pairs to check, such as pca_steps. Default: all.")
    ] = None,
    *,
    html: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the side-by-side report here.")] = None,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results as JSON.")] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results as JUnit XML.")] = None,
    faces: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Run the face scripts on this folder or zip of images.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Run the pairs on your own table, .mat file or images.")
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", min=0.001, help="The limit for each pair.")] = 600,
    reading: dict[str, Any],
) -> None:
    """Check the shipped ports against the MATLAB reference. Exit status: 0 match, 1 diverged, 2 could not run, 3
    inconclusive."""
    from pyport.parity.result import EXIT_STATUS
    from pyport.report.outputs import check_targets, write_outputs
    from pyport.report.terminal import print_tally
    from pyport.report.wording import worst_verdict

    with refusing_bad_input(), TemporaryDirectory(prefix="pyport-faces-") as scratch:
        check_targets(json=json, junit=junit, html=html, inputs=[path for path in (faces, data) if path])
        pairs, notes = _pairs(names or [], faces, data, reading, Path(scratch))
        say(notes)
        results = _check(pairs, timeout, in_full=bool(names), unreplayed=bool(html or json), pictures=bool(html))
        print_tally(results)
        if not (names or html):
            say(["For a pair's allowances, run `pyport parity NAME`. --html DIR shows every step."])
        command = command_line()
        if page := write_outputs(results, json=json, junit=junit, html=html, command=command):
            say([f"Report: {page}"])
    raise typer.Exit(EXIT_STATUS[worst_verdict(list(results.values()))])


def _pairs(
    names: list[str], faces: Path | None, data: Path | None, reading: dict[str, Any], scratch: Path
) -> tuple[list[Pair], list[str]]:
    from pyport.readers import BadInput, ReadOptions
    from pyport.suite.pairs import select
    from pyport.suite.selection import choose

    if faces and data:
        raise BadInput("Give either --faces or --data.")
    if faces:
        from pyport.suite.own_faces import on_faces

        return on_faces(select(names), faces, ReadOptions(**reading), scratch)
    if data:
        from pyport.suite.own_data import pairs_on

        pairs, notes = pairs_on(data, ReadOptions(**reading), scratch)
        return choose(names, {pair.name: pair for pair in pairs}, "pair for this data"), notes
    if reading:
        raise BadInput(
            f"--{next(iter(reading)).replace('_', '-')} says how to read --data or --faces. Give one of them."
        )
    return select(names), []


def _check(pairs: list[Pair], timeout: float, in_full: bool, **options: bool) -> dict[str, Result]:
    """Print each result as it comes. Unless `in_full`, the functions that match share one line."""
    from rich.console import Console

    from pyport.parity.octave.locate import find_octave
    from pyport.report.terminal import print_matches, print_result, print_stages
    from pyport.suite.every_core import on_every_core

    if not find_octave():
        pairs = pairs[:1]  # every pair would give the same error
    checks = on_every_core(methodcaller("check", timeout=timeout, **options), pairs)
    results, functions = {}, []
    for pair in pairs:
        with Console(stderr=True).status(f"Checking {pair.name}"):
            result = results[pair.name] = next(checks)
        if in_full or result.verdict != "match":
            print_result(result, name=pair.name)
        elif pair.is_function:
            functions.append(result)
        else:
            print_stages(result, pair.name)
    if functions:
        print_matches(functions, "function pair")
    return results
