"""Bad input gives the verdict "error" with its cause and place, and the next check works."""

import os
import signal
import threading
import time

import numpy as np
import psutil
import pytest

from parity_tests.isolation.watching import has_written
from parity_tests.parity.pairs import Pair
from pyport.parity import CannotRun, check, run_port, run_reference
from pyport.parity.isolation.scratch import scratch_folder
from pyport.parity.octave.locate import find_octave
from pyport.parity.octave.packages import how_to_get
from pyport.parity.octave.session import shared_session

pytestmark = pytest.mark.octave

MATLAB, PYTHON = "x = [1.5 2.5];\ny = x * 2;\n", "x = np.array([1.5, 2.5])\ny = x * 2\n"
WAITS = "x = 1;\nf = fopen('started', 'w');\nwhile true\nend\n"


@pytest.fixture(autouse=True)
def the_next_check_works(tmp_path):
    yield
    Pair(tmp_path / "next", MATLAB, PYTHON).matches()


def refused(result, words="", file=None, lines=()):
    assert (result.verdict, result.exit_status) == ("error", 2), result.summary
    assert words in result.failure.message
    assert "pyport_" not in result.failure.message
    if file:
        assert result.failure.location.file.name == file
        assert result.failure.location.line in lines


def once_started(folder, action):
    def wait():
        deadline = time.monotonic() + 30
        while not has_written(scratch_folder(), folder / "started") and time.monotonic() < deadline:
            time.sleep(0.01)
        action()

    threading.Thread(target=wait, daemon=True).start()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("z = (x + ;", ""),
        ("z = 'open;", ""),
        ("z = x +* 2;", ""),
        ("end", ""),
        ("z\N{NO-BREAK SPACE}= x;", "no-break space"),
        ("z = \N{LEFT SINGLE QUOTATION MARK}a\N{RIGHT SINGLE QUOTATION MARK};", "quot"),
        ("z = x \N{EN DASH} 1;", "dash"),
        ("z = (1:2)(:);", ""),
    ],
)
def test_matlab_that_cannot_be_read(pair, line, words):
    refused(pair(MATLAB + line + "\nw = 1;\n", PYTHON).check(), words, "model.m", [3])


def test_octaves_own_syntax_is_no_bad_input(pair):
    pair(MATLAB + "y += 2;\nif x, z = 1; endif\n# a comment", PYTHON + "y += <<2|3>>\nz = 1").proves()


def test_a_loop_with_no_end(pair):
    refused(pair(MATLAB + "for i = 1:2\n z = i;\n", PYTHON).check(), "", "model.m", [3, 4, 5])


@pytest.mark.parametrize("line", ["z = (x +", "  z = 1", "return 1", "z\N{NO-BREAK SPACE}= 1", "print 'a'", "z = 1\0"])
def test_python_that_cannot_be_read(pair, line):
    result = pair(MATLAB, PYTHON + line + "\n").check()
    refused(result, "", *(() if "\0" in line else ("model.py", [4])))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("z = x(3);", "out of bound"),
        ("z = misspelt(x);", "misspelt"),
        ("z = x * x;", "nonconformant"),
        ("error('my:id', 'It is %d%% wrong', 5);", "It is 5% wrong"),
        ("error('잘못');", "잘못"),
        ("z = imread('absent.bmp');", "absent.bmp"),
        ("load absent.mat", "absent.mat"),
        ("z = input('How many? ');", "input"),
        ("z = nope.field;", "nope"),
    ],
)
@pytest.mark.both_octaves
def test_an_error_in_octave(pair, line, words):
    refused(pair(MATLAB + line, PYTHON).check(), words, "model.m", [3])


def test_an_error_in_a_helper_is_placed_there(pair):
    files = {"helper.m": "function r = helper(x)\n\nr = x(3);\nend\n"}
    refused(pair(MATLAB + "z = helper(x);", PYTHON, files).check(), "out of bound", "helper.m", [3])


def test_a_syntax_error_in_a_helper_is_placed_there(pair):
    files = {"helper.m": "function r = helper(x)\n\nr = (x;\nend\n"}
    refused(pair(MATLAB + "z = helper(x);", PYTHON, files).check(), "", "helper.m", [3])


def test_a_broken_file_that_nothing_uses_does_no_harm(pair):
    pair(MATLAB, PYTHON, {"draft.m": "r = (;\n", "draft.py": "def (\n"}).matches()


@pytest.mark.both_octaves
def test_what_octave_lacks_is_called_octaves_gap(pair):
    both = pair(MATLAB + "z = readtable('a.csv');", PYTHON.replace("* 2", "* <<2|3>>"))
    result = both.check()
    assert result.verdict == "inconclusive"
    assert "gap in Octave" in result.summary and "model.m:3" in result.summary
    assert both.catches().variable == "y"


@pytest.mark.both_octaves
def test_a_package_that_is_not_there(pair):
    result = pair(MATLAB, PYTHON).check(packages=["absent"])
    refused(result, "absent")
    assert result.failure.message.endswith(how_to_get("absent", find_octave()))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("z = x[2]", "IndexError"),
        ("import absent", "absent"),
        ("raise SystemExit('no data')", "no data"),
        ("raise SystemExit(3)", "3"),
        ("raise GeneratorExit", "GeneratorExit"),
        ("z = np.linalg.eigh(x)", "LinAlgError"),
        ("z = np.random.randn(-1)", "ValueError"),
        ("f = lambda: f(); f()", "RecursionError"),
    ],
)
def test_an_error_in_python(pair, line, words):
    refused(pair(MATLAB, PYTHON + line).check(), words, "model.py", [4])


@pytest.mark.both_octaves
def test_endless_recursion_in_octave(pair):
    refused(pair("y = f(1);\nfunction r = f(n)\nr = f(n + 1);\nend", PYTHON).check(), "depth", "model.m", [2, 3])


@pytest.mark.parametrize("body", ["", "fprintf('.');", "k = 1;", "try, k = inv(eye(9)); catch, end"])
@pytest.mark.both_octaves
def test_an_endless_loop_in_octave(pair, body):
    pid = shared_session().pid
    result = pair(f"x = 1;\nwhile true\n{body}\nend", PYTHON).check(timeout=0.3)
    refused(result, "--timeout", "model.m", [2, 3] if body else [1, 2, 3])
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "k = 1",
        "print('.')",
        "__import__('time').sleep(99)",
        "try: k = sum(range(999))\n    except Exception: pass",
    ],
)
def test_an_endless_loop_in_python(pair, body):
    with pytest.raises(CannotRun, match="--timeout") as caught:
        run_port(pair(MATLAB, PYTHON + f"while True:\n    {body}\n").port, timeout=0.2)
    assert caught.value.failure.location.line in (4, 5, 6)


def test_an_endless_loop_in_the_port_ends_the_check(pair):
    refused(pair(MATLAB, PYTHON + "while True:\n    k = 1\n").check(timeout=2), "--timeout", "model.py", [4, 5])


def test_a_mistake_that_makes_the_port_loop_for_ever_is_named(pair):
    pair("v = 9.5;\nwhile v > 1\n v = v / 2;\nend", "v = 9.5\nwhile v > 1:\n    v = v <</|+>> 2").proves(timeout=2)


@pytest.mark.both_octaves
def test_a_killed_octave(pair, tmp_path):
    pid = shared_session().pid
    once_started(tmp_path, lambda: os.kill(pid, signal.SIGKILL))
    refused(pair(WAITS, PYTHON).check(), "killed")
    assert not psutil.pid_exists(pid)


def test_an_octave_killed_between_checks(pair):
    session = shared_session()
    os.kill(session.pid, signal.SIGKILL)
    while session.is_alive:
        time.sleep(0.01)
    pair(MATLAB, PYTHON).matches()


@pytest.fixture
def hears_ctrl_c():
    """A test run that a shell started in the background ignores SIGINT."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, handler)


@pytest.mark.both_octaves
def test_ctrl_c_while_octave_runs(pair, tmp_path, hears_ctrl_c):
    pid = shared_session().pid
    once_started(tmp_path, lambda: os.kill(os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        pair(WAITS, PYTHON).check()
    assert not psutil.pid_exists(pid)


def test_ctrl_c_while_the_port_runs(pair, tmp_path, hears_ctrl_c):
    home = os.getcwd()
    once_started(tmp_path, lambda: os.kill(os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        pair(MATLAB, "open('started', 'w').close()\nwhile True:\n    k = 1\n").check()
    assert os.getcwd() == home


def test_a_reference_that_leaves_octave_early_is_no_match(pair):
    assert pair(MATLAB + "if false, end\nfeval('exit');\nz = y + 1;", PYTHON + "z = y + 2").check().verdict != "match"


def test_files_that_are_not_what_was_asked_for(pair, tmp_path):
    both = pair(MATLAB, PYTHON)
    (tmp_path / "folder.m").mkdir()
    (tmp_path / "binary.m").write_bytes(bytes(range(256)))
    refused(check(tmp_path / "absent.m", both.port), "absent.m")
    refused(check(both.ref, tmp_path / "absent.py"), "absent.py")
    refused(check(tmp_path / "folder.m", both.port), "folder.m")
    refused(check(tmp_path / "binary.m", both.port))
    refused(check(both.port, both.ref), "comes first")
    refused(check(both.ref, f"{both.port}:absent"), "absent")
    refused(both.check(paths=[tmp_path / "nowhere"]), "nowhere")


@pytest.mark.parametrize(
    "options",
    [{"rtol": -1}, {"rtol": float("nan")}, {"timeout": -1}, {"inputs": {"x": object()}}],
)
def test_options_that_make_no_sense(pair, options):
    refused(pair(MATLAB, PYTHON).check(**options))


def test_arguments_that_do_not_fit(pair):
    refused(pair(MATLAB, PYTHON).check(1.0), "script")
    function = pair("function y = model(x)\ny = x * 2;\nend", "def model(x):\n    return x * 2")
    refused(function.check(1.0, 2.0), "2 were given")
    refused(function.check(), "x")
    refused(function.check(inputs={"x": 1.0}), "function")
    refused(function.check(np.sin))


def test_running_one_side_alone_raises(pair):
    both = pair(MATLAB + "z = x(3);", PYTHON + "z = x[2]")
    with pytest.raises(CannotRun, match=r"model\.m:3"):
        run_reference(both.ref)
    with pytest.raises(CannotRun, match=r"model\.py:4"):
        run_port(both.port)
