"""`pyport record`."""

import numpy as np
import pytest
from scipy.io import savemat
from typer.testing import CliRunner

from parity_tests.parity.pairs import Pair
from pyport.cli import app

pytestmark = pytest.mark.octave


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Pair(tmp_path, "function y = model(x)\ny = x * rand;\nend", "def model(x):\n    return x * np.random.rand()")
    savemat("x.mat", {"x": np.array([1.5, 2.5])})


def pyport(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False)


def test_a_recording_holds_its_input_and_may_be_made_again():
    for seed in 1, 2:
        done = pyport(f"record model.m --input x.mat --seed {seed} -o traces/model.trace")
        assert (done.exit_code, "pyport check traces/model.trace" in done.output) == (0, True)
    assert pyport("check traces/model.trace model.py").exit_code == 0
    assert pyport("check traces/model.trace model.py --input x.mat").exit_code == 0


def test_emit_says_what_to_run(tmp_path):
    done = pyport("record model.m --input x.mat --emit copy")
    assert (done.exit_code, "pyport_record" in done.output) == (0, True)
    assert (tmp_path / "copy/pyport_record.m").exists()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("model.m", "--emit"),
        ("model.m -o t --emit copy", "--emit"),
        ("absent.m -o t", "absent.m"),
        ("model.py -o t", "model.py"),
        ("model.m -o t", "model.m:2"),
        ("model.m --input x.mat -o x.mat", "x.mat"),
        ("model.m --input x.mat -o model.m/t", "model.m"),
        ("model.m --input x.mat -o t --path nowhere", "nowhere"),
    ],
)
def test_what_cannot_be_recorded_is_refused_and_nothing_is_written(tmp_path, line, words):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = pyport(f"record {line}")
    assert (done.exit_code, words in done.output) == (2, True), done.output
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
