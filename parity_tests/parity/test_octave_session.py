"""One warm Octave serves every check, and no check may colour the next."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import scipy.sparse

from parity_tests.parity.pairs import Pair
from pyport.parity import run_reference
from pyport.parity.octave.session import shared_session

pytestmark = pytest.mark.octave

MATLAB, PYTHON = "x = [1.5 2.5];\ny = x * 2;\n", "x = np.array([1.5, 2.5])\ny = x * <<2|3>>\n"


def test_the_session_stays_warm(pair):
    pid = shared_session().pid
    pair(MATLAB, PYTHON).proves()
    assert shared_session().pid == pid


@pytest.mark.parametrize(
    "line",
    [
        "restoredefaultpath;",
        "disp('PEXPECT_PROMPT>'); disp('octave:1> '); fprintf('PEXPECT_PROMPT_\\n');",
        "disp(repmat('a', 1, 1e6));",
        "warning('careful'); fprintf(2, 'error: not really\\n');",
        "clear all; clear classes; clear functions; clear global;",
        "more on; echo on; format bank;",
        "warning('error', 'Octave:singular-matrix'); warning('on', 'all');",
        "cd ..;",
        "dbstop if error",
    ],
)
def test_a_script_cannot_upset_the_session(pair, line):
    pair(line + "\n" + MATLAB, PYTHON).proves()
    pair("y = inv([1 1; 1 1]);", "y = np.full((2, 2), np.inf)").matches()


def test_nothing_is_left_from_the_last_check(pair, tmp_path):
    counter = {"lib/count.m": "function r = count()\npersistent n\nif isempty(n), n = 0; end\nn = n + 1;\nr = n;\nend"}
    first = pair("global G\nG = 1;\naddpath lib\nold = count();", "", counter)
    assert [run_reference(first.ref).variables["old"] for _ in range(2)] == [1, 1]
    second = Pair(tmp_path / "other", "global G\nleft = [exist('old'), numel(G), exist('count.m')];", "")
    assert not run_reference(second.ref).variables["left"].any()


def test_an_edited_helper_is_read_again(pair):
    for factor in 2, 3:
        files = {"f.m": f"function r = f(x)\nr = x * {factor};\nend", "tools.py": f"def f(x):\n    return x * {factor}"}
        result = pair("y = f(1.5);", "from tools import f\ny = f(1.5)", files).matches()
        assert result.reference.variables["y"] == 1.5 * factor


@pytest.mark.parametrize("name", ["test", "mean", "plot", "my script-2", "2nd", "얼굴"])
def test_the_named_file_runs_whatever_its_name(pair, name):
    pair(MATLAB, PYTHON, name=name).proves()


@pytest.mark.parametrize("name", ["mean", "pca", "rand", "eig", "plot", "disp"])
def test_the_users_function_wins_over_octaves(pair, name):
    files = {f"{name}.m": f"function r = {name}(x)\nr = x + 40;\nend"}
    assert run_reference(pair(f"y = {name}(2);", "", files).ref).variables["y"] == 42


def test_no_package_is_loaded_unasked(pair):
    ref = pair("n = sum(cellfun(@(p) p.loaded, pkg('list')));", "").ref
    assert run_reference(ref).variables["n"] == 0


@pytest.mark.parametrize(
    ("value", "kind", "shape"),
    [
        (3, "double", [1, 1]),
        (np.int64(3), "double", [1, 1]),
        (np.arange(3), "double", [3, 1]),
        (np.ones((2, 3), np.uint8), "uint8", [2, 3]),
        (np.ones((2, 3, 4), np.float32), "single", [2, 3, 4]),
        (np.array([True, False]), "logical", [2, 1]),
        (np.array([[1 + 2j, 3]]), "double", [1, 2]),
        (np.zeros((0, 3)), "double", [0, 3]),
        (scipy.sparse.eye_array(2, format="csr"), "double", [2, 2]),
        ("it's", "char", [1, 4]),
        ({"a": 1.5, "b": {"c": "k"}}, "struct", [1, 1]),
    ],
)
def test_an_argument_keeps_its_class_and_shape(pair, value, kind, shape):
    both = pair(
        "function y = model(x)\nkind = class(x);\nshape = size(x);\ny = x;\nend",
        "def model(x):\n    y = x\n    return y",
    )
    found = run_reference(both.ref, value).variables
    assert (found["kind"], np.ravel(found["shape"]).tolist()) == (kind, shape)
    both.matches(value, ignore=["kind", "shape"])


@pytest.mark.parametrize("text", ["얼굴 사진 é", "'); error('ran'); %", "two\nlines\\n %d"])
def test_text_reaches_octave_whole_and_stays_text(pair, text):
    assert run_reference(pair("s = '';\nt = [s '!'];", "").ref, inputs={"s": text}).variables["t"] == text + "!"


def test_values_come_back_with_their_class(pair):
    found = run_reference(
        pair("b = [true false];\nu = uint8(7);\nz = 1 + 2i;\nn = intmax('int64') - 1;", "").ref
    ).variables
    assert (found["b"].dtype, found["u"].dtype, found["z"], int(found["n"])) == (bool, np.uint8, 1 + 2j, 2**63 - 2)


def test_the_users_files_are_untouched(pair, tmp_path, monkeypatch):
    files = {"octave-workspace": "mine", "f.m": "function r = f(x)\nr = x;\nend", "tools.py": "k = 1"}
    both = pair(MATLAB + "y = f(y);", "import tools\n" + PYTHON, files)
    monkeypatch.chdir(tmp_path)

    def state():
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in tmp_path.rglob("*")}

    before = state()
    both.proves()
    assert state() == before


def test_the_port_leaves_the_process_as_it_was(pair):
    def state():
        return os.getcwd(), sys.path[:], sys.stdout, np.geterr(), np.get_printoptions(), os.environ.get("PORT_SET")

    before = state()
    np.random.seed(5)
    meddling = (
        "import os, sys, tools\nos.chdir('..')\nsys.path.append('x')\nnp.seterr(all='raise')\nnp.set_printoptions(2)\n"
    )
    pair(
        MATLAB, meddling + "np.random.seed(1)\nos.environ['PORT_SET'] = '1'\n" + PYTHON, {"tools.py": "k = 1"}
    ).matches()
    assert (state(), "tools" in sys.modules) == (before, False)
    assert np.random.rand() == np.random.RandomState(5).rand()


def test_checks_from_several_threads_keep_their_own_results(tmp_path):
    pairs = [Pair(tmp_path / str(k), f"x = 1.5;\ny = x * {k};", f"x = 1.5\ny = x * {k}") for k in range(4)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda each: each.matches(timeout=10), pairs))
    assert [result.reference.variables["y"] for result in results] == [0, 1.5, 3, 4.5]
