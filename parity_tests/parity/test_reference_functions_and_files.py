"""Projects as people keep them: functions, helpers, folders, data files and encodings."""

import numpy as np
import pytest
from scipy.io import savemat

from parity_tests.parity.pairs import Pair, places
from pyport import scripts
from pyport.parity import Differently, check

pytestmark = pytest.mark.octave

X = np.array([1.5, 2.25, 4.75, 8.5])
MATLAB, PYTHON = "x = [1.5 2.5];\ny = x * 2;\n", "x = np.array([1.5, 2.5])\ny = x * <<2|3>>\n"
TWICE = "function r = twice(v)\nr = 2 * v;\nend\n", "def twice(v):\n    r = <<2|3>> * v\n    return r\n"


def test_a_function_with_several_outputs(pair):
    _, wrong = pair(
        "function [m, s] = model(x)\nm = mean(x);\ns = std(x);\nend",
        "def model(x):\n    return x.mean(), x.std(ddof=<<1|0>>)",
    ).proves(X)
    assert wrong.variable == "s"


def test_the_ports_function_may_be_named(pair):
    both = pair(
        "function m = model(x)\nm = mean(x);", "def fit(x):\n    return x.mean()\ndef other(x):\n    return x.max()"
    )
    assert [check(both.ref, f"{both.port}:{name}", X).verdict for name in ("fit", "other")] == ["match", "diverged"]


def test_a_main_guard_does_not_run_when_a_function_is_checked(pair):
    pair(TWICE[0], TWICE[1] + "if __name__ == '__main__':\n    raise SystemExit('usage')", name="twice").proves(X)


def test_each_side_may_take_an_argument_in_its_own_form(pair):
    pair("function v = model(x, k)\nv = x(k);\nend", "def model(x, k):\n    v = x[<<k|k - 1>>]\n    return v").proves(
        X, Differently(matlab=np.array([1, 3]), python=np.array([0, 2]))
    )


def test_a_function_that_changes_its_argument_diverges_and_leaves_the_callers_alone(pair):
    given = X.copy()
    port = "def model(x):\n    x = x<<.copy()|>>\n    x[0] = x[1]\n    return x"
    result = pair("function x = model(x)\nx(1) = x(2);\nend", port).rejects(given)
    assert [(each.kind, each.python.line) for each in result.divergences] == [("argument", 4)]
    assert given.tolist() == X.tolist()


@pytest.mark.parametrize("end", ["end\n", ""])
def test_subfunctions(pair, end):
    matlab = f"function y = model(x)\ny = twice(x) + 1;\n{end}function r = twice(v)\nr = 2 * v;\n{end}"
    pair(matlab, TWICE[1] + "def model(x):\n    y = twice(x) + 1\n    return y").proves(X)


def test_a_nested_function(pair):
    pair(
        "function s = model(x)\ns = 0;\nadd(x(1));\nadd(x(2));\n function add(v)\n  s = s + v;\n end\nend",
        "def model(x):\n    s = 0\n    def add(v):\n        nonlocal s\n        s = s <<+|->> v\n"
        "    add(x[0])\n    add(x[1])\n    return s",
    ).proves(X)


def test_a_script_written_as_a_function(pair):
    pair("function model\n" + MATLAB + "disp(y)\nend", PYTHON + "print(y)").proves()


def test_a_script_that_calls_a_script(pair):
    files = {"settings.m": "gain = 2.5;\n", "settings.py": "gain = <<2.5|3.5>>\n"}
    pair("settings;\ny = gain * 2;", "from settings import *\ny = gain * 2", files).proves()


def test_a_script_that_runs_a_script(pair):
    pair(
        "run('lib/setup.m');\ny = gain * 2;", "gain = <<2.5|3.5>>\ny = gain * 2", {"lib/setup.m": "gain = 2.5;\n"}
    ).proves()


@pytest.mark.parametrize(
    ("file", "start", "call"),
    [
        ("private/twice.m", "", "twice"),
        ("+kit/twice.m", "", "kit.twice"),
        ("lib/twice.m", "addpath('lib');", "twice"),
        ("lib/deep/twice.m", "addpath(genpath(fullfile(fileparts(mfilename('fullpath')), 'lib')));", "twice"),
        ("lib/twice.m", "cd lib", "twice"),
    ],
)
def test_a_helper_in_a_folder(pair, file, start, call):
    matlab = f"function y = model(x)\n{start}\ny = {call}(x);\nend"
    pair(matlab, "def model(x):\n    y = <<2|3>> * x\n    return y", {file: TWICE[0]}).proves(X)


def test_a_class_of_the_users(pair):
    gain = "classdef Gain\nproperties\nk = 1;\nend\nmethods\nfunction o = Gain(k)\no.k = k;\nend\n"
    gain += "function r = apply(o, v)\nr = o.k * v;\nend\nend\nend\n"
    pair("g = Gain(2);\ny = g.apply(1.5);", "y = <<2|3>> * 1.5", {"Gain.m": gain}).proves()


def test_code_in_other_folders_is_traced_through_paths(pair, tmp_path):
    files = {"m/twice.m": TWICE[0], "py/kit/__init__.py": "from .core import twice", "py/kit/core.py": TWICE[1]}
    both = pair("y = twice(1.5);", "from kit import twice\ny = twice(1.5)", files)
    assert both.proves(paths=[tmp_path / "m", tmp_path / "py"])[1].matlab.file.name == "twice.m"


def test_a_port_inside_a_package(pair, tmp_path):
    files = {"kit/__init__.py": "", "kit/core.py": TWICE[1], "kit/port.py": "from .core import twice\ny = twice(1.5)"}
    both = pair("y = twice(1.5);", "", files | {"twice.m": TWICE[0]})
    both.port = tmp_path / "kit/port.py"
    both.proves()


@pytest.mark.parametrize("loading", ["load data.mat", "load('data', 'x');", "d = load('data.mat');\nx = d.x;"])
def test_a_mat_file_beside_the_script(pair, tmp_path, loading):
    savemat(tmp_path / "data.mat", {"x": X})
    pair(
        loading + "\ny = x * 2;", "from scipy.io import loadmat\nx = loadmat('data.mat')['x']<<| + 1>>\ny = x * 2"
    ).proves()


@pytest.mark.parametrize(
    "loading",
    ["x = load('data.txt');", "x = dlmread('data.txt');", "f = fopen('data.txt');\nx = fscanf(f, '%f');\nfclose(f);"],
)
def test_a_text_file_beside_the_script(pair, loading):
    pair(loading + "\ny = x * 2;", "x = np.loadtxt('data.txt')\ny = x * <<2|3>>", {"data.txt": "1.5\n2.5\n"}).proves()


def test_a_file_opened_and_closed_in_one_statement(pair, tmp_path):
    result = pair("fclose(fopen('made.txt', 'w'));\n" + MATLAB, "open('made.txt', 'w').close()\n" + PYTHON).matches()
    assert (result.reference.files, (tmp_path / "made.txt").exists()) == ({"made.txt": b""}, False)


def test_cd(pair):
    pair(
        "cd data\nx = load('x.txt');\ncd ..\ny = twice(x);",
        TWICE[1] + "import os\nos.chdir('data')\nx = np.loadtxt('x.txt')\ny = twice(x)",
        {"data/x.txt": "1.5 2.5\n", "twice.m": TWICE[0]},
    ).proves()


def test_assignin(pair):
    pair("put();\ny = k * 2;\nfunction put()\nassignin('caller', 'k', 2.5);\nend", "k = 2.5\ny = k * <<2|3>>").proves()


def test_a_question_is_answered_by_an_input(pair):
    pair("n = input('How many? ');\ny = n * 2;", "n = float(input('How many? '))\ny = n * <<2|3>>").proves(
        inputs={"n": 4.0}
    )


@pytest.mark.parametrize("ending", ["exit", "quit;", "exit(0);"])
def test_a_script_that_ends_by_leaving(pair, ending):
    pair(MATLAB + ending, PYTHON).proves()


@pytest.mark.parametrize(
    ("comment", "encoding", "line_end"),
    [
        ("a", "utf-8", "\r\n"),
        ("a", "utf-8", "\r"),
        ("얼굴", "utf-8-sig", "\n"),
        ("얼굴 인식", "cp949", "\r\n"),
        ("é…\xa0", "cp1252", "\n"),
    ],
)
def test_a_file_as_people_save_it(pair, comment, encoding, line_end):
    both = pair("", PYTHON)
    text = f"%% {comment}\nx = [1.5 ...\n\t2.5];  % {comment}\ndisp('{comment}')\ny = x * 2;"
    both.ref.write_bytes(text.replace("\n", line_end).encode(encoding))
    assert both.proves()[1].matlab.line == 5


def test_a_port_with_a_byte_order_mark_and_windows_line_ends(pair):
    both = pair(MATLAB, PYTHON)
    both.port.write_text(both.port.read_text().replace("* 2", "* 3"), encoding="utf-8-sig", newline="\r\n")
    assert places(both.check()) == [("y", 2, 3)]


@pytest.mark.parametrize("folder", ["my files", "얼굴 인식", "it's [50%] $HOME", "a:b"])
def test_a_folder_of_any_name(tmp_path, folder):
    files = {"twice.m": TWICE[0], "x.txt": "1.5"}
    Pair(tmp_path / folder, "y = twice(load('x.txt'));", TWICE[1] + "y = twice(np.loadtxt('x.txt'))", files).proves()


def test_each_change_to_the_published_lda_listing_is_named_and_no_consequence(shared):
    result = check(
        shared / "originals/lda_post.m", f"{scripts.__path__[0]}/lda_three_classes.py", strict=True, fixes=False
    )
    named = [(each.variable, each.matlab.line) for each in result.divergences]
    assert named == [("mu", 29), ("sw", 38), ("SB", 43), ("v2", 69), ("v3", 82), ("v4", 94)]
