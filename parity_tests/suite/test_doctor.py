"""`pyport doctor`, on a PATH that holds only stand-ins for the package managers."""

import os
import shutil

import pytest

from pyport import install
from pyport.parity.octave import locate
from pyport.parity.octave.packages import how_to_get


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Empties the PATH, and gives a way to put a shell script on it."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for tool in ("mkdir", "cp", "cat", "env", "id"):
        (folder / tool).symlink_to(shutil.which(tool))
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("OCTAVE_EXECUTABLE", raising=False)
    for module in (locate, install):
        monkeypatch.setattr(module, "PRIVATE_PREFIX", tmp_path / "private")

    def put(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return put


# It has the packages that the file `installed` lists, and notes each request to build one. It refuses statistics.
OCTAVE = r"""#!/bin/sh
case "$*" in
*"pkg install"*)
    echo "$OCTAVE_HOME $CXX $F77: $3" >>FOLDER/built
    case "$3" in *statistics) echo "needs octave >= 11.1" >&2; exit 1 ;; esac
    echo "${3##* }" >>FOLDER/installed ;;
*"for package"*) cat FOLDER/installed ;;
*) printf '10.3.0\nOpenBLAS\n\n\nyes\n' ;;
esac
"""
APT = """[ "$1" = --version ] && exit
echo "$*" >>apt-log
echo 'debconf: delaying package configuration' >&2
for name; do echo "${name#octave-}" >>installed; done"""


@pytest.fixture
def octave_from(program, tmp_path, monkeypatch):
    """Gives a way to put a stand-in for Octave in use, on a machine with apt and the rights of root."""
    program("apt-get", APT)
    (tmp_path / "installed").touch()
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(locate, "SYSTEM_PREFIX", tmp_path / "usr")
    for name in ("OCTAVE_HOME", "CXX", "F77"):
        monkeypatch.delenv(name, raising=False)

    def put(origin):
        octave = tmp_path / {"apt": "usr", "conda": "private", "brew": "cellar"}[origin] / "bin/octave-cli"
        octave.parent.mkdir(parents=True)
        octave.write_text(OCTAVE.replace("FOLDER", str(tmp_path)))
        octave.chmod(0o755)
        if origin == "conda":
            (tmp_path / "private/conda-meta").mkdir()
        monkeypatch.setenv("OCTAVE_EXECUTABLE", str(octave))
        return octave

    return put


@pytest.mark.octave
def test_it_names_the_octave_that_it_found(pyport):
    run = pyport("doctor")
    assert run.exit_code == 0, run.output
    assert str(locate.find_octave()) in run.stdout


def test_without_octave_it_gives_the_line_to_run_and_installs_nothing(pyport, program, tmp_path):
    program("brew", "mkdir ran")
    run = pyport("doctor")
    assert run.exit_code == 2
    assert "\n    brew install octave\n" in run.stderr
    assert not (tmp_path / "ran").exists()


def test_with_no_package_manager_it_says_where_to_get_octave(pyport, program):
    run = pyport("doctor", "--install")
    assert (run.exit_code, "octave.org" in run.stderr) == (2, True)


def test_install_announces_each_attempt_and_goes_on_after_a_failure(pyport, program, tmp_path):
    program("answers", r"printf '10.3.0\nOpenBLAS\n\n\nyes\n'")
    program("micromamba", "exit 1")
    program("conda", 'mkdir -p "$5/bin" && cp bin/answers "$5/bin/octave-cli"')
    program("brew", "mkdir ran")
    run = pyport("doctor", "--install")
    assert run.exit_code == 0, run.output
    assert (
        run.stdout.index("    micromamba create")
        < run.stdout.index("did not work")
        < run.stdout.index("    conda create")
    )
    assert f"10.3.0  {tmp_path}/private/bin/octave-cli" in run.stdout
    assert not (tmp_path / "ran").exists()


def test_a_wrong_octave_executable_is_named_and_not_replaced(pyport, program, monkeypatch, tmp_path):
    program("brew", "mkdir ran")
    monkeypatch.setenv("OCTAVE_EXECUTABLE", "nowhere/octave")
    run = pyport("doctor", "--install")
    assert (run.exit_code, "OCTAVE_EXECUTABLE is nowhere/octave" in run.stderr) == (2, True)
    assert not (tmp_path / "ran").exists()


def test_an_octave_that_does_not_work_is_not_called_ready(pyport, program):
    program("octave-cli", "echo 'missing liboctave.so' >&2; exit 127")
    run = pyport("doctor")
    assert (run.exit_code, "missing liboctave.so" in run.stderr) == (2, True)


@pytest.mark.parametrize(
    ("origin", "options"), [("apt", ["--no-packages"]), ("conda", ["--no-packages"]), ("conda", [])]
)
def test_no_package_is_tried_where_none_is_wanted_or_to_be_had(pyport, octave_from, tmp_path, origin, options):
    octave_from(origin)
    run = pyport("doctor", "--install", *options)
    assert (run.exit_code, run.stderr) == (0, "")
    assert not (tmp_path / "apt-log").exists() and not (tmp_path / "built").exists()


@pytest.mark.parametrize(
    ("options", "asked"),
    [
        ([], "octave-signal octave-statistics octave-optim octave-control"),
        (["--package", "image", "--package", "mapping"], "octave-mapping"),
    ],
)
def test_the_systems_octave_gets_what_it_lacks_from_apt(pyport, octave_from, tmp_path, options, asked):
    octave_from("apt")
    (tmp_path / "installed").write_text("image\n")
    run = pyport("doctor", "--install", *options)
    assert (run.exit_code, run.stderr) == (0, "")
    assert (tmp_path / "apt-log").read_text().endswith(f"--no-install-recommends {asked}\n")


def test_condas_octave_builds_a_package_with_its_home_and_real_compilers(pyport, octave_from, tmp_path):
    octave_from("conda")
    run = pyport("doctor", "--install", "--package", "signal")
    assert (run.exit_code, run.stderr) == (0, "")
    assert (tmp_path / "built").read_text().splitlines() == [
        f"{tmp_path}/private g++ gfortran: pkg install -forge -global {name}" for name in ("control", "signal")
    ]


def test_a_package_that_is_refused_is_named_and_does_not_stop_the_others(pyport, octave_from, tmp_path):
    octave_from("conda")
    run = pyport("doctor", "--install", "--package", "statistics", "--package", "image")
    assert run.exit_code == 2
    assert "needs octave >= 11.1" in run.stderr and "Not installed: statistics." in run.stderr
    assert (tmp_path / "installed").read_text() == "image\n"


@pytest.mark.parametrize(("sudo", "is_tried"), [(None, False), ("exit 1", False), ('shift; exec "$@"', True)])
def test_apt_is_tried_only_by_one_who_may_use_it(pyport, program, octave_from, monkeypatch, sudo, is_tried):
    octave_from("apt")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    if sudo:
        program("sudo", sudo)
    run = pyport("doctor", "--install", "--package", "signal")
    assert ("Installing" in run.stdout, run.exit_code) == ((True, 0) if is_tried else (False, 2))
    assert ("\n    sudo apt-get install octave-signal\n" in run.stderr) != is_tried
    assert "did not work" not in run.output


@pytest.mark.parametrize(
    "options",
    [["--package", "signal"], ["--install", "--package", "signal", "--no-packages"], ["--install", "--package", "a b"]],
)
def test_options_that_make_no_sense_are_refused(pyport, octave_from, tmp_path, options):
    octave_from("apt")
    assert pyport("doctor", *options).exit_code == 2
    assert not (tmp_path / "apt-log").exists()


SYSTEMS_OCTAVE = ["apt-get install octave octave-{}", "export OCTAVE_EXECUTABLE=/usr/bin/octave-cli"]


@pytest.mark.parametrize(
    ("origin", "package", "commands"),
    [
        ("apt", "signal", ["apt-get install octave-{}"]),
        ("brew", "signal", ["pyport doctor --install --package {}"]),
        ("conda", "signal", [*SYSTEMS_OCTAVE, "pyport doctor --install --package {}"]),
        ("conda", "statistics", SYSTEMS_OCTAVE),
    ],
)
def test_the_advice_is_for_the_octave_in_use_though_the_machine_has_apt(octave_from, origin, package, commands):
    advice = how_to_get(package, octave_from(origin))
    offered = [line.strip() for line in advice.splitlines() if line.startswith("    ")]
    assert offered == [command.format(package) for command in commands]
