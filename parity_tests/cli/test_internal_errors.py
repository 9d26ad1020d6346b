"""Exit status 1 means "diverged", so no fault of pyport's own may end a command with it."""

import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from pyport.cli import app

FIRST_CALLS = {
    "parity": ("pyport.report.outputs.check_targets", []),
    "check": ("pyport.cli.check._start_octave", ["a.m", "a.py"]),
    "audit": ("pyport.report.outputs.check_targets", ["a", "b"]),
    "record": ("pyport.cli.record.given_values", ["a.m", "-o", "a.trace"]),
    "bugs": ("pyport.suite.defects.load_defects", []),
    "show": ("pyport.cli.show._shipped_pair", ["pca_steps"]),
    "evaluate": ("pyport.experiments.datasets.load_dataset", []),
    "train": ("pyport.experiments.datasets.load_dataset", ["a.csv", "-o", "model"]),
    "predict": ("pyport.estimators.saving.read_model", ["model", "a.csv"]),
    "doctor": ("platform.python_version", []),
    "octave": ("pyport.parity.octave.locate.find_octave", []),
}


def failing(monkeypatch, command, error):
    def fail(*_, **__):
        raise error

    target, words = FIRST_CALLS[command]
    module, _, name = target.rpartition(".")
    __import__(module)
    monkeypatch.setattr(sys.modules[module], name, fail)
    return CliRunner().invoke(app, [command, *words], catch_exceptions=False)


@pytest.mark.parametrize("command", [each.callback.__name__ for each in app.registered_commands])
def test_an_unexpected_exception_exits_2_with_one_line(monkeypatch, command):
    done = failing(monkeypatch, command, KeyError("lost"))
    assert done.exit_code == 2
    assert done.stderr.startswith("Error: pyport itself failed, with KeyError: 'lost'.")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("error", [EOFError(), MemoryError(), BrokenPipeError(32, "Broken pipe"), SystemExit(1)])
def test_so_do_those_that_typer_would_give_status_1(monkeypatch, error):
    done = failing(monkeypatch, "show", error)
    assert (done.exit_code, done.stderr[:7]) == (2, "Error: ")


def test_the_traceback_is_there_on_request(monkeypatch):
    monkeypatch.setenv("PYPORT_TRACEBACK", "1")
    done = failing(monkeypatch, "show", KeyError("lost"))
    assert done.exit_code == 2 and "Traceback" in done.stderr


def test_output_that_nobody_reads_is_no_divergence():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-c", "from pyport.cli import main; main()", "show", "pca_steps"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, "Error: The output was closed before pyport had finished.\n")


def test_a_broken_installation_exits_2_with_one_line(tmp_path):
    (tmp_path / "typer.py").write_text("raise ImportError('no such name in click')")
    command = [sys.executable, "-m", "pyport", "check", "a.m", "a.py"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr == "Error: pyport could not start, with ImportError: no such name in click. Install it again.\n"
