"""Each patch is applied by the real `patch`, and the bytes that it leaves are compared."""

import json
import subprocess
from dataclasses import replace

import pytest

from parity_tests.report.examples import diverging
from parity_tests.report.patching import skip_without_patch
from pyport.parity.result import Fix, Location, Side
from pyport.report.outputs import OutputError, about_patch, write_outputs, write_patch

OLD, NEW = "    s = np.std(y)", '    s = np.std(y, ddof=1)  # "é"'


def fix(file, line, before=OLD, after=NEW, cell=()):
    return Fix(Location(file, line, before.strip(), cell), before, after, "")


def with_fixes(port, *fixes):
    result = replace(diverging(), port=Side(port))
    result.divergences = [replace(result.divergences[0], fix=each) for each in fixes]
    return result


def apply(result, tmp_path):
    before = result.port.file.read_bytes()
    folder = write_patch(result, tmp_path / "fix.diff", result.port.file.parent)
    assert result.port.file.read_bytes() == before
    skip_without_patch()
    subprocess.run(["patch", "-p1", "--fuzz=0", "--batch", "-i", tmp_path / "fix.diff"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("name", ["port.py", 'my "포트".py'])
@pytest.mark.parametrize(
    ("template", "line", "encoding"),
    [
        ("if y:\n{}\nprint(s)\n", 2, "utf-8"),
        ("if y:\r\n{}\r\nprint(s)\r\n", 2, "utf-8"),
        ("if y:\r\n{}", 2, "utf-8-sig"),
        ("if y:\n{}\r\nprint(s)", 2, "utf-8"),
        ("if y:\r{}\rprint(s)\r", 2, "utf-8"),
        (f"# coding: latin-1\n# é \f\nif y:\n{OLD}\n{{}}\n", 5, "latin-1"),
    ],
)
def test_only_the_edit_changes(name, template, line, encoding, tmp_path):
    port = tmp_path / name
    port.write_bytes(template.format(OLD).encode(encoding))
    apply(with_fixes(port, fix(port, line)), tmp_path)
    assert port.read_bytes() == template.format(NEW).encode(encoding)


def test_edits_of_several_lines_and_files_apply_together(tmp_path):
    port, helper = tmp_path / "package" / "port.py", tmp_path / "helper.py"
    port.parent.mkdir()
    port.write_bytes(b"a = f(1,\r\n      2)\r\nb = 1\r\n")
    helper.write_bytes(b"c = 1\n")
    edits = [fix(port, 1, "a = f(1,\n      2)", "a = 3"), fix(port, 3, "b = 1", "b = 2\nd = 4")]
    edits += [fix(helper, 1, "c = 1", "c = 2"), fix(helper, 1, "c = 1", "c = 2"), fix(helper, 1, "c = 2", "c = 3")]
    assert apply(with_fixes(port, *edits), tmp_path) == tmp_path
    assert (port.read_bytes(), helper.read_bytes()) == (b"a = 3\r\nb = 2\r\nd = 4\r\n", b"c = 3\n")


@pytest.mark.parametrize("style", [{"indent": 1, "ensure_ascii": False}, {}], ids=["Jupyter", "one line"])
@pytest.mark.parametrize("as_lines", [True, False])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_notebook_changes_only_in_that_line_of_that_cell(style, as_lines, newline, tmp_path):
    def notebook(line):
        texts = [("markdown", OLD), ("code", f"if y:\n{OLD}"), ("code", f'# 😀 "source": é\nif y:\n{line}\n{OLD}')]
        cells = [
            {"metadata": {"source": OLD}, "source": text.splitlines(True) if as_lines else text, "cell_type": kind}
            for kind, text in texts
        ]
        return json.dumps({"cells": cells}, **style).replace("\n", newline).encode()

    port, after = tmp_path / "port.ipynb", '    s = np.std(y, ddof=1)  # "n - 1"'
    port.write_bytes(notebook(OLD))
    apply(with_fixes(port, fix(port, 6, after=after, cell=(2, 3))), tmp_path)
    assert port.read_bytes() == notebook(after)


def test_nothing_is_written_where_there_is_no_fix(tmp_path):
    assert write_patch(diverging(), tmp_path / "fix.diff") is None
    write_outputs(diverging(), patch=tmp_path / "fix.diff")
    assert list(tmp_path.iterdir()) == []
    assert "was not written" in about_patch(diverging(), tmp_path / "fix.diff")


@pytest.mark.parametrize("target", ["port.py", "other.ipynb", "link.diff"])
def test_a_patch_never_replaces_a_source(target, tmp_path):
    port = tmp_path / "port.py"
    for file in (port, tmp_path / "other.ipynb"):
        file.write_text(OLD)
    (tmp_path / "link.diff").symlink_to("other.ipynb")
    with pytest.raises(OutputError, match="will not be overwritten"):
        write_outputs(with_fixes(port, fix(port, 1)), patch=tmp_path / target)
    assert (tmp_path / target).read_text() == OLD


def test_a_port_that_was_edited_after_the_check_gets_no_patch(tmp_path):
    port = tmp_path / "port.py"
    port.write_text(OLD + " * 2")
    with pytest.raises(OutputError, match="not the line that was checked"):
        write_patch(with_fixes(port, fix(port, 1)), tmp_path / "fix.diff")
    assert list(tmp_path.iterdir()) == [port]
