"""How a run starts and ends, and what crosses between it and us."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil
import pytest

from parity_tests.isolation.watching import has_written, is_running, wait_until
from pyport.parity import CannotRun
from pyport.parity.isolation import interpreter, pickling, run_in_child, warm_up


def evaluate(code, folder, **options):
    return run_in_child("builtins:eval", code, folder=folder, timeout=60, **options)


@pytest.mark.parametrize(
    ("line", "death", "is_located"),
    [
        ("os._exit(0)", "It left through os._exit(0).", False),
        ("os._exit(3)", "It left through os._exit(3).", False),
        ("__import__('ctypes').string_at(0)", "It was killed by SIGSEGV.", True),
        ("os.abort()", "It was killed by SIGABRT.", True),
        ("os.kill(os.getpid(), 9)", "It was killed by SIGKILL.", False),
        ("sys.exit(2)", "It stopped with SystemExit: 2.", True),
        ("input()", "It stopped with EOFError: EOF when reading a line.", True),
    ],
)
def test_a_death_is_told_with_what_was_written_until_then(project, line, death, is_located):
    project.folder = project.write("../얼굴 é/x", "").parent.resolve()
    run = project.attempt(f"Path('so far').write_text('1')\n{line}")
    assert (run.value, run.death, run.timed_out, run.files) == (None, death, False, {"so far": b"1"})
    assert ((str(project.folder / "port.py"), 4) in run.stack) == is_located


STARTS_OTHERS = """import subprocess
others = [subprocess.Popen(['sleep', '99'], start_new_session=apart) for apart in (False, True)]
orphan = subprocess.check_output('setsid sleep 99 > /dev/null & echo $!', shell=True, text=True)
Path('pids').write_text(' '.join(map(str, [os.getpid(), orphan, *(other.pid for other in others)])))
"""


@pytest.mark.parametrize("ending", ["", "os._exit(0)", "sum(range(10**15))"])
def test_a_run_takes_with_it_all_that_it_started(project, ending):
    run = project.attempt(STARTS_OTHERS + ending, timeout=1)
    assert not any(psutil.pid_exists(int(pid)) for pid in run.files["pids"].split())
    if "sum" in ending:
        assert (run.timed_out, run.death) == (True, "It did not finish in 1 s.")
        assert run.stack[-1] == (str(project.folder / "port.py"), 7)
    assert project.python("value = 1").value == 1


def test_nothing_that_a_run_prints_or_closes_gets_in_the_way(project):
    code = "for out in 1, 2: os.write(out, b'ended 0\\n' * 10**5)\nprint('x' * 10**6)\nos.closerange(0, 99)\nvalue = 1"
    assert project.python(code).value == 1


def test_a_run_ends_as_python_would(project):
    code = """import atexit, threading, time
atexit.register(Path('at exit').write_text, 'a')
threading.Thread(target=lambda: time.sleep(0.05) or Path('late').write_text('b')).start()"""
    assert project.python(code).files == {"at exit": b"a", "late": b"b"}


def test_each_run_starts_afresh(project, monkeypatch):
    code = """import random, numpy
value = random.random(), numpy.random.rand(), hasattr(numpy, 'mark'), os.environ['MPLBACKEND'], os.environ['GIVEN']
numpy.mark = os.environ['GIVEN'] = 'set'"""
    runs = []
    for given in "ab":
        monkeypatch.setenv("GIVEN", given)
        runs.append(project.python(code).value)
    assert [run[2:] for run in runs] == [(False, "Agg", "a"), (False, "Agg", "b")]
    assert runs[0][0] != runs[1][0] and runs[0][1] != runs[1][1]


def test_one_warm_interpreter_serves_every_run(tmp_path):
    preload = ["no_such_module", "colorsys"]
    warm_up(None, preload)
    code = "__import__('os').getppid(), 'colorsys' in __import__('sys').modules"
    first, second = (evaluate(code, tmp_path, preload=preload).value for _ in range(2))
    assert first == second and first[1]
    os.kill(first[0], signal.SIGKILL)
    assert wait_until(lambda: not psutil.pid_exists(first[0]))
    assert evaluate(code, tmp_path, preload=preload).value[0] != first[0]


def test_a_part_of_a_library_that_one_run_loaded_is_there_for_the_next(tmp_path):
    code = "[name in __import__('sys').modules or not __import__(name) for name in ('xml.sax', 'colorsys')]"
    assert [evaluate(code, tmp_path, preload=["xml"]).value for _ in range(2)] == [[False, False], [True, False]]


def test_idle_interpreters_do_not_pile_up(tmp_path, monkeypatch):
    monkeypatch.setattr(interpreter, "_MOST_IDLE", 1)
    monkeypatch.setattr(interpreter, "_idle", [])
    pids = [evaluate("__import__('os').getppid()", tmp_path, preload=[name]).value for name in ("json", "csv")]
    assert list(map(psutil.pid_exists, pids)) == [False, True]


@dataclass
class Point:
    x: float


def test_lambdas_and_classes_of_a_test_cross_both_ways(project):
    run = project.python("f, point = given\nvalue = type(point)(f(point.x))", (lambda x: x * 2, Point(1.5)))
    assert run.value == Point(3)


def test_what_cannot_cross_is_named(project):
    with pytest.raises(CannotRun, match=r"An input cannot be handed .* 'generator'"):
        project.attempt("", (k for k in "a"))
    assert "'generator'" in project.attempt("value = (k for k in 'a')").death


def test_runs_from_several_threads_keep_their_own_views(project):
    code = "open('o.txt', 'a').write('{}'), __import__('time').sleep(0.05)"
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda k: evaluate(code.format(k), project.folder), range(6)))
    assert [run.files for run in runs] == [{"o.txt": b"old%d" % k} for k in range(6)]


def test_a_fork_of_ours_gets_its_own_interpreter_and_takes_it_along(project):
    code, (ours, theirs) = "__import__('os').getppid()", multiprocessing.Pipe()
    before = evaluate(code, project.folder).value
    fork = multiprocessing.get_context("fork").Process(target=lambda: theirs.send(evaluate(code, project.folder).value))
    fork.start()
    fork.join(60)
    assert ours.poll() and (other := ours.recv()) != before == evaluate(code, project.folder).value
    assert wait_until(lambda: not psutil.pid_exists(other) or not is_running(psutil.Process(other)), 10)


@pytest.mark.parametrize("request_", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
def test_however_we_end_nothing_is_left(project, repository, tmp_path_factory, request_):
    scratch = tmp_path_factory.mktemp("scratch")
    port = "import os\nfrom pathlib import Path\n" + STARTS_OTHERS + "os.remove('o.txt')\nsum(range(10**15))"
    program = "import signal; from pyport.parity.isolation import *; signal.signal(2, signal.default_int_handler); "
    program += f"run_in_child('builtins:exec', 'exec(%r, {{}})' % {port!r}, folder={str(project.folder)!r}, timeout=99)"
    environment = os.environ | repository | {"TMPDIR": str(scratch)}
    process = psutil.Popen([sys.executable, "-c", program], env=environment, stderr=subprocess.DEVNULL)
    assert wait_until(lambda: has_written(scratch, project.folder / "pids"))
    children = process.children(recursive=True)
    process.send_signal(request_)
    process.wait(60)
    assert len(children) == 6
    assert wait_until(lambda: not any(map(is_running, children)), 10)
    assert not list(scratch.iterdir())


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare")
    venv.create(folder, symlinks=True)
    return folder / "bin/python"


@pytest.fixture(scope="module")
def other_python(tmp_path_factory):
    """It has NumPy and nothing else. PYPORT_OTHER_PYTHON names one of another version."""
    if named := os.environ.get("PYPORT_OTHER_PYTHON"):
        return Path(named)
    folder = tmp_path_factory.mktemp("other")
    venv.create(folder, symlinks=True)
    for package in Path(np.__file__).parents[1].glob("numpy*"):
        (next(folder.glob("lib/*/site-packages")) / package.name).symlink_to(package)
    return folder / "bin/python"


def test_another_python_sees_pyport_and_nothing_else_of_ours(project, other_python, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    code = "[bool(__import__('importlib.util').util.find_spec(name)) for name in ('pyport', 'psutil', 'parity_tests')]"
    run = evaluate(
        f"{code}, __import__('pathlib').Path('../data/x.txt').write_text('1')", project.folder, python=other_python
    )
    assert (run.value, run.files) == (([True, False, False], 1), {"../data/x.txt": b"1"})


def test_arrays_cross_to_another_python_and_back(tmp_path, other_python):
    arrays = [
        np.asfortranarray(np.arange(24, dtype=np.float32).reshape(2, 3, 4)),
        np.arange(24).reshape(2, 3, 4).transpose(1, 0, 2),
        np.uint8(3),
        np.array(["é", "ab"]),
        np.array([1j, "a", None], object),
        np.ma.array([1.5, 2], mask=[0, 1]),
        np.rec.array([(1, 2.5)], names="a,b"),
        Path("a"),
    ]
    run = run_in_child("builtins:list", arrays, folder=tmp_path, timeout=60, python=other_python)
    assert list(map(repr, run.value)) == list(map(repr, arrays))


def test_an_array_of_numpy_1_is_read(tmp_path):
    (tmp_path / "old").write_bytes(pickle.dumps(np.arange(3), 2).replace(b"numpy._core", b"numpy.core"))
    assert pickling.load(tmp_path / "old").tolist() == [0, 1, 2]


def test_a_python_that_cannot_serve_is_refused(tmp_path, bare_python):
    (tmp_path / "text").write_text("no program")
    for python, words in [
        (bare_python, "has no NumPy"),
        (tmp_path / "absent", "cannot be run as Python: No such file"),
        (tmp_path / "text", "cannot be run as Python: Permission denied"),
        (Path("true"), "does not answer as Python does"),
    ]:
        warm_up(python, ())
        with pytest.raises(CannotRun, match=f"{python} .*{words}"):
            evaluate("1", tmp_path, python=python)
