"""Helpers in a folder that the reference puts on the path are traced, however it spells that folder."""

from pathlib import Path

import pytest

import pyport.scripts
from parity_tests.parity.pairs import write
from pyport.parity import check, record
from pyport.reference import reference_folder
from pyport.report.terminal import as_text

pytestmark = pytest.mark.octave

CLIPPED = "function y = clipped(x)\ntop = 50;\ny = min(x, top) / 3;\nend"
PORT = "def clipped(x):\n    top = <<50|60>>\n    y = np.minimum(x, top) / 3\n    return y\nr = clipped(1.5)"
BUILT = "addpath(['kit/' lower('LIB')]);\nr = clipped(1.5);"


def dividing_by(number):
    return f"function y = part(x)\ny = x / {number};\nend"


@pytest.mark.parametrize(
    "matlab",
    [
        BUILT,
        "addpath(fullfile(fileparts(fullfile(pwd, 'other')), 'kit', 'lib'));\nr = clipped(1.5);",
        "addpath(genpath(lower('KIT')));\nr = clipped(1.5);",
        "path(path, 'kit/lib');\nr = clipped(1.5);",
        BUILT + "\nrmpath('kit/lib');",
    ],
)
def test_a_wrong_step_that_reaches_no_result(pair, matlab):
    divergence = pair(matlab, PORT, {"kit/lib/clipped.m": CLIPPED}).proves(strict=True)[1]
    assert (divergence.matlab.file.name, divergence.matlab.line) == ("clipped.m", 2)


def test_a_recording_has_the_helper(pair, tmp_path):
    both = pair(BUILT, PORT, {"kit/lib/clipped.m": CLIPPED})
    record(both.ref, tmp_path / "model.trace")
    (tmp_path / "kit/lib/clipped.m").unlink()
    assert check(tmp_path / "model.trace", both.port, strict=True).verdict == "match"
    assert check(tmp_path / "model.trace", both.port, strict=True, edits=both.mistake).verdict == "diverged"


def test_a_kept_run_is_outdated_by_its_helper(pair, tmp_path):
    both, helper = pair(BUILT, PORT, {"kit/lib/clipped.m": CLIPPED}), tmp_path / "kit/lib/clipped.m"
    for _ in range(2):
        assert helper in both.matches(reuse=True).reference.sources
    assert both.check(reuse=True, edits={helper: CLIPPED.replace("/ 3", "/ 4")}).verdict == "diverged"
    both.matches(reuse=True)
    write(helper, CLIPPED.replace("/ 3", "/ 5"))
    assert both.check(reuse=True).verdict == "diverged"


def test_the_folder_added_last_goes_first(pair):
    files = {"old/part.m": dividing_by(4), "new/part.m": dividing_by(3)}
    both = pair("addpath('old');\naddpath('new');\nr = part(1.7);", "r = 1.7 / <<3|4>>", files)
    both.proves()
    assert both.matches_as_advised(strict=True) == ["part"]


def test_one_folder_after_another(pair):
    matlab = (
        "r = [];\nfor k = 3:4\naddpath(sprintf('v%d', k));\nr(end + 1) = part(1.7);\nrmpath(sprintf('v%d', k));\nend"
    )
    pair(matlab, "r = 1.7 / np.array([3, <<4|3>>])", {f"v{k}/part.m": dividing_by(k) for k in (3, 4)}).rejects()


def test_the_papers_pair_as_a_user_would_check_it():
    port = Path(pyport.scripts.__file__).with_name("face_recognition.py")
    result = check(reference_folder() / "scripts/face_recognition.m", port, strict=True)
    assert result.verdict == "match", as_text(result)
    assert "pso_minimize.m" in {row.matlab.file.name for row in result.rows if row.matlab and row.status == "match"}
