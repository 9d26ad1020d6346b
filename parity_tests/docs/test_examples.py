"""The commands and examples of the docs, run as a reader would: each page's in order, in an empty folder.

A `matlab` or `python` block whose first line is a comment that names a file is saved under that name. Other `python`
blocks and all `sh` blocks are run; a command must exit with 0, or with the N of a comment "exits N". Each line of an
`output` block must be in what the block before it printed. `bash` blocks install software or need the checkout, and are
tried by the tests of the set-up.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from parity_tests.report.patching import skip_without_patch
from pyport.cli import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks_of(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def run(command):
    """pyport's own commands run in this process, which has a warm Octave. `pyport octave` would replace it."""
    expected = int(status[1]) if (status := re.search(r"# exits (\d)", command)) else 0
    words = shlex.split(command, comments=True)
    if words[0] == "patch":
        skip_without_patch()
    if words[0] == "pyport" and words[1] != "octave" and not {">", "|"} & set(words):
        result = CliRunner().invoke(app, words[1:], catch_exceptions=False, env={"COLUMNS": "200"})
        status, output = result.exit_code, result.output
    else:
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        done = subprocess.run(command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path})
        status, output = done.returncode, done.stdout + done.stderr
    assert status == expected, f"{command}\n{output}"
    return output


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if {"sh", "python"} & {kind for kind, _ in blocks_of(page)}],
    ids=lambda page: page.name,
)
def test_the_examples_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace, output = {}, ""
    for kind, text in blocks_of(page):
        if name := re.match(r"[%#] (\w+\.(?:m|py))\n", text):
            Path(name[1]).write_text(text, encoding="utf-8")
        elif kind == "python":
            exec(text, namespace)
        elif kind == "sh":
            output = "".join(run(line) for line in text.replace("\\\n", "").splitlines() if line.strip())
        elif kind == "output":
            for line in text.splitlines():
                assert " ".join(line.split()) in " ".join(output.split()), output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8")):
        file, _, anchor = target.partition("#")
        linked = page.parent / file if file else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
