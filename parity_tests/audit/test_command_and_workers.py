"""The command, its reports, its cache, its recordings and its workers."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from junitparser import JUnitXml
from typer.testing import CliRunner

from parity_tests.report.page_checks import assert_usable
from pyport.cli import app

pytestmark = pytest.mark.octave

PORT = """
def nearest(x):
    y = np.round(x)
    return y

def doubled(x):
    return 2 * twin(x)

def twin(x):
    return x

def extra(): ...
"""
MENDED = PORT.replace("np.round(x)", "np.sign(x) * np.floor(np.abs(x) + 0.5)")
TOOLBOX = {
    "nearest.m": "function y = nearest(x)\n% nearest([1.2 3.4 2.9])\ny = round(x);\nend",
    "doubled.m": "function y = doubled(x)\n% doubled(3)\ny = 2 * twin(x);\nif sin(x) == 0.12\n  y = '<b>';\nend\nend",
    "twin.m": "function y = twin(x)\ny = x;\nend",
    "later.m": "function y = later(x)\ny = x;\nend",
    "p.py": PORT,
    "pyport.toml": "tries = 4",
}


def pyport(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False, env={"COLUMNS": "200"})


def audit(*options, reference="matlab"):
    done = pyport(
        "audit", reference, "port", "--json", "out.json", *(() if "--jobs" in options else ("--jobs", "1")), *options
    )
    assert done.exit_code != 2, done.output
    return done, {each["name"]: each for each in json.loads(Path("out.json").read_text())["functions"]}


def column(rows, key):
    return {name: row[key] for name, row in rows.items() if row["verdict"] != "unported"}


def outcome(rows):
    return {
        name: (row["verdict"], row["line_coverage"], [each["call"] for each in row["findings"]])
        for name, row in rows.items()
    }


def test_one_table_in_every_form(project, visit):
    root = project(TOOLBOX)
    before = {file: file.read_bytes() for folder in ("matlab", "port") for file in (root / folder).rglob("*")}
    done, rows = audit("--html", "report", "--junit", "out.xml")
    assert done.exit_code == 1
    assert before == {file: file.read_bytes() for folder in ("matlab", "port") for file in (root / folder).rglob("*")}
    verdicts = {"doubled": "match", "later": "unported", "nearest": "diverged", "twin": "match"}
    assert {name: row["verdict"] for name, row in rows.items()} == verdicts
    assert rows["doubled"]["lines_not_run"] == [5] and rows["nearest"]["divergences"][0]["python_line"] == 3
    for words in ("not run: line 5", "Unported: later", "Only in the port: extra", "`y` at p.py:3"):
        assert words in done.output
    (suite,) = JUnitXml.fromfile("out.xml")
    assert (suite.tests, suite.failures, suite.skipped) == (4, 1, 1)

    page = visit(root / "report" / "index.html")
    assert page.locator("#functions td:first-child").all_inner_texts() == ["nearest", "doubled", "twin"]
    assert rows["nearest"]["findings"][0]["call"] in page.inner_text("#nearest-findings")
    assert_usable(page)
    page.click("#functions >> text=doubled")
    assert "y = '<b>';" in page.inner_text("main") and "Not run" in page.inner_text("main")

    command = shlex.split(rows["nearest"]["findings"][0]["command"])[1:]
    assert pyport(*command, "--jobs", "1").exit_code == 1
    project({"p.py": MENDED})
    assert pyport(*command, "--jobs", "1").exit_code == 0


def test_a_second_run_checks_only_what_changed(project):
    project(TOOLBOX | {"p.py": MENDED})
    assert not any(column(audit()[1], "cached").values())
    assert all(column(audit()[1], "cached").values())
    project({"p.py": "# a comment\n" + MENDED.replace("    return x\n", "    return x + 1\n")})
    rows = audit()[1]
    assert column(rows, "cached") == {"doubled": False, "nearest": True, "twin": False}
    assert column(rows, "verdict") == {"doubled": "diverged", "nearest": "match", "twin": "diverged"}
    project({"twin.m": "function y = twin(x)\ny = x + 1;\nend"})
    done, rows = audit()
    assert done.exit_code == 0 and column(rows, "cached") == {"doubled": False, "nearest": True, "twin": False}
    assert not any(column(audit("--fresh")[1], "cached").values())


def test_a_failing_input_is_kept_and_tried_without_the_search(project):
    project(TOOLBOX)
    assert audit("--tries", "0")[0].exit_code == 0
    assert audit()[0].exit_code == 1
    assert audit("--tries", "0")[0].exit_code == 1


def test_a_failing_guess_gives_way_to_the_inputs_given_since(project):
    project({"f.m": "function y = f(x)\ny = sum(abs(x));\nend", "p.py": "def f(x):\n    return x.sum()"})
    assert audit("--tries", "0")[0].exit_code == 1
    project({"pyport.toml": "inputs.x = '[1 2 3]'\nfixed = ['x']"})
    assert audit()[0].exit_code == 0


def test_a_recording_needs_no_octave(project, monkeypatch):
    root = project(TOOLBOX)
    live = outcome(audit("--record", "traces")[1])
    project({"twin.m": "function y = twin(x)\ny = -x;\nend"})
    assert "is older than" in pyport("audit", "traces", "port").output
    assert "is left alone" in pyport("audit", "matlab", "port", "--record", "port").output
    shutil.rmtree(root / "matlab")
    monkeypatch.setattr("pyport.parity.octave.runner.run_job", None)
    monkeypatch.setenv("OCTAVE_EXECUTABLE", str(root / "none"))
    assert outcome(audit(reference="traces")[1]) == live
    project({"p.py": MENDED})
    assert audit(reference="traces")[0].exit_code == 0


def test_processes_and_a_cluster_give_the_same_results(project):
    from distributed import LocalCluster

    project(TOOLBOX)
    alone = audit("--cache", "one")[1]
    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        others = [
            audit("--jobs", "2", "--cache", "two")[1],
            audit("--scheduler", cluster.scheduler_address, "--cache", "three")[1],
        ]
    for rows in others:
        assert outcome(rows) == outcome(alone) and column(rows, "inputs_tried") == column(alone, "inputs_tried")


def test_check_reads_pyport_toml_too(project):
    project({"f.m": "function y = f(x, k)\ny = x(k);\nend", "p.py": "def f(x, k):\n    return x[k]"})
    project({"pyport.toml": "[functions.f]\ncalls = ['[4 5 6], 2']\npython.k = 'k - 1'"})
    done = pyport("check", "matlab/f.m", "port/p.py")
    assert done.exit_code == 0 and "pyport.toml" in done.output
    project({"pyport.toml": "[functions.f]\ncalls = ['[4 5 6], 2']"})
    assert pyport("check", "matlab/f.m", "port/p.py").exit_code == 1
    project({"pyport.toml": "rtoll = 1"})
    assert "Did you mean `rtol`" in pyport("check", "matlab/f.m", "port/p.py").output
