"""With reuse=True, the reference runs again only if something that it could read has changed."""

import io
import time

import numpy as np
import pytest

from parity_tests.parity.pairs import Pair, write
from pyport.parity import progress, record
from pyport.parity.cache import REUSED

pytestmark = pytest.mark.octave


def outcome(both, **options):
    result = both.check(reuse=True, locate=False, **options)
    return result.verdict, REUSED in result.notes


def test_an_edit_of_the_port_reuses_the_reference(pair):
    both = pair("y = sqrt(2);", "y = np.sqrt(2)")
    assert outcome(both) == ("match", False)
    write(both.port, "y = 1.5")
    assert outcome(both) == ("diverged", True)
    assert REUSED not in both.check().notes


@pytest.mark.parametrize("file", ["code/helper.m", "code/sub/near.txt", "data/far1.txt"])
def test_a_changed_helper_or_data_file_runs_it_again(tmp_path, file):
    texts = {"helper.m": "function y = helper()\ny = 1;\nend", "sub/near.txt": "1", "../data/far1.txt": "1"}
    matlab = "y = helper() + load(['s', 'ub/near.txt']) + load(sprintf('../data/far%d.txt', 1));"
    both = Pair(tmp_path / "code", matlab, "y = np.sqrt(9)", texts)
    assert [outcome(both), outcome(both)] == [("match", False), ("match", True)]
    write(tmp_path / file, (tmp_path / file).read_text().replace("1", "2"))
    assert outcome(both) == ("diverged", False)


@pytest.mark.parametrize(
    ("matlab", "file"),
    [
        ("load('.gain')", "code/.gain"),
        ("load(fullfile(fileparts(pwd), 'data', 'k.txt'))", "data/k.txt"),
        ("load(fileread('where.txt'))", "data/k.txt"),
        ("str2double(fileread('gain.py'))", "code/gain.py"),
    ],
)
def test_so_does_a_file_at_a_path_that_no_text_spells_out(tmp_path, matlab, file):
    texts = {".gain": "1", "gain.py": "1", "../data/k.txt": "1", "where.txt": "../data/k.txt"}
    both = Pair(tmp_path / "code", f"y = 3 * {matlab};", "y = np.sqrt(9)", texts)
    assert [outcome(both), outcome(both)] == [("match", False), ("match", True)]
    write(tmp_path / file, "2")
    assert outcome(both) == ("diverged", False)


def test_other_inputs_run_it_again(pair):
    both = pair("x = 1;\ny = x * x;", "x = 1\ny = x + x")
    assert [outcome(both, inputs={"x": x}) for x in (2.0, 3.0)] == [("match", False), ("diverged", False)]


def test_a_recording_asks_for_as_many_outputs_as_it_is_told(pair, tmp_path):
    both = pair("function [a, b] = model(x)\na = x * 2 * nargout;\nb = 0;\nend", "def model(x):\n    return x * 2")
    record(both.ref, tmp_path / "t", 1.5, outputs=1)
    both.ref = tmp_path / "t"
    both.matches()


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", 0)
    with progress.shown():
        time.sleep(0.01)
        while is_terminal and not screen.getvalue():
            time.sleep(0.01)
    assert screen.getvalue().startswith("\rStarting (") == screen.getvalue().endswith(" \r") == is_terminal


def test_each_of_a_few_sets_of_arguments_keeps_its_own_run(pair):
    both = pair("function y = model(x)\ny = abs(x) / 3;\nend", "def model(x):\n    return x / 3")
    results = [both.check(x, reuse=True) for x in (2.0, -2.0, 2.0, -2.0)]
    assert [result.verdict for result in results] == ["match", "diverged", "match", "diverged"]
    assert [REUSED in result.notes for result in results] == [False, False, True, True]


def test_a_kept_run_has_its_own_copy_of_the_arguments(pair):
    both, x = pair("function y = model(x)\ny = mean(x);\nend", "def model(x):\n    return x.mean()"), np.ones(3) / 7
    both.matches(x, reuse=True)
    x[0] = 9
    assert REUSED in both.matches(np.ones(3) / 7, reuse=True).notes


@pytest.mark.parametrize("reuse", [False, True])
def test_the_reference_sees_the_environment_as_it_is_now(pair, monkeypatch, reuse):
    both = pair("y = numel(getenv('STATION')) / 7;", "import os\ny = len(os.environ.get('STATION', '')) / 7")
    for station in ("north", "it's", None):
        monkeypatch.setenv("STATION", station) if station else monkeypatch.delenv("STATION")
        assert both.matches(reuse=reuse).reference.variables["y"] == len(station or "") / 7
