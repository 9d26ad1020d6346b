"""`pyport bugs`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from pyport.cli.reading import command_line, refusing_bad_input, say


def bugs(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Defects to report, such as sw. Default: all.")
    ] = None,
    html: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the report, with plots, here.")] = None,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the findings as JSON.")] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Print only one line for each defect that passes.")] = False,
) -> None:
    """Put each published bug back, show that it is caught, and measure what it does."""
    from rich.console import Console
    from rich.progress import Progress

    from pyport.report.bugs.json_report import as_json
    from pyport.report.bugs.terminal import print_findings
    from pyport.report.outputs import PAGE_NAME, check_targets, write_texts
    from pyport.suite.bugs.findings import measure
    from pyport.suite.defects import load_defects
    from pyport.suite.selection import choose

    with refusing_bad_input(), TemporaryDirectory(prefix="pyport-bugs-") as scratch:
        defects = choose(ids or [], load_defects(), "defect")
        check_targets(json=json, html=html)
        aside = Console(stderr=True)
        with Progress(console=aside, transient=True, disable=not aside.is_terminal) as progress:
            task = progress.add_task("Putting the defects back", total=len(defects))
            findings = measure(defects, Path(scratch), lambda done: progress.update(task, completed=done))
        print_findings(findings, brief=brief)
        texts = {json: as_json(findings)} if json else {}
        if html:
            from pyport.report.bugs.page import as_html

            texts[html / PAGE_NAME] = as_html(findings, command_line())
        write_texts(texts)
    say([f"Report: {html / PAGE_NAME}"] if html else [])
    raise typer.Exit(1 if findings.failed else 0)
