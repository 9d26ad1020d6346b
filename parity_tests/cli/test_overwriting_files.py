"""Every option that writes a file replaces only what pyport wrote."""

import os
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pyport.cli import app
from pyport.estimators.saving import is_model
from pyport.report.outputs import OutputError, check_targets
from pyport.report.ownership import PATCH_HEADING

EARLIER_REPORTS = Path(__file__).parents[1] / "audit/stored/format-1/reports"
HUNK = "@@ -1 +1 @@\n-x = 1\n+x = 2\n"
USERS_FILES = {
    "data.csv": "1,2\n",
    "pyport.toml": "rtol = 1e-6\n",
    "settings.json": '{\n  "format_version": 1,\n  "verdict": "mine"\n}\n',
    "cut.json": '{"format_version": 1, "verdict"',
    "pytest.xml": '<?xml version="1.0"?><testsuites name="pytest tests"><testsuite name="pyport"/></testsuites>',
    "git.diff": f"diff --git a/p.py b/p.py\n--- a/p.py\n+++ b/p.py\n{HUNK}",
    "plain.diff": f"--- a/p.py\n+++ b/p.py\n{HUNK}",
    "dated.diff": f"--- a/p.py\t2020-01-01\n+++ b/p.py\t2020-01-02\n{HUNK}",
    "annotated.diff": f"{PATCH_HEADING.decode()}--- a/p.py\n+++ b/p.py\n{HUNK}Ask Ann about this one.\n",
    "labels.csv": "row,label,score,checked\n1,a,0.5,yes\n",
}
COMMANDS = [
    *(f"check a.m a.py {option}" for option in ("--json", "--junit", "--patch")),
    *(f"audit . . {option}" for option in ("--json", "--junit", "--patch")),
    *("parity --json", "parity --junit", "bugs --json", "evaluate table.csv --json"),
    *("train table.csv -o", "predict model table.csv -o", "record a.m -o"),
]


def pyport(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    (folder / "a.m").write_text("x = [1.5 2.5];\ny = round(x);\n")
    (folder / "a.py").write_text("import numpy as np\nx = np.array([1.5, 2.5])\ny = np.round(x)\n")
    rows = "".join(f"{k % 2 * 5 + k / 20},{k * 7 % 5},{'ab'[k % 2]}\n" for k in range(24))
    (folder / "table.csv").write_text("u,v,label\n" + rows)
    assert pyport("train", folder / "table.csv", "-o", folder / "model").exit_code == 0
    return folder


@pytest.fixture(autouse=True)
def in_a_project(prepared, tmp_path, monkeypatch):
    shutil.copytree(prepared, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_users_file_is_refused_before_the_run(command):
    for name, text in USERS_FILES.items():
        Path(name).write_text(text)
        done = pyport(*command.split(), name)
        assert (done.exit_code, done.stdout, Path(name).read_text()) == (2, "", text)
        assert f"{name} exists and is not" in done.stderr


@pytest.mark.parametrize("command", ["train table.csv -o", "record a.m -o"])
def test_another_programs_archive_is_refused(command):
    with zipfile.ZipFile("theirs.zip", "w") as archive:
        for name in ("model.json", "recording.json"):
            archive.writestr(name, '{"format": "layers-model", "version": 1}')
    before = Path("theirs.zip").read_bytes()
    assert (pyport(*command.split(), "theirs.zip").exit_code, Path("theirs.zip").read_bytes()) == (2, before)


def test_a_link_to_a_users_file_is_refused():
    Path("out.json").symlink_to("table.csv")
    with pytest.raises(OutputError, match="is left alone"):
        check_targets(json=Path("out.json"))


@pytest.mark.octave
@pytest.mark.parametrize(
    "command", [*COMMANDS[:3], "bugs sw --json", "evaluate table.csv --splits 2 --json", *COMMANDS[-3:]]
)
def test_an_empty_file_is_filled_and_what_pyport_wrote_is_replaced(command):
    Path("out").touch()
    for _ in range(2):
        before = os.stat("out").st_ino
        done = pyport(*command.split(), "out")
        assert done.exit_code == command.startswith("check"), done.output
        assert os.stat("out").st_ino != before and os.path.getsize("out")


@pytest.mark.octave
def test_the_reports_of_an_earlier_release_are_replaced():
    shutil.copytree(EARLIER_REPORTS, ".", dirs_exist_ok=True)
    done = pyport("check", "a.m", "a.py", "--json", "audit.json", "--junit", "audit.xml")
    assert done.exit_code == 1
    assert all("a.py" in Path(name).read_text() for name in ("audit.json", "audit.xml"))


@pytest.mark.octave
def test_a_patch_is_replaced_only_if_it_names_pyport():
    shutil.copytree(EARLIER_REPORTS, ".", dirs_exist_ok=True)
    statuses = [pyport("check", "a.m", "a.py", "--patch", name).exit_code for name in ("fixes.diff", "new", "new")]
    assert statuses == [2, 1, 1]
    assert Path("fixes.diff").read_bytes() == (EARLIER_REPORTS / "fixes.diff").read_bytes()
    assert Path("new").read_bytes().startswith(PATCH_HEADING + b"--- a/a.py")


def test_standard_output_may_lead_to_any_file():
    Path("log").write_text("earlier\n")
    with open("log", "a") as log:
        words = ["predict", "model", "table.csv", "-o", "/dev/stdout"]
        subprocess.run([sys.executable, "-c", "from pyport.cli import main; main()", *words], stdout=log, check=True)
    assert Path("log").read_text().startswith("earlier\nrow,label,score")


def test_a_model_goes_into_a_pipe_and_does_not_replace_it():
    os.mkfifo("pipe")
    reader = threading.Thread(target=lambda: Path("copy").write_bytes(Path("pipe").read_bytes()), daemon=True)
    reader.start()
    assert pyport("train", "table.csv", "-o", "pipe").exit_code == 0
    reader.join(10)
    assert Path("pipe").is_fifo() and is_model(Path("copy"))
