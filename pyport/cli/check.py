"""`pyport check`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pyport.cli.reading import command_line, refusing_bad_input, say
from pyport.cli.reference_options import Engine, EngineName, Folders, Input, Packages, Seed, Timeout, given_values

if TYPE_CHECKING:
    from pyport.parity import Result

_WATCHING = "Watching for changes. Ctrl-C stops."


def check(
    ref: Annotated[Path, typer.Argument(metavar="REF.m", help="A MATLAB script or function, or a recording of one.")],
    port: Annotated[
        str,
        typer.Argument(metavar="PORT[:FUNCTION]", help="Its port: a .py file, a notebook, or package.module:function."),
    ],
    *,
    input_file: Input = None,
    paths: Folders = None,
    packages: Packages = None,
    maps: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="A=a", help="The port calls MATLAB's A by the name a. May be repeated."),
    ] = None,
    ignore: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A variable, output, file or line (model.m:12) to leave out. May be repeated."
        ),
    ] = None,
    compare: Annotated[
        list[str] | None,
        typer.Option(metavar="PARTS", help="Compare only these, by commas: values, files, prints, plots."),
    ] = None,
    outputs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Ask the reference for only so many outputs.")
    ] = None,
    same: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=partition", help="Compare an output's groups, whatever their numbers."),
    ] = None,
    keep_2d: Annotated[
        list[str] | None,
        typer.Option("--keep-2d", metavar="NAME", help="Give the port this argument as a row or column, not 1-D."),
    ] = None,
    rtol: Annotated[float | None, typer.Option(metavar="X", help="Accept this relative error too.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Hold intermediates too, step by step.")] = False,
    python: Annotated[Path | None, typer.Option(metavar="EXE", help="Run the port in this interpreter.")] = None,
    engine: Engine = EngineName.OCTAVE,
    seed: Seed = 0,
    seeds: Annotated[int, typer.Option(metavar="N", min=1, help="Repeat with this many sets of random draws.")] = 1,
    timeout: Timeout = 600,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever a file is saved.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the side-by-side report here.")] = None,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the result as JSON.")] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the result as JUnit XML.")] = None,
    patch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the fixes that were proved as a diff.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show why each thing was paired, excused or blamed.")
    ] = False,
    brief: Annotated[
        bool, typer.Option("--brief", help="Only the verdict, lines, fixes and settings, in under 2 kB; --json too.")
    ] = False,
) -> None:
    """Check any Python port against its MATLAB original, and name the line where it goes wrong. Both files run with
    your own rights. Exit status: 0 match, 1 diverged, 2 could not run, 3 inconclusive."""
    if brief and explain:
        raise typer.BadParameter("it leaves no room for --explain. Give one of the two.", param_hint="--brief")
    _start_octave(ref, engine)
    from pyport import parity
    from pyport.audit.for_check import configured
    from pyport.parity import progress
    from pyport.parity.result import PARTS
    from pyport.report.brief import MOST_BYTES, as_brief_text
    from pyport.report.characters import printable
    from pyport.report.outputs import PAGE_NAME, about_patch, check_targets, write_outputs
    from pyport.report.terminal import print_result, so_far_line

    rename = dict(map(_pair_of_names, _split_at_commas(maps)))
    ways = dict(map(_way_to_compare, _split_at_commas(same)))

    def check_once() -> Result:
        args, inputs = given_values(ref, input_file)
        lists = {"paths": paths or [], "packages": _split_at_commas(packages), "ignore": _split_at_commas(ignore)}
        given = configured(ref, port, args, {**lists, "rename": rename, "same": ways, "outputs": outputs, "rtol": rtol})
        opening = [f"Settings: {given.file}"] if given.file else []
        say(opening)
        known: list[Result] = []

        def meanwhile(so_far: Result, sought: str) -> None:
            known.append(replace(so_far, summary=f"Interrupted in the search for {sought}. {so_far.summary}"))
            progress.announce(printable(so_far_line(so_far, sought)))

        try:
            result = progress.shown()(parity.check)(
                ref,
                port,
                *given.args,
                **given.options,
                inputs=inputs,
                compare=_split_at_commas(compare) if compare else PARTS,
                keep_2d=_split_at_commas(keep_2d),
                seed=seed,
                seeds=seeds,
                timeout=timeout,
                strict=strict,
                python=python,
                engine=engine.value,
                unreplayed=bool(html or (json and not brief)),
                pictures=bool(html),
                reuse=watch,
                meanwhile=meanwhile,
            )
        except KeyboardInterrupt:
            if known:
                report(known[-1], opening)
            raise
        report(result, opening)
        return result

    def report(result: Result, opening: list[str]) -> None:
        closing = [f"Report: {html / PAGE_NAME}"] if html else []
        if patch:
            closing.append(about_patch(result, patch))
        if brief:
            taken = sum(len(printable(line).encode()) + 1 for line in (*opening, *closing))
            say([as_brief_text(result, MOST_BYTES - taken)])
        else:
            print_result(result, explain=explain)
        write_outputs(result, json=json, junit=junit, html=html, patch=patch, command=command_line(), brief=brief)
        say(closing)

    with refusing_bad_input():
        check_targets(
            json=json, junit=junit, html=html, patch=patch, inputs=[path for path in (ref, input_file) if path]
        )
        result = check_once()
        if watch:
            reports = {path.resolve() for path in (json, junit, patch) if path}
            result = _watch(check_once, result, [path for path in (ref, input_file) if path], reports)
    raise typer.Exit(result.exit_status)


def _start_octave(ref: Path, engine: EngineName) -> None:
    """It takes as long as our own imports, so the two go side by side."""
    from pyport.parity.octave.session import warm_up

    if ref.suffix.lower() == ".m" and engine == EngineName.OCTAVE and ref.is_file():
        warm_up(ref.resolve().parent)


def _split_at_commas(values: list[str] | None) -> list[str]:
    return [part.strip() for value in values or () for part in value.split(",") if part.strip()]


def _pair_of_names(text: str) -> tuple[str, str]:
    matlab, _, python = (part.strip() for part in text.partition("="))
    if not matlab or not python:
        raise typer.BadParameter(f"write MATLAB's name, =, and the port's name, not {text!r}.", param_hint="--map")
    return matlab, python


def _way_to_compare(text: str) -> tuple[str, str]:
    name, _, way = (part.strip() for part in text.partition("="))
    if not name or way != "partition":
        raise typer.BadParameter(f"write the output's name and =partition, not {text!r}.", param_hint="--same")
    return name, way


def _watch(check_once: Callable[[], Result], result: Result, also: list[Path], reports: set[Path]) -> Result:
    """Until Ctrl-C. Folders are watched, not files, because editors save by replacing the file."""
    import watchfiles

    files = {path.resolve() for path in also}

    def folders_of(result: Result) -> set[Path]:
        files.update(path for side in (result.reference, result.port) for path in (side.file, *side.sources))
        return {path.parent for path in files if path.parent.is_dir()}

    def matters(_: object, path: str) -> bool:
        """Code, and the data files that it names."""
        texts = (text for side in (result.reference, result.port) for text in side.sources.values())
        is_data = Path(path).suffix and any(Path(path).name in text for text in texts) and Path(path) not in reports
        return Path(path) in files or Path(path).suffix in (".m", ".py") or bool(is_data)

    say([_WATCHING])
    watched: set[Path] = set()
    while (folders := folders_of(result)) != watched:
        watched = folders
        for _ in watchfiles.watch(*folders, watch_filter=matters, recursive=False, raise_interrupt=False):
            result = check_once()
            say([_WATCHING])
            if folders_of(result) != watched:
                break
    return result
