import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from parity_tests.report.examples import matching
from pyport.report.outputs import OutputError, check_targets, write_outputs, write_texts


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_all_three_are_written_and_can_be_written_again():
    targets = {"json": Path("out/r.json"), "junit": Path("out/r.xml"), "html": Path("out")}
    for _ in range(2):
        assert write_outputs(matching(), **targets) == Path("out/index.html")
    assert sorted(os.listdir("out")) == ["index.html", "r.json", "r.xml"]
    assert json.loads(targets["json"].read_text())["verdict"] == "match"


@pytest.mark.parametrize(
    ("targets", "message"),
    [
        ({"json": "run.trace"}, "one of the inputs"),
        ({"junit": "link"}, "one of the inputs"),
        ({"json": "helper.m"}, "holds code or data"),
        ({"patch": "helper.m"}, "holds code or data"),
        ({"json": "r", "patch": "r"}, "Two reports"),
        ({"json": "site"}, "it is a folder"),
        ({"html": "site"}, "not written by pyport"),
        ({"html": "helper.m"}, "is a file, not a folder"),
        ({"json": "r", "junit": "site/../r"}, "Two reports"),
        ({"json": "r", "html": "r"}, "Two reports"),
        ({"json": "x" * 300}, "too long"),
    ],
)
def test_a_bad_target_is_refused_and_nothing_is_touched(targets, message):
    Path("site").mkdir()
    files = [Path("run.trace"), Path("helper.m"), Path("site/index.html")]
    for file in files:
        file.write_text("mine")
    Path("link").symlink_to("run.trace")
    with pytest.raises(OutputError, match=message):
        check_targets(**{option: Path(name) for option, name in targets.items()}, inputs=[Path("run.trace")])
    assert [file.read_text() for file in files] == ["mine"] * 3
    assert sorted(os.listdir()) == ["helper.m", "link", "run.trace", "site"]


def test_checking_creates_no_folder():
    check_targets(json=Path("new/deep/r.json"), html=Path("pages"))
    assert os.listdir() == []


def test_one_failed_write_leaves_the_others_as_they_were():
    Path("r.json").write_text("earlier")
    with pytest.raises(OutputError, match="Cannot write"):
        write_texts({Path("r.json"): "later", Path("r.json/r.xml"): "later"})
    assert Path("r.json").read_text() == "earlier"
    assert os.listdir() == ["r.json"]


def test_what_each_side_wrote_is_kept_inside_the_report():
    result = matching()
    result.reference.files = {"out.csv": b"1,2", "../../up.txt": b"up", "index.html": b"<p>"}
    result.port.files = {"out.csv": b"1,3", "/tmp/..": b"dots", "C:\\a\\con": b"device", "긴" * 300: b"long"}
    page = write_outputs(result, html=Path("a/report"))
    links = re.findall(r'href="(pyport-files/[^"]+)"', page.read_text())
    wrote = [*result.reference.files.values(), *result.port.files.values()]
    assert [(page.parent / link).read_bytes() for link in links] == wrote
    assert {file for file in Path().rglob("*") if file.is_file()} == {page, *(page.parent / link for link in links)}


def test_a_new_report_drops_the_files_of_the_last_unless_someone_changed_them():
    result = matching()
    result.port.files = {"old.txt": b"old", "edited.txt": b"as written"}
    write_outputs(result, html=Path("report"))
    next(Path("report").rglob("*edited.txt")).write_text("edited")
    Path("report/pyport-files/mine.txt").write_text("mine")
    result.port.files = {"new.txt": b"new", "edited.txt": b"as written"}
    write_outputs(result, html=Path("report"))
    assert {file.read_text() for file in Path("report/pyport-files").iterdir()} == {"new", "edited", "mine"}


def test_kept_files_do_not_follow_a_link_out_of_the_report():
    Path("report").mkdir()
    Path("elsewhere").mkdir()
    Path("report/pyport-files").symlink_to(Path("elsewhere").resolve())
    with pytest.raises(OutputError, match="leads out"):
        check_targets(html=Path("report"))


def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_outputs(matching(), json=Path("pipe"))
    assert json.loads(os.read(reader, 65536))["verdict"] == "match"
    os.close(reader)
    assert Path("pipe").is_fifo()


def test_json_and_text_load_no_slow_library():
    script = (
        "import sys, pyport.report.outputs, pyport.report.json_report, pyport.report.terminal\n"
        "print({'jinja2', 'matplotlib', 'junitparser'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
