"""`pyport check`, on this process's warm Octave."""

import json

import numpy as np
import pytest
from junitparser import JUnitXml
from scipy.io import savemat
from typer.testing import CliRunner

from parity_tests.parity.pairs import Pair, write
from pyport.cli import app
from pyport.parity.rules import RULES

pytestmark = pytest.mark.octave

MATLAB, PYTHON = "x = [1.5 2.5];\nA = x * 2;\ny = A + 1;\n", "x = np.array([1.5, 2.5])\nA = x * 2\ny = A + 1\n"
FUNCTION = (
    "function y = model(x, n, name)\ny = x(1:n) * numel(name);\nend",
    "def fit(x, n, name):\n    return x[:n] * len(name)",
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """run(*options, matlab=, python=, port=) checks a pair from its own folder."""
    monkeypatch.chdir(tmp_path)

    def run(*options, matlab=MATLAB, python=PYTHON, port="model.py"):
        Pair(tmp_path, matlab, python)
        return CliRunner().invoke(app, ["check", "model.m", port, *options], catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("python", "status", "verdict"),
    [
        (PYTHON, 0, "match"),
        (PYTHON.replace("* 2", "* 3"), 1, "diverged"),
        ("x = (", 2, "error"),
        ("", 3, "inconclusive"),
    ],
    ids=["match", "diverged", "error", "inconclusive"],
)
def test_each_verdict_has_its_status_and_its_files(run, tmp_path, python, status, verdict):
    done = run("--json", "out.json", "--junit", "out.xml", python=python)
    assert (done.exit_code, verdict.upper() in done.output) == (status, True)
    assert json.loads((tmp_path / "out.json").read_text())["verdict"] == verdict
    cases = [case for suite in JUnitXml.fromfile(str(tmp_path / "out.xml")) for case in suite]
    assert any(case.is_failure or case.is_error for case in cases) == (status != 0)


def test_a_divergence_shows_both_lines_and_the_values(run, tmp_path):
    done = run("--json", "out.json", "--html", "page", python=PYTHON.replace("* 2", "* 3"))
    assert all(words in done.output for words in ("model.m:2", "A = x * 2", "model.py:3", "A = x * 3", "7.5"))
    report = json.loads((tmp_path / "out.json").read_text())
    (found,) = report["divergences"]
    assert (found["variable"], found["matlab_line"], found["python_line"], report["steps_compared"]) == ("A", 2, 3, 3)
    assert found["matlab_file"].endswith("model.m") and found["python_file"].endswith("model.py")
    assert (tmp_path / "page/index.html").exists()


def test_brief_has_the_lines_and_the_fix_in_the_terminal_and_in_json(run, tmp_path):
    pair = {"matlab": "x = [1.5 2.5 4];\ns = std(x);", "python": "x = np.array([1.5, 2.5, 4])\ns = np.std(x)"}
    done = run("--brief", "--json", "out.json", **pair)
    assert done.exit_code == 1
    assert done.stdout.splitlines()[2:4] == ["  model.m:2  s = std(x)", "  model.py:3  s = np.std(x)"]
    assert done.stdout.splitlines()[-1] == "  + s = np.std(x, ddof=1)"
    written = (tmp_path / "out.json").read_bytes()
    (found,) = json.loads(written)["divergences"]
    assert (found["variable"], found["matlab_line"], found["python_line"]) == ("s", 2, 3)
    assert len(written) < 2000
    # A brief report is pyport's own, so it may be replaced.
    assert run("--json", "out.json").exit_code == 0


def test_brief_counts_the_lines_that_name_its_files(run):
    matlab = "".join(f"result{n} = sqrt({n}.5);\n" for n in range(80))
    done = run("--brief", "--html", "p" * 200, "--patch", "f" * 200, matlab=matlab, python="")
    assert (done.exit_code, "Left out: " in done.output, "Report: " in done.output) == (3, True, True)
    assert len(done.stdout.encode()) < 2000


def test_a_functions_arguments_come_from_a_mat_file(run, tmp_path):
    savemat(tmp_path / "x.mat", {"name": "abc", "x": np.array([1.5, 2.5, 4.5]), "n": 2.0, "unused": 1})
    done = run("--input", "x.mat", matlab=FUNCTION[0], python=FUNCTION[1], port="model.py:fit")
    assert done.exit_code == 0, done.output


def test_a_scripts_inputs_come_from_a_mat_file(run, tmp_path):
    savemat(tmp_path / "x.mat", {"x": np.array([-1.5, 2.5])})
    wrong = PYTHON.replace("x * 2", "abs(x) * 2")
    assert [run(*options, python=wrong).exit_code for options in ([], ["--input", "x.mat"])] == [0, 1]


def test_a_mat_file_that_lacks_an_argument(run, tmp_path):
    savemat(tmp_path / "x.mat", {"name": "abc", "x": 1.5})
    done = run("--input", "x.mat", matlab=FUNCTION[0], python=FUNCTION[1])
    assert (done.exit_code, "`n`" in done.output) == (2, True)


@pytest.mark.parametrize(
    ("options", "python", "shown"),
    [
        (["--map", "A=gain"], PYTHON.replace("A", "gain"), "gain"),
        (["--ignore", "A"], PYTHON.replace("x * 2", "0").replace("A + 1", "x * 2 + 1"), "ignore"),
        (["--rtol", "1e-6"], PYTHON.replace("* 2", "* 2.0000001"), "1e-06"),
    ],
    ids=["map", "ignore", "rtol"],
)
def test_an_option_that_loosens_the_check_shows_in_its_output(run, options, python, shown):
    done = run(*options, python=python)
    assert (done.exit_code, shown in done.output) == (0, True), done.output


def test_seeds(run):
    done = run("--seeds", "3", matlab="y = rand * 2;", python="y = np.random.rand() * 2")
    assert (done.exit_code, "3 seeds" in done.output) == (0, True)


def test_path(run, tmp_path):
    write(tmp_path / "lib/twice.m", "function r = twice(v)\nr = 2 * v;\nend\n")
    matlab = MATLAB.replace("x * 2", "twice(x)")
    assert [run(*options, matlab=matlab).exit_code for options in ([], ["--path", "lib"])] == [2, 0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--map", "A"], "--map"),
        (["--same", "A"], "--same"),
        (["--rtol", "2"], "rtol"),
        (["--brief", "--explain"], "--explain"),
        (["--seeds", "0"], "--seeds"),
        (["--timeout", "0"], "--timeout"),
        (["--timeout", "nan"], "timeout"),
        (["--pkg", "absent"], "absent"),
        (["--input", "absent.mat"], "absent.mat"),
        (["--input", "model.py"], "model.py"),
        (["--json", "model.m"], "model.m"),
        (["--json", "model.py"], "model.py"),
        (["--junit", "model.py"], "model.py"),
        (["--html", "model.py"], "model.py"),
        (["--json", "model.m/out.json"], "model.m"),
    ],
)
def test_a_bad_option_is_refused_and_nothing_is_overwritten(run, tmp_path, options, words):
    done = run(*options)
    assert (done.exit_code, words in done.output) == (2, True), done.output
    assert (tmp_path / "model.m").read_text() == MATLAB
    assert (tmp_path / "model.py").read_text().endswith(PYTHON)


@pytest.mark.parametrize(("rule", "option"), [("fewer-outputs", "--outputs"), ("groups-numbered-otherwise", "--same")])
def test_the_option_that_a_doubt_about_an_output_prints_settles_it(run, rule, option):
    pair = {"matlab": RULES[rule].matlab, "python": RULES[rule].python}
    doubted = run(**pair)
    assert doubted.exit_code == 3
    value = doubted.output.partition(option)[2].split()[0].rstrip(".")
    assert run(option, value, **pair).exit_code == 0
