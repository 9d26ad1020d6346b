"""Recording into an earlier recording loses nothing. stored/ is as a release left it: never make it again."""

import json
import shutil
from pathlib import Path

import pytest

from pyport.audit import audit
from pyport.parity import CannotRun

pytestmark = pytest.mark.octave

FORMAT_1 = Path(__file__).with_name("stored") / "format-1"
AS_RECORDED = {"doubled": ("match", 5), "nearest": ("diverged", 5)}


@pytest.fixture(autouse=True)
def in_a_recorded_project(tmp_path, monkeypatch):
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def record(*only):
    return audit("matlab", "port", only=only, tries=0, record="traces")


def replayed():
    return {entry.name: (entry.verdict, entry.tried) for entry in audit("traces", "port").entries}


def contents(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def test_format_1_opens_whole():
    shutil.rmtree("matlab")
    assert replayed() == AS_RECORDED


def test_failing_inputs_of_format_1_are_tried_and_those_of_a_later_format_are_left_alone():
    assert audit("matlab", "port", tries=0, cache="cache").verdict == "match"
    (folder,) = Path("cache").iterdir()
    (folder / "failing").mkdir()
    file = Path(shutil.copy("failing-nearest.json", folder / "failing/nearest.json"))
    (finding,) = audit("matlab", "port", tries=0, cache="cache")["nearest"].findings
    assert "-0.5" in finding.call
    assert json.loads(Path("failing-nearest.json").read_text())["inputs"][0]["arguments"] in [
        each["arguments"] for each in json.loads(file.read_text())["inputs"]
    ]
    file.write_text('{"version": 99}')
    with pytest.raises(CannotRun, match="format 99"):
        audit("matlab", "port", cache="cache")
    assert file.read_text() == '{"version": 99}'


def test_recording_one_function_keeps_the_others():
    before = contents("traces/functions/nearest")
    record("doubled")
    assert contents("traces/functions/nearest") == before
    assert replayed() == AS_RECORDED | {"doubled": ("match", 1)}
    assert sorted(file.name for file in contents("traces/functions/doubled")) == ["1.trace", "inputs.json"]


@pytest.mark.parametrize("only", [(), ("doubled",)])
def test_a_users_files_stay(only):
    names = ["README", "matlab/mine.m", "functions/notes/inputs.json", "functions/doubled/6.trace", "matlab/a/b.txt"]
    mine = {Path("traces", name): b"function mine(x)\nend\n" for name in names}
    for file, content in mine.items():
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content)
    for _ in range(2):
        tried = audit("matlab", "port", only=only, tries=8, record="traces")["doubled"].tried
        assert mine.items() <= contents("traces").items()
    assert tried > 5 and replayed()["doubled"] == ("match", tried) and "mine" not in replayed()


def test_runs_that_are_older_than_their_code_are_kept_but_never_match():
    Path("matlab/doubled.m").write_text("function y = doubled(x)\n% doubled(3)\ny = 3 * x;\nend\n")
    before = contents("traces/functions/doubled")
    for _ in range(2):
        record("nearest")
    assert contents("traces/functions/doubled") == before
    Path("matlab").rename("away")
    entry = audit("traces", "port")["doubled"]
    assert entry.verdict == "error" and "older than its MATLAB code" in entry.summary
    Path("away").rename("matlab")
    record("doubled")
    assert replayed()["doubled"][0] == "diverged"


def test_a_whole_recording_drops_only_the_functions_that_are_gone():
    record("doubled")
    Path("matlab/doubled.m").unlink()
    record()
    assert replayed() == {"nearest": ("match", 1)}
    assert not list(Path("traces").rglob("doubled*"))


def test_an_edited_copy_and_another_toolboxes_recording_are_refused():
    record("doubled")
    Path("traces/matlab/doubled.m").write_text("% my notes")
    Path("other").mkdir()
    shutil.copy("matlab/nearest.m", "other")
    before = contents("traces")
    with pytest.raises(CannotRun, match="not as pyport wrote it"):
        record()
    with pytest.raises(CannotRun, match="another toolbox"):
        audit("other", "port", record="traces")
    assert contents("traces") == before


def test_a_failure_while_moving_in_leaves_the_recording_as_it_was(monkeypatch):
    before, move = contents("."), shutil.move

    def move_until_the_disk_is_full(source, target):
        if source.match(".pyport-*/audit-recording.json"):
            raise OSError(28, "No space left on device")
        move(source, target)

    monkeypatch.setattr(shutil, "move", move_until_the_disk_is_full)
    with pytest.raises(CannotRun, match="No space left"):
        record("doubled")
    assert contents(".") == before
