"""Whether pyport wrote a file. Only such a file may be replaced, so each test asks for the format's whole shape."""

import json
import re
from pathlib import Path

PATCH_HEADING = b"Fixes from pyport. Apply them with patch -p1.\n"
"""A person's own diff has the same shape as ours. `patch` and `git apply` pass over this line."""

_HEAD_BYTES = 4096
"""Enough to tell that a large file of data is no report, without reading it all."""

_KEYS_OF_JSON_REPORTS = (
    {"verdict", "summary", "steps_compared"},  # check and parity
    {"verdict", "summary", "line_coverage", "functions"},  # audit
    {"passed", "summary", "defects", "variants"},  # bugs
    {"accuracy_mean", "accuracies", "confusion", "misclassified"},  # evaluate
)
_JUNIT = re.compile(rb'(<\?xml [^>]*\?>\s*)?<testsuites name="pyport( audit)?"')
_PATCHED_FILE = re.compile(rb'--- ("?)a/([^\t\n]+\.(?i:py|ipynb))\1\n\+\+\+ \1b/\2\1\n')
_HUNK = re.compile(rb"@@ -\d+(,\d+)? \+\d+(,\d+)? @@\n([-+ \\][^\n]*\n)+")
_PREDICTIONS = re.compile(rb"(file,)?(row|image),(id,)?label,score(,unfamiliar)?\r?\n")


def is_report(file: Path) -> bool:
    """Of --json, --junit or --patch, by any command."""
    head = _head(file)
    if head.lstrip().startswith(b"{"):
        return b'"format_version"' in head and _is_json_report(file.read_bytes())
    if head.startswith(PATCH_HEADING):
        return _is_patch(file.read_bytes().removeprefix(PATCH_HEADING))
    return bool(_JUNIT.match(head))


def is_predictions(file: Path) -> bool:
    return bool(_PREDICTIONS.match(_head(file)))


def _head(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(_HEAD_BYTES)


def _is_json_report(content: bytes) -> bool:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        return False
    return "format_version" in document and any(keys <= document.keys() for keys in _KEYS_OF_JSON_REPORTS)


def _is_patch(content: bytes) -> bool:
    """Ours has hunks of Python files and nothing else, unless somebody has added to it."""
    return not _HUNK.sub(b"", _PATCHED_FILE.sub(b"", content))
