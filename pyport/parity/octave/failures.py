"""Say why a run stopped, in terms of the user's own files."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from pyport.parity.octave.locate import find_octave
from pyport.parity.octave.packages import how_to_get
from pyport.parity.result import Failure, Location
from pyport.parity.source.builtins import BEYOND_OCTAVE
from pyport.parity.trace import Trace

_COPY = r"_(\d+)_pp[0-9a-f]{10}"
"""How the name of each file of a copy ends. The number is that of the user's file."""
_NOT_THE_PORT = "This is a gap in Octave, not in the port."


def note_failure(trace: Trace, texts: Mapping[Path, str], interruption: str = "") -> None:
    """Fill in `stopped` and `is_gap`, if the run did not reach its end."""
    if trace.error:
        _explain_error(trace, texts, *trace.error)
    elif interruption or not trace.complete:
        why = interruption or "The trace was cut short: the reference closed its file or left Octave."
        trace.stopped = Failure(why, (trace.last_site or trace.sites[0]).location, "reference")


def _explain_error(trace: Trace, texts: Mapping[Path, str], message: str, stack: list[tuple[str, int]]) -> None:
    if unparsed := re.search(r"near line (\d+)(?:, column \d+)? (?:of|in) file '?(.*\.m)", message):
        stack = [(unparsed[2], int(unparsed[1])), *stack]
        message = "syntax error"
    engine = trace.engine.partition(" ")[0] or "Octave"
    advice = _gap(" ".join(message.split()), stack) if engine == "Octave" else ""
    trace.is_gap = bool(advice)
    message = re.sub(rf"_?{_COPY}|_pp[0-9a-f]{{10}}|\bmatlab_| near line \d+, column \d+", "", message).strip()
    message = message.partition("\n\n")[0] if advice else message
    if unloaded := re.match(r"package ([\w-]+) is not installed", message):
        advice = f"\n{how_to_get(unloaded[1], find_octave())}"
    undefined = re.match(r"'(\w+)' undefined", message)
    entry = next((site for site in trace.sites if site.kind == "function" and site.scope == trace.entry), None)
    if undefined and entry and undefined[1] in entry.parameters[len(trace.entry_call.arguments) :]:
        trace.is_gap = False
        advice = f"\n{entry.file.name} is a function. Give its arguments with --input FILE.mat, or to check()."
    trace.stopped = Failure(f"{engine} stopped with an error: {message}{advice}", place_of(stack, texts), "reference")


def place_of(stack: list[tuple[str, int]], texts: Mapping[Path, str]) -> Location | None:
    """The innermost line of the user's own, given the copy's files and lines."""
    for file, line in stack:
        if number := re.search(rf"{_COPY}\.m$", file):
            path, text = list(texts.items())[int(number[1])]
            if 0 < line <= len(lines := text.split("\n")):
                return Location(path, line, lines[line - 1].strip())
    return None


def _gap(message: str, stack: list[tuple[str, int]]) -> str:
    """Installed packages load by themselves, so an installed one that Octave names lacks the function too."""
    package = re.search(r"belongs to the (\S+) package", message)
    if package and not re.search("but has not yet|you have installed", message):
        return f"\n{_NOT_THE_PORT} {how_to_get(package[1], find_octave())}"
    undefined = re.match(r"'(\w+)' undefined", message)
    is_lacking = re.search(
        r"not yet (been )?implemented|is not available in Octave|type argument .(class|object)|string_pp|pyport_string",
        message,
    )
    meets_string = any(Path(file).stem == "pyport_string" for file, _ in stack)
    if package or is_lacking or meets_string or (undefined and undefined[1] in BEYOND_OCTAVE):
        return f"\n{_NOT_THE_PORT} With MATLAB at hand, pass --engine matlab."
    return ""
