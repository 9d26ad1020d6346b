"""Results as text. Lines are built as `Text`, never from markup, so `[i]` in a user's code stays `[i]`."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import Console
from rich.text import Text

from pyport.parity.result import Divergence, Location, Remark, Result
from pyport.report import wording
from pyport.report.characters import printable

STYLES = {
    "match": "bold green",
    "diverged": "bold red",
    "error": "bold red",
    "inconclusive": "bold yellow",
    "not compared": "dim",
}
MOST_DIVERGENCES = 20
MOST_REMARKS = 30


def as_text(result: Result) -> str:
    """What `print_result` prints, without colour."""
    return "\n".join(line.plain for line in _lines(result))


def print_result(result: Result, *, name: str = "", compact: bool = False) -> None:
    """With `compact`, a match takes one line; any other verdict is still given in full."""
    if compact and result.verdict == "match":
        steps = wording.count(result.steps_compared, "step")
        worst = wording.error(wording.worst_error(result))
        line = _text(f"{name:<28} {steps:>14}   worst error {worst}")
        _print([_verdict(result.verdict) + line + _aside(wording.excuse(result.rows))])
    else:
        _print([*_lines(result, name), Text()] if name else list(_lines(result)))


def print_tally(results: Mapping[str, Result]) -> None:
    """The last line of a run of several pairs."""
    every = list(results.values())
    _print([Text(), _verdict(wording.worst_verdict(every)) + _text(wording.tally(every))])


def _print(lines: list[Text]) -> None:
    Console(soft_wrap=True).print(Text("\n").join(lines))


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def _aside(words: str) -> Text:
    return _text(f"  ({words})" if words else "", "dim")


def _verdict(verdict: str) -> Text:
    return Text.assemble((verdict.upper(), STYLES[verdict]), "  ")


def _lines(result: Result, name: str = "") -> Iterator[Text]:
    yield _verdict(result.verdict) + _text(f"{name}: {result.summary}" if name else result.summary)
    if failure := result.failure:
        if failure.message not in result.summary:
            yield _text(_indent(failure.message, 2))
        if failure.location:
            yield from _source_lines([failure.location])
    yield from _stages(result)
    for position, divergence in enumerate(result.divergences[:MOST_DIVERGENCES], 1):
        yield Text()
        yield from _divergence(divergence, f"Divergence {position} of {len(result.divergences)}")
    yield from _left_out(len(result.divergences) - MOST_DIVERGENCES)
    yield from _section("Allowances used", _remarks(result.allowances))
    yield from _section("Not compared", _remarks(result.uncompared))
    yield from _section("Notes", result.notes)
    yield from _section("Options", [wording.shorten(f"{key} = {value}") for key, value in result.options.items()])


def _stages(result: Result) -> Iterator[Text]:
    stages = result.stages
    if not any(stage.steps for stage in stages):
        return
    names = [_text(stage.name or ("(start)" if len(stages) > 1 else "(whole file)")) for stage in stages]
    width = max(len("Stage"), *(name.cell_len for name in names))
    yield Text()
    yield Text(f"  {'Stage':<{width}}  {'Steps':>9}  Worst error", "dim")
    for name, stage in zip(names, stages, strict=True):
        name.align("left", width)
        worst = wording.error(stage.error) if stage.steps else "-"
        yield Text.assemble("  ", name, f"  {stage.steps:>9,}  {worst:>11}  ", (stage.status, STYLES[stage.status]))


def _divergence(divergence: Divergence, title: str) -> Iterator[Text]:
    where = f", in {wording.iteration(divergence.iteration)}" if divergence.iteration else ""
    yield Text.assemble((f"{title}: ", STYLES["diverged"]), _text(divergence.path, "bold"), _text(where))
    yield from _source_lines([divergence.matlab, divergence.python])
    yield _text(_indent(divergence.message, 2))
    digits = wording.digits_to_tell_apart(divergence.error)
    if divergence.error and divergence.tolerance:
        yield _field("error", f"{wording.error(divergence.error)}, tolerance {wording.error(divergence.tolerance)}")
    if divergence.element and divergence.element_values:
        expected, found = (wording.value(item, digits) for item in divergence.element_values)
        yield _field("worst", f"{divergence.path}{divergence.element}: reference {expected}, port {found}")
    if divergence.reference is not None or divergence.port is not None:
        yield _field("reference", wording.value(divergence.reference, digits))
        yield _field("port", wording.value(divergence.port, digits))
    if divergence.hint:
        yield _field("hint", divergence.hint, "bold")


def _source_lines(locations: list[Location]) -> Iterator[Text]:
    width = max(len(wording.place(location)) for location in locations)
    for location in locations:
        code = _indent(wording.shorten(location.text.strip()), width + 4).lstrip()
        yield Text.assemble("  ", _text(f"{wording.place(location):<{width}}", "cyan"), "  ", _text(code))


def _field(label: str, content: str, style: str = "") -> Text:
    return Text.assemble((f"  {label:<11}", "dim"), _text(_indent(content, 13).lstrip(), style))


def _remarks(remarks: list[Remark]) -> list[str]:
    """One line a reason."""
    names: dict[str, list[str]] = {}
    for remark in remarks:
        where = f" ({wording.place(remark.location)})" if remark.location else ""
        names.setdefault(remark.reason, []).append(remark.variable + where)
    return [f"{', '.join(dict.fromkeys(variables))}: {reason}" for reason, variables in names.items()]


def _section(title: str, entries: Sequence[str]) -> Iterator[Text]:
    if entries:
        yield Text()
        yield Text(title, "bold")
        yield from (_text(_indent(entry, 2)) for entry in entries[:MOST_REMARKS])
        yield from _left_out(len(entries) - MOST_REMARKS)


def _left_out(number: int) -> Iterator[Text]:
    if number > 0:
        yield Text(f"  ... and {number:,} more; --json lists them all", "dim")


def _indent(text: str, columns: int) -> str:
    return "\n".join(" " * columns + line for line in text.splitlines())
