"""Whatever a Python run reaches is there and is safe to change, in both kinds of view."""

import ctypes
import io
import os
import shutil

import h5py
import numpy as np
import pytest

from parity_tests.isolation.projects import BIG
from pyport.parity import CannotRun
from pyport.parity.isolation import views
from pyport.parity.isolation.mirror import Mirror


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("open('o.txt').read()", "old"),
        ("len(Path('big.bin').read_bytes())", len(BIG)),
        ("os.path.getsize('big' + '.bin'[:sys.maxsize])", len(BIG)),
        ("__import__('numpy').loadtxt(os.path.join('..', 'data', 'x.txt')).tolist()", [1, 2, 3]),
        ("(Path(__file__).resolve().parents[2] / 'elsewhere' / 'far.txt').read_text()", "far"),
        ("sorted(os.listdir('..')), sorted(os.listdir('../data'))", (["code", "data"], ["deep", "x.txt"])),
        ("sorted(p.name for p in Path('..').rglob('?.txt'))", ["o.txt", "x.txt", "y.txt"]),
        ("__import__('glob').glob('../d*/*/*.txt')", ["../data/deep/y.txt"]),
        ("[os.path.exists(os.path.join('..', name)) for name in ('data', 'none')]", [True, False]),
        ("os.popen('cat ../data/*.txt; wc -c < big.bin').read().split()", ["1", "2", "3", str(len(BIG))]),
        ("os.chdir('../data/deep') or os.popen('cat *').read()", "4 5\n"),
        ("Path(given, 'elsewhere', 'far.txt').read_text()", "far"),
    ],
)
def test_what_a_path_names_is_there(project, code, value):
    run = project.python(f"value = {code}", str(project.root))
    assert (run.value, run.files) == (value, {})


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("os.rename('o.txt', 'o.bak'); open('o.txt', 'w').write('new')", {"o.bak": b"old", "o.txt": b"new"}),
        ("Path('o.txt').write_text('old')", {"o.txt": b"old"}),
        ("left_open = open('../data/x.txt', 'a'); left_open.write('4')", {"../data/x.txt": b"1 2 3\n4"}),
        ("open('o.txt', 'r+').close()", {}),
        ("os.rename('big' + '.bin'[:sys.maxsize], 'moved')", {"moved": BIG}),
        ("os.rename('../data', '../was')", {"../was/x.txt": b"1 2 3\n", "../was/deep/y.txt": b"4 5\n"}),
        ("os.remove('../data/x.txt'); assert not os.path.exists('../data/x.txt')", {}),
        ("import shutil; shutil.rmtree('../data'); assert os.listdir('..') == ['code']", {}),
        ("os.makedirs('../out/a'); Path('../out/a/b').write_text('c')", {"../out/a/b": b"c"}),
        ("Path(__file__).with_name('beside').write_text('x')", {"beside": b"x"}),
        ("os.system('mv o.txt ../o.txt; rm -r results; echo 4 >> ../data/deep/y.txt')", None),
        ("import numpy; numpy.savetxt('../v.txt', [1], '%d')", {"../v.txt": b"1\n"}),
        ("Path('secret').write_text('s'); os.chmod('secret', 0); os.chmod('results', 0)", {"secret": b"s"}),
        ("os.symlink(given + '/elsewhere/far.txt', 'l'); open('l', 'w').write('x')", {"../../elsewhere/far.txt": b"x"}),
        (
            "import tempfile, shutil; file = tempfile.mktemp(); Path(file).write_text('t'); os.replace(file, 'safe');"
            "Path(tempfile.gettempdir(), 'left').write_text('l')",
            {"safe": b"t"},
        ),
        ("os.makedirs(cache := os.path.expanduser('~/.cache/pyport-test')); open(cache + '/a', 'w').write('c')", {}),
    ],
)
def test_a_write_lands_in_the_view_and_the_next_run_does_not_see_it(project, code, files):
    files = {"../o.txt": b"old", "../data/deep/y.txt": b"4 5\n4\n"} if files is None else files
    for _ in range(2):
        assert project.python(code, str(project.root)).files == files
    listing = "value = {str(p): p.is_file() and p.read_bytes() for p in Path('../..').rglob('*')}"
    seen = project.python(listing).value
    assert seen == {
        f"../../{p.relative_to(project.root)}": p.is_file() and p.read_bytes() for p in project.root.rglob("*")
    }


@pytest.mark.parametrize(
    "write",
    [
        "open(far, 'a').write('!')",
        "os.write(os.open(far, os.O_WRONLY | os.O_APPEND), b'!')",
        "os.system(f'printf ! >> {far}')",
        "__import__('subprocess').run(['sh', '-c', 'printf ! >> \"$0\"', far])",
        "from joblib import Parallel, delayed; Parallel(2)([delayed(lambda: open(far, 'a').write('!'))()])",
    ],
)
def test_a_write_by_absolute_path_lands_in_the_view_too(project, write):
    code = f"far = os.path.join(given, 'elsewhere', 'far.txt')\n{write}\nvalue = open(far).read()"
    run = project.python(code, str(project.root))
    assert (run.value, run.files) == ("far!", {"../../elsewhere/far.txt": b"far!"})


def test_links_in_the_users_folder_lead_into_the_view(project):
    (project.folder / "away").symlink_to(project.root / "elsewhere")
    (project.folder / "x").symlink_to("../data/x.txt")
    (project.folder / "circle").symlink_to(".")
    (project.folder / "broken").symlink_to("none")
    project.accept()
    run = project.python("open('away/far.txt', 'a').write('!'); open('x', 'a').write('4'); value = open('x').read()")
    assert (run.value, sorted(run.files.values())) == ("1 2 3\n4", [b"1 2 3\n4", b"far!"])


def test_a_link_that_leads_in_a_circle_is_followed_only_when_asked(tmp_path):
    folder, home = tmp_path / "code", tmp_path / "scratch" / "view"
    (home / "v").mkdir(parents=True)
    folder.mkdir()
    (folder / "circle").symlink_to(".")
    mirror = Mirror(str(home))
    place = mirror.place_of(str(folder))
    mirror.reach(place)
    mirror.fill_nearby(place)
    twice = os.path.join(place, "circle", "circle")
    assert not os.path.lexists(twice)
    mirror.reach(twice)
    assert os.path.isdir(twice)


def test_a_library_written_in_c_reads_and_writes_the_view(project):
    with h5py.File(project.root / "work/data/big.h5", "w") as file:
        file["x"] = np.ones(len(BIG) // 4)
    project.accept()
    code = """import h5py
with h5py.File(os.path.join('..', 'data', 'big.h5'), 'a') as file, h5py.File(given + '/new.h5', 'w') as new:
    value = new['total'] = file['x'][:].sum()
    del file['x']"""
    run = project.python(code, str(project.root))
    assert (run.value, set(run.files)) == (len(BIG) // 4, {"../data/big.h5", "../../new.h5"})
    assert h5py.File(io.BytesIO(run.files["../../new.h5"]))["total"][()] == run.value


C_SIZE = """import ctypes
libc = ctypes.CDLL(None)
def size(name):
    return libc.read(libc.open(name.encode(), 0), ctypes.create_string_buffer(2**21), 2**21)
"""


@pytest.mark.parametrize(("name", "length"), [("'../data/x.txt'", 6), ("'.'.join(['big', 'bin'])", len(BIG))])
def test_a_library_that_no_hook_knows_gets_the_real_content(project, name, length):
    assert project.python(C_SIZE + f"value = size({name})").value == length


def test_an_absolute_write_that_no_hook_sees_is_kept_from_the_real_file(project, kind):
    if kind == "copies" and ctypes.CDLL(None).syscall(444, None, 0, 1) < 2:
        pytest.skip("this kernel has no Landlock")
    code = C_SIZE + "value = libc.creat(os.fsencode(given) + b'/elsewhere/far.txt', 0o600) > 0"
    run = project.python(code, str(project.root))
    assert (run.value, run.files) == ((True, {"../../elsewhere/far.txt": b""}) if kind == "overlay" else (False, {}))


def test_a_run_that_keeps_missing_files_is_refused(project, kind):
    for k in range(5):
        project.write(f"part{k}", BIG)
    code = C_SIZE + f"value = all(size('part' + str(k)) == {len(BIG)} for k in range(5))"
    if kind == "overlay":
        assert project.python(code).value
    else:
        with pytest.raises(CannotRun, match=r"work/code/part2 was opened by a program or library"):
            project.python(code)


def test_the_users_edits_are_seen(project):
    code = "value = [Path(name).exists() and Path(name).read_text() for name in ('o.txt', '../data/x.txt', '../new')]"
    assert project.python(code).value == ["old", "1 2 3\n", False]
    date = (project.folder / "o.txt").stat().st_mtime_ns
    os.utime(project.write("o.txt", "new"), ns=(date, date))
    shutil.rmtree(project.root / "work/data")
    project.accept()
    project.write("../new", "here")
    assert project.python(code).value == ["new", False, "here"]


def test_data_that_is_not_named_is_not_copied(project):
    with project.write("huge.dat", "").open("wb") as file:
        file.truncate(2**40)  # It takes no room, but no disk here could hold a copy.
    project.accept()
    run = project.python("value = max(os.path.getsize(name) for name in os.listdir())")
    assert run.value == 2**40


def test_the_users_modules_are_imported_and_get_no_bytecode(project):
    project.write("../lib/tools/__init__.py", "from .inner import k")
    project.write("../lib/tools/inner.py", "k = 3")
    run = project.python("sys.path.append('../lib')\nfrom tools import k as value")
    assert (run.value, run.files) == (3, {})


def test_a_file_past_the_limit_is_only_named(project, monkeypatch):
    monkeypatch.setattr(views, "MAX_FILE_BYTES", 10)
    run = project.python("for name, size in zip('abc', (9, 4, 5)): Path(name).write_text('x' * size)")
    assert (run.files, run.too_large) == ({"b": b"xxxx", "c": b"xxxxx"}, ("a",))
