"""`pyport octave`, which takes the place of its process."""

import os
import subprocess
import sys

import pytest

from pyport.suite.plain_octave import write_idle_drawing
from pyport.suite.script_pairs import SCRIPT_PAIRS


def pyport_octave(*arguments, typed="", **variables):
    environment = {name: value for name, value in os.environ.items() if name != "OCTAVE_HOME"} | variables
    command = [sys.executable, "-c", "from pyport.cli import main; main()", "octave", *arguments]
    return subprocess.run(command, env=environment, input=typed, capture_output=True, text=True, timeout=120)


@pytest.mark.octave
@pytest.mark.both_octaves
def test_a_shipped_script_runs_by_itself_and_leaves_a_prompt(tmp_path):
    write_idle_drawing(tmp_path)
    script = SCRIPT_PAIRS["pca_steps"].reference
    run = pyport_octave("--path", tmp_path, "--persist", script, typed="disp(6 * 7 + 0.5)\n", HOME=str(tmp_path))
    assert run.returncode == 0 and "error" not in run.stderr, run.stderr
    assert "1.28402" in run.stdout and "42.5" in run.stdout


def test_condas_octave_gets_its_home_and_the_arguments_and_gives_its_status(tmp_path):
    for folder in ("bin", "conda-meta"):
        (tmp_path / folder).mkdir()
    octave = tmp_path / "bin/octave-cli"
    octave.write_text('#!/bin/sh\nprintf "%s\\n" "$OCTAVE_HOME" "$@"\nexit 7\n')
    octave.chmod(0o755)
    run = pyport_octave("-q", "--eval", "x = 1", "--help", OCTAVE_EXECUTABLE=str(octave))
    assert run.stdout.splitlines() == [str(tmp_path), "--no-history", "-q", "--eval", "x = 1", "--help"]
    assert run.returncode == 7


def test_without_octave_it_says_where_to_turn(tmp_path):
    run = pyport_octave(OCTAVE_EXECUTABLE=str(tmp_path / "absent"))
    assert (run.returncode, "pyport doctor" in run.stderr) == (2, True)
