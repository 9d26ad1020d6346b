"""`pyport doctor`, on a PATH that holds only stand-ins for the package managers."""

import shutil

import pytest

from pyport import install
from pyport.parity.octave import locate


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Empties the PATH, and gives a way to put a shell script on it."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for tool in ("mkdir", "cp"):
        (folder / tool).symlink_to(shutil.which(tool))
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("OCTAVE_EXECUTABLE", raising=False)
    for module in (locate, install):
        monkeypatch.setattr(module, "PRIVATE_PREFIX", tmp_path / "private")

    def put(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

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
