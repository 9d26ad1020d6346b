"""The proved fixes as a unified diff. It works on bytes, so that all but the edited text stays exactly as it is."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from difflib import diff_bytes, unified_diff
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from tokenize import detect_encoding

from pyport.parity.result import Fix, Result
from pyport.report.characters import shared_length
from pyport.report.ownership import PATCH_HEADING

_JSON_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_JSON_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.")


class StaleFixError(Exception):
    """The file no longer has the line that a fix was tried on. The message is for the user."""

    def __init__(self, fix: Fix) -> None:
        super().__init__(f"{fix.location} is not the line that was checked, so no patch was written. Check it again.")


def fixes_of(results: Iterable[Result]) -> list[Fix]:
    return [fix for result in results for fix in result.fixes_in_patch]


def patch_folder(fixes: list[Fix], port_folder: Path) -> Path:
    """Where to apply the patch. `patch` refuses `..`, so a fix outside the port's folder moves that upwards."""
    return Path(os.path.commonpath([port_folder.resolve(), *(fix.location.file.resolve().parent for fix in fixes)]))


def as_patch(fixes: list[Fix], folder: Path) -> bytes:
    by_file: dict[Path, list[Fix]] = {}
    for fix in fixes:
        by_file.setdefault(fix.location.file.resolve(), []).append(fix)
    diffs: list[bytes] = []
    for file, own in by_file.items():
        old = file.read_bytes()
        new = _fixed_notebook(old, own) if own[0].location.cell else _fixed_module(old, own)
        diffs += _diff(old, new, file.relative_to(folder).as_posix())
    return b"".join([PATCH_HEADING, *diffs]) if diffs else b""


def _diff(old: bytes, new: bytes, name: str) -> Iterator[bytes]:
    """For `patch`, only a line feed ends a line."""
    lines = BytesIO(old).readlines(), BytesIO(new).readlines()
    for line in diff_bytes(unified_diff, *lines, _quoted(f"a/{name}"), _quoted(f"b/{name}")):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _quoted(name: str) -> bytes:
    """A name as `diff` writes it: in quotes, with octal escapes, if it has a space or worse."""
    raw = os.fsencode(name)
    escaped = re.sub(rb'[\x00-\x1f"\\]', lambda found: b"\\%03o" % ord(found[0]), raw)
    return b'"%s"' % escaped if escaped != raw or b" " in raw else raw


def _fixed_module(content: bytes, fixes: list[Fix]) -> bytes:
    encoding, _ = detect_encoding(BytesIO(content).readline)
    lines = _lines(content.decode(encoding, "surrogateescape"))
    return "".join(_fixed_lines(lines, [(fix.location.line, fix) for fix in fixes])).encode(encoding, "surrogateescape")


def _lines(text: str) -> list[str]:
    """As Python counts them: a form feed ends none."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def _fixed_lines(original: list[str], fixes: list[tuple[int, Fix]]) -> list[str]:
    """An edit takes the place of its first line, so later numbers still hold. Of two rival edits the first is kept."""
    lines = list(original)
    for number, fix in fixes:
        span = slice(number - 1, number + fix.before.count("\n"))
        if (edited := _edited("".join(lines[span]), fix)) is not None:
            lines[span] = [edited] + [""] * (len(lines[span]) - 1)
        elif _edited("".join(original[span]), fix) is None:
            raise StaleFixError(fix)
    return lines


def _edited(text: str, fix: Fix) -> str | None:
    newline = found[0] if (found := re.search(r"\r\n|\r|\n", text)) else "\n"
    before, after = (each.replace("\n", newline) for each in (fix.before, fix.after))
    return text.replace(before, after, 1) if before in text and text.strip() == before.strip() else None


def _fixed_notebook(content: bytes, fixes: list[Fix]) -> bytes:
    text = content.decode(errors="surrogateescape")
    for cell in dict.fromkeys(fix.location.cell[0] for fix in fixes):
        own = [fix for fix in fixes if fix.location.cell[0] == cell]
        try:
            start, end = _code_sources(text)[cell - 1]
        except (ValueError, LookupError) as error:
            raise StaleFixError(own[0]) from error
        text = text[:start] + _fixed_source(text[start:end], own) + text[end:]
    return text.encode(errors="surrogateescape")


def _code_sources(notebook: str) -> list[tuple[int, int]]:
    """Where each code cell's source stands in the file. Every such key is numbered, to tell which is a cell's."""
    spans: list[tuple[int, int]] = []

    def number(key: re.Match[str]) -> str:
        if key[1] != "source" or not key[2]:
            return key[0]
        spans.append((key.end(), json.JSONDecoder().raw_decode(notebook, key.end())[1]))
        return f'"span": {len(spans) - 1}, {key[0]}'

    numbered = re.sub(_JSON_STRING.pattern + r"(\s*:\s*)?", number, notebook).removeprefix("\ufeff")
    return [spans[cell["span"]] for cell in json.loads(numbered)["cells"] if cell["cell_type"] == "code"]


def _fixed_source(raw: str, fixes: list[Fix]) -> str:
    """`raw` is JSON: one string, or a list of them. Only the characters that change are written anew."""
    old = _lines("".join(json.loads(raw)))
    new = _fixed_lines(old, [(fix.location.cell[1], fix) for fix in fixes])
    characters = [
        character.span()
        for string in _JSON_STRING.finditer(raw)
        for character in _JSON_CHARACTER.finditer(raw, *string.span(1))
    ]
    firsts = [number for number, line in enumerate(new) if line]
    for first, stop in reversed(list(pairwise([*firsts, len(new)]))):
        before, after, offset = "".join(old[first:stop]), new[first], len("".join(old[:first]))
        if before != after:
            kept = min(shared_length(before, after), len(before) - 1)
            start, end = characters[offset + kept][0], characters[offset + len(before) - 1][1]
            raw = raw[:start] + json.dumps(after[kept:], ensure_ascii=raw[start:end].isascii())[1:-1] + raw[end:]
    return raw
