"""Databases, shell scripts, and writes that nothing can stop: the real files stay as they are, or pyport says so."""

import contextlib
import os
import sqlite3
import subprocess
import sys

import pytest

from parity_tests.parity.pairs import Pair, write
from pyport.parity.isolation import attributes


@pytest.fixture
def database(project):
    """In WAL mode, and still open: its one row is not yet in the main file."""
    with contextlib.closing(sqlite3.connect(project.root / "work/data/my #1.db")) as connection:
        connection.executescript("pragma journal_mode = wal; create table t(x); insert into t values (7)")
        project.accept()
        yield
        project.assert_untouched()
    project.accept()


@pytest.mark.parametrize(
    "connect",
    [
        "sqlite3.connect('../data/' + name)",
        "sqlite3.connect(Path(far))",
        "sqlite3.dbapi2.connect(far)",
        "__import__('_sqlite3').connect(database=far)",
        "sqlite3.Connection(far)",
        "sqlite3.connect(Path(far).as_uri() + '?mode=rw', uri=True)",
        "sqlite3.connect('file:../data/my%20%231.db?cache=private', uri=True)",
    ],
)
def test_a_database_is_read_whole_and_written_in_the_view(project, database, connect):
    code = f"""sqlite3 = __import__('importlib').import_module('sqlite3')
name = 'my #%d.db' % 1
far = given + '/work/data/' + name
connection = {connect}
with connection:
    connection.execute('insert into t values (8)')
value = isinstance(connection, sqlite3.Connection), connection.execute('select sum(x) from t').fetchone()[0]"""
    for _ in range(2):
        assert project.python(code, str(project.root)).value == (True, 15)


def test_a_database_that_is_read_only_attached_or_in_memory(project, database):
    code = """import sqlite3
reader = sqlite3.connect(Path(given, 'work/data', 'my #%d.db' % 1).as_uri() + '?mode=ro', uri=True)
value = reader.execute('select x from t').fetchall()"""
    assert project.python(code, str(project.root)).value == [(7,)]
    code = """import sqlite3
memory = sqlite3.connect('file:none?mode=memory', uri=True)
memory.execute("attach '../data/my #%d.db' as other" % 1)
value = memory.execute('select x from other.t').fetchall(), os.path.exists('none')"""
    assert project.python(code).value == ([(7,)], False)


@pytest.fixture
def with_a_filter(kind):
    probe = f"from {attributes.__name__} import _hold_changes; raise SystemExit(_hold_changes() is None)"
    if kind == "copies" and subprocess.run([sys.executable, "-c", probe]).returncode:
        pytest.skip("this kernel cannot hold a system call for an answer")


SCRIPT = """#!/bin/sh
far={root}/elsewhere
chmod 600 $far/far.txt; /bin/chmod -R 700 $far; touch -c -d 2001-01-01 $far/far.txt; chown 1 $far/far.txt
(cd $far && chmod 400 far.txt)
ln -s $far/far.txt link; chmod 600 link; rm link
chmod 604 o.txt && stat -c %a o.txt
"""


def test_a_scripts_chmod_changes_only_the_view(project, with_a_filter):
    project.write("fix.sh", SCRIPT.format(root=project.root))
    run = project.python("value = os.popen('sh fix.sh').read()")
    assert run.value == "604\n" and "o.txt" not in run.files


@pytest.mark.octave
def test_so_does_one_that_octave_starts(project, with_a_filter):
    project.write("fix.sh", SCRIPT.format(root=project.root))
    assert project.octave("[~, value] = system('sh fix.sh');")[1] == "604\n"


def test_a_data_file_that_may_be_executed_is_no_program(project):
    (project.root / "elsewhere/far.txt").chmod(0o755)
    project.accept()
    run = project.python("os.system(f'printf ! >> {given}/elsewhere/far.txt')", str(project.root))
    assert run.files == {"../../elsewhere/far.txt": b"far!"}


UNCONFINED = """from pyport.parity.isolation import attributes, linux
linux.forbid_writes = lambda scratch: None
attributes._hold_changes = lambda: None
"""
CHECK_TWICE = """import sys
from pyport.parity import check
for _ in range(2):
    result = check(*sys.argv[1:])
    print(result.verdict, result.summary)
"""


@pytest.fixture
def unconfined(tmp_path):
    """Runs Python as on a system that cannot confine a run."""
    site = write(tmp_path / "site/sitecustomize.py", UNCONFINED).parent
    environment = os.environ | {"PYPORT_VIEW": "copies", "PYTHONPATH": str(site)}
    return lambda *words: subprocess.run(
        [sys.executable, "-c", *words], env=environment, cwd=tmp_path, capture_output=True, text=True
    )


@pytest.mark.octave
@pytest.mark.parametrize("side", ["reference", "port"])
def test_a_write_that_nothing_stops_is_told_and_not_repeated(tmp_path, unconfined, side):
    log = write(tmp_path / "far/log.txt", "")
    matlab = "x = [1 2 4];\ns = std(x);\n" + "system(sprintf('sh note.sh %.2f', s));" * (side == "reference")
    python = "import os\nx = np.array([1., 2, 4])\ns = x.std()\n" + "os.system(f'sh note.sh {s:.2f}')" * (
        side == "port"
    )
    pair = Pair(tmp_path / "code", matlab, python, {"note.sh": f"echo $1 >> {log}"})
    lines = unconfined(CHECK_TWICE, pair.ref, pair.port).stdout.splitlines()
    assert [line.startswith(f"error {log} changed while") for line in lines] == [True, True]
    assert log.read_text() == {"reference": "1.53\n", "port": "1.25\n"}[side]


@pytest.mark.octave
def test_it_ends_an_audit_though_only_a_searched_input_writes(tmp_path, unconfined):
    log = write(tmp_path / "far/log.txt", "")
    write(tmp_path / "m/f.m", "function y = f(x)\n% f([1.5 2.5 4])\ny = 2 * x;\nend")
    write(tmp_path / "p/note.sh", f"echo ! >> {log}")
    port = "import os\ndef f(x):\n    if list(x) != [1.5, 2.5, 4]:\n        os.system('sh note.sh')\n    return 2 * x"
    write(tmp_path / "p/p.py", port)
    done = unconfined("from pyport.cli import main; main()", "audit", "m", "p", "--jobs", "2")
    assert (done.returncode, log.read_text()) == (2, "!\n")
    assert done.stderr.startswith(f"Error: {log} changed while")
