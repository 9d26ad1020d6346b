"""Nothing in a reference waits for a person."""

import pytest

from parity_tests.isolation.conftest import kind  # noqa: F401
from parity_tests.parity.pairs import write
from pyport.parity import CannotRun, run_reference

pytestmark = [pytest.mark.octave, pytest.mark.both_octaves, pytest.mark.usefixtures("kind")]

REMOVES = "mkdir('d/e'); rmdir('d', 's'); y = 1 + isfolder('d');"


@pytest.mark.parametrize(
    "code",
    [
        REMOVES,
        "confirm_recursive_rmdir(true); " + REMOVES,
        "kbhit; y = 1 + numel(kbhit(1));",
        "gtext('here'); ginput(1); uiwait(msgbox('done')); waitfor(0); y = 1;",
        "eval('dbstop if caught error'); try, error('x'); catch, y = 1; end",
        "debug_on_warning(true); warning('x'); y = 1;",
        "[status, text] = system('cat'); y = 1 + status + numel(text);",
        "system('touch a; rm -i a'); y = double(isfile('a'));",
    ],
)
def test_it_carries_on(tmp_path, code):
    for _ in range(2):
        assert run_reference(write(tmp_path / "s.m", code), timeout=20).variables["y"] == 1


@pytest.mark.parametrize("call", ["kbhit()", "yes_or_no('?')", "menu('?', 'a', 'b')", "ginput(1)", "uigetfile()"])
def test_an_answer_that_is_used_must_be_given(tmp_path, call):
    script = write(tmp_path / "s.m", f"k = {call};\ny = k + 1;")
    with pytest.raises(CannotRun, match=rf"s\.m:1: .*{call.partition('(')[0]}\(\) would wait for an answer"):
        run_reference(script, timeout=20)
    assert run_reference(script, inputs={"k": 2.0}, timeout=20).variables["y"] == 3
