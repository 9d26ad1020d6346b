"""The files that --json, --junit and --html ask for. Each writer's libraries load only when it is used."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

from pyport.files import replacing
from pyport.parity.result import Result

PAGE_NAME = "index.html"
PAGE_MARK = b'<meta name="generator" content="pyport">'
SOURCE_SUFFIXES = {".m", ".py", ".mat"}


class OutputError(Exception):
    """A report cannot be written where it was asked for. The message is for the user."""


def check_targets(
    *, json: Path | None = None, junit: Path | None = None, html: Path | None = None, inputs: Iterable[Path] = ()
) -> None:
    """Refuse, before a long run and without creating anything, what `write_outputs` would refuse after it."""
    page = html / PAGE_NAME if html else None
    targets = [target for target in (json, junit, page) if target]
    inputs = [path for path in inputs if os.path.exists(path)]
    try:
        for target in targets:
            _check_target(target, inputs)
            if sum(other.resolve().is_relative_to(target.resolve()) for other in targets) > 1:
                raise OutputError(f"Two reports would be written to {target}. Give each its own name.")
        if page and page.exists() and PAGE_MARK not in page.read_bytes():
            raise OutputError(f"{page} was not written by pyport and would be lost. Give --html another folder.")
    except OSError as error:
        raise OutputError(f"Cannot write {target}: {error.strerror}.") from error


def write_outputs(
    results: Result | Mapping[str, Result],
    *,
    json: Path | None = None,
    junit: Path | None = None,
    html: Path | None = None,
    command: str = "",
) -> Path | None:
    """Write the reports on one check, or on several by name. Returns the path of the page, if there is one."""
    named = {results.reference.file.stem: results} if isinstance(results, Result) else results
    sides = [side for result in named.values() for side in (result.reference, result.port)]
    check_targets(json=json, junit=junit, html=html, inputs=[p for side in sides for p in (side.file, *side.sources)])
    texts = {}
    if json:
        from pyport.report.json_report import as_json

        texts[json] = as_json(results)
    if junit:
        from pyport.report.junit import as_junit

        texts[junit] = as_junit(named)
    if html:
        from pyport.report.side_by_side.page import as_html

        texts[html / PAGE_NAME] = as_html(named, command)
    write_texts(texts)
    return html / PAGE_NAME if html else None


def write_texts(texts: Mapping[Path, str]) -> None:
    """No file takes its place until all of them have been written."""
    try:
        with ExitStack() as drafts:
            for target, text in texts.items():
                if _is_stream(target):
                    with target.open("a", encoding="utf-8") as stream:
                        stream.write(text)
                else:
                    drafts.enter_context(replacing(target.resolve())).write_text(text, encoding="utf-8")
    except OSError as error:
        raise OutputError(f"Cannot write {target}: {error.strerror}.") from error


def _is_stream(target: Path) -> bool:
    """Such as /dev/stdout or /dev/null, which must be written to and never replaced."""
    return target.is_char_device() or target.is_fifo() or target.parent in (Path("/dev"), Path("/dev/fd"))


def _check_target(target: Path, inputs: list[Path]) -> None:
    if target.is_dir():
        raise OutputError(f"Cannot write {target}: it is a folder.")
    if target.exists():
        if any(target.samefile(path) for path in inputs):
            raise OutputError(f"{target} is one of the inputs, and will not be overwritten. Choose another name.")
        if target.suffix.lower() in SOURCE_SUFFIXES:
            raise OutputError(f"{target} holds code or data, and will not be overwritten. Choose another name.")
        if not os.access(target, os.W_OK):
            raise OutputError(f"Cannot write {target}: it is read-only.")
        if _is_stream(target):
            return
    folder = next(parent for parent in target.resolve().parents if parent.exists())
    if not folder.is_dir():
        raise OutputError(f"Cannot write {target}: {folder} is a file, not a folder.")
    TemporaryFile(dir=folder).close()
