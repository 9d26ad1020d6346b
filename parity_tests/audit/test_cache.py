"""A kept result is given again only while all that its runs opened, listed or looked for is as it was."""

import pickle
import sqlite3
from dataclasses import fields, is_dataclass
from pathlib import Path

import h5py
import numpy as np
import pytest
from scipy import sparse

from parity_tests.isolation.conftest import kind  # noqa: F401
from pyport.audit import audit
from pyport.audit.serializing import NotStorableError, from_json, to_json

pytestmark = pytest.mark.octave

ONE, TWO = "1", "2"
FUNCTION = "function y = {}()\ny = {};\nend\n"
GAIN = "def gain():\n    return {}\n"


def write(files):
    """None deletes a file."""
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).unlink() if text is None else Path(name).write_text(text)


def pair(matlab="1", python="1", before=""):
    """Each side multiplies by a gain, which is 1 to begin with."""
    return {
        "matlab/f.m": f"function y = f(x)\n% f(3)\n{before}\ny = x * ({matlab});\nend\n",
        "port/p.py": f"import glob, os, sys\nimport numpy as np\n\ndef f(x):\n    return x * ({python})\n",
    }


def outcome():
    entry = audit("matlab", "port", only=["f"], tries=0, cache="cache")["f"]
    return entry.verdict, entry.is_cached


def assert_noticed(edit, is_kept=True):
    assert [outcome(), outcome()] == [("match", False), ("match", is_kept)]
    edit() if callable(edit) else write(edit)
    assert outcome() in (("diverged", False), ("error", False), ("no input", False))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


BY_THE_PORT = {
    "a built name": ("np.loadtxt('k%d.txt' % 7)", {"port/k7.txt": ONE}, {"port/k7.txt": TWO}),
    "a folder above": ("float(open('../data/k.txt').read())", {"data/k.txt": ONE}, {"data/k.txt": TWO}),
    "an absent file": ("1 + os.path.exists('../data/k' + '7')", {}, {"data/k7": ""}),
    "a listing": ("len(os.listdir('../data'))", {"data/a": ""}, {"data/b": ""}),
    "a pattern": ("len(glob.glob('../data/*/*.txt'))", {"data/a/a.txt": ""}, {"data/b/b.txt": ""}),
    "a size": ("os.path.getsize('../data/' + 'a')", {"data/a": "x"}, {"data/a": "xx"}),
    "a module on sys.path": (
        "sys.path.append('../lib') or __import__('far').gain()",
        {"lib/far.py": GAIN.format(1)},
        {"lib/far.py": GAIN.format(2)},
    ),
    "a module that comes to hide another": (
        "sys.path.extend(['../near', '../lib']) or __import__('far').gain()",
        {"lib/far.py": GAIN.format(1), "near/other.py": ""},
        {"near/far.py": GAIN.format(2)},
    ),
}
BY_THE_REFERENCE = {
    "a built name": ("load(sprintf('k%d.txt', 7))", "", {"matlab/k7.txt": ONE}, {"matlab/k7.txt": TWO}),
    "a folder above": ("str2double(fileread('../data/k.txt'))", "", {"data/k.txt": ONE}, {"data/k.txt": TWO}),
    "an absent file": ("1 + isfile(['../data/k' '7'])", "", {}, {"data/k7": ""}),
    "an absent name": ("1 + exist(sprintf('k%d.txt', 7), 'file')", "", {}, {"matlab/k7.txt": ""}),
    "a pattern": ("numel(dir('../data/*.txt'))", "", {"data/a.txt": ""}, {"data/b.txt": ""}),
    "a function by a built name": (
        "feval(sprintf('k%d', 7))",
        "",
        {"matlab/k7.m": FUNCTION.format("k7", 1)},
        {"matlab/k7.m": FUNCTION.format("k7", "1 + 1")},
    ),
    "a folder that it adds to the path": (
        "far()",
        "addpath(fullfile(fileparts(pwd), char('lib' + 0)));",
        {"lib/far.m": FUNCTION.format("far", 1)},
        {"lib/far.m": None},
    ),
    "a data file on the path": (
        "load(sprintf('k%d.txt', 7))",
        "addpath('../lib');",
        {"lib/k7.txt": ONE},
        {"lib/k7.txt": TWO},
    ),
}


@pytest.mark.parametrize("case", BY_THE_PORT)
def test_what_the_port_opened(kind, case):  # noqa: F811
    python, files, edit = BY_THE_PORT[case]
    write(pair(python=python) | files)
    assert_noticed(edit)


@pytest.mark.parametrize("case", BY_THE_REFERENCE)
def test_what_the_reference_opened(kind, case):  # noqa: F811
    matlab, before, files, edit = BY_THE_REFERENCE[case]
    write(pair(matlab, before=before) | files)
    assert_noticed(edit)


def test_files_that_libraries_open_in_c(kind):  # noqa: F811
    def store(in_hdf5, in_sqlite):
        with h5py.File("k7.h5", "w") as file:
            file["k"] = in_hdf5
        with sqlite3.connect("k7.db") as database:
            database.execute(f"pragma user_version = {in_sqlite}")

    python = "h5py.File('../k%d.h5' % 7)['k'][()]"
    python += " * __import__('sqlite3').connect('../k%d.db' % 7).execute('pragma user_version').fetchone()[0]"
    files = pair(python=python)
    write(files | {"port/p.py": "import h5py\n" + files["port/p.py"]})
    for edit in (lambda: store(2, 1), lambda: store(1, 2)):
        store(1, 1)
        assert_noticed(edit)


@pytest.mark.parametrize(
    "sides",
    [
        {"python": "float(os.popen('cat ../data/*').read())"},
        {"python": "2 + __import__('ctypes').CDLL(None).access(b'ROOT/data/' + b'j', 0)"},
        {"matlab": "str2double(nthargout(2, @system, 'cat ../data/*'))"},
    ],
)
def test_a_run_that_may_read_unseen_is_never_kept(tmp_path, sides):
    write(pair(**{side: code.replace("ROOT", str(tmp_path)) for side, code in sides.items()}) | {"data/k": ONE})
    assert_noticed({"data/k": TWO, "data/j": ""}, is_kept=False)


def test_a_module_on_pythons_own_path_is_read_anew(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "lib")
    write(pair() | {"port/p.py": "import far\ndef f(x):\n    return x * far.gain()", "lib/far.py": GAIN.format(1)})
    assert_noticed({"lib/far.py": GAIN.format("1 + 1")})


UNNAMED = {
    "singledispatch": "from functools import singledispatch\n@singledispatch\ndef gain(x): ...\n"
    "@gain.register(object)\ndef _(x):\n    return GAIN\ndef f(x):\n    return x * gain(x)",
    "a registry": "ALL = []\n@ALL.append\ndef one():\n    return GAIN\ndef f(x):\n    return x * ALL[0]()",
    "a subclass": "class A: ...\nclass B(A):\n    k = GAIN\ndef f(x):\n    return x * A.__subclasses__()[0].k",
    "a built name": "def k7():\n    return GAIN\ndef f(x):\n    return x * globals()['k%d' % 7]()",
    "a default": "ALL = []\ndef unused(k=ALL.append(GAIN)): ...\ndef f(x):\n    return x * ALL[0]",
}


@pytest.mark.parametrize("case", UNNAMED)
def test_a_definition_that_runs_though_nothing_names_it(case):
    write(pair() | {"port/p.py": UNNAMED[case].replace("GAIN", ONE)})
    assert_noticed({"port/p.py": UNNAMED[case].replace("GAIN", TWO)})


@pytest.mark.parametrize("helper", [None, "def renamed(): ...", "def unused(: ...", "def unused(x: Unknown): ..."])
def test_a_module_that_no_longer_loads(helper):
    port = "from helper import unused\ndef f(x):\n    return x"
    write(pair() | {"port/p.py": port, "port/helper.py": "def unused(): ..."})
    assert_noticed({"port/helper.py": helper})


def test_a_file_that_is_written_anew_or_never_opened_outdates_nothing(kind):  # noqa: F811
    write(pair("load('../data/k.txt')", "np.loadtxt('../data/k.txt')") | {"data/k.txt": ONE})
    assert outcome() == ("match", False)
    write({"data/k.txt": ONE, "data/other.txt": TWO, "port/notes.txt": "", "matlab/notes.txt": ""})
    assert outcome() == ("match", True)


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung").absolute(),)


def test_no_pickle_is_loaded_and_a_damaged_result_is_made_again(monkeypatch):
    write(pair())
    outcome()
    results = list(Path("cache").rglob("*.result"))
    assert len(results) == 2
    for file in results:
        for each in (file, file.with_suffix(".pickle")):
            each.write_bytes(pickle.dumps(Trap()))
    assert [outcome(), outcome()] == [("match", False), ("match", True)]
    assert not Path("sprung").exists()


def assert_same(one, other):
    assert type(one) is type(other)
    if is_dataclass(one):
        assert_same(*([getattr(each, field.name) for field in fields(each)] for each in (one, other)))
    elif isinstance(one, dict):
        assert_same(list(one.items()), list(other.items()))
    elif isinstance(one, list | tuple):
        for both in zip(one, other, strict=True):
            assert_same(*both)
    elif sparse.issparse(one):
        assert_same(one.toarray(), other.toarray())
    else:
        np.testing.assert_array_equal(one, other, strict=True)


def test_a_kept_row_is_the_row_that_was_found():
    write(pair(python="np.array([2, 1j, np.nan])"))
    first, second = (audit("matlab", "port", tries=0, cache="cache")["f"] for _ in range(2))
    assert second.is_cached and first.findings
    second.is_cached = False
    assert_same(first, second)


def test_every_kind_of_value_has_a_stored_form_or_is_refused():
    cells = np.array([None, "a", np.int8(3)], object).reshape(1, 3)
    value = {(1, Path("a")): [b"\0", 1j, float("inf"), frozenset({2}), cells, sparse.csc_matrix(np.eye(2))]}
    assert_same(from_json(to_json(value)), value)
    with pytest.raises(NotStorableError):
        to_json(Trap())
    with pytest.raises(LookupError):
        from_json(["Popen", {"args": "true"}])
