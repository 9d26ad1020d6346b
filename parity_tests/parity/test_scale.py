"""Long runs are checked whole, and a run past the limit is never a match."""

import tracemalloc
import zipfile

import pytest

from pyport.parity import record
from pyport.parity.octave import runner, stream

pytestmark = pytest.mark.octave


def loop(passes):
    return (
        f"s = 0.5;\nfor i = 1:{passes}\n s = s + 1 / i;\nend",
        f"s = 0.5\nfor i in range(1, {passes} + 1):\n    s = s + 1 / i<<| * (i != {passes - 7})>>",
    )


def test_one_wrong_pass_in_a_hundred_thousand_is_found(pair):
    assert pair(*loop(100_000)).catches().iteration == (("i", 99_993),)


def test_every_pass_of_a_long_loop_is_compared(pair):
    assert pair(*loop(5000)).matches().steps_compared >= 5001


def test_filling_an_array_by_rows_records_only_what_is_written(pair, tmp_path):
    both = pair(
        "A = zeros(4000, 10);\nfor i = 1:4000\n A(i, :) = (1:10) / i;\nend",
        "A = np.zeros((4000, 10))\nfor i in range(4000):\n    A[i] = np.arange(1, 11) / (i + 1)<<| * (i != 3990)>>",
    )
    record(both.ref, tmp_path / "t")
    with zipfile.ZipFile(tmp_path / "t") as archive:
        assert archive.getinfo("steps.trace").file_size < 10 * (4000 * 10 * 8)
    both.ref = tmp_path / "t"
    assert both.catches().iteration == (("i", 3991),)


def test_repeated_checks_do_not_pile_up_their_traces(pair):
    both = pair("A = (1:2e6) / 7;", "A = np.arange(1, 2e6 + 1) / 7")
    both.matches()
    tracemalloc.start()
    try:
        for _ in range(12):
            both.matches()
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert held < 4 * 32e6


def test_one_wrong_element_in_a_million_is_found(pair):
    wrong = pair(
        "A = reshape(1:1e6, 1000, 1000) / 7;",
        "A = np.arange(1, 1e6 + 1).reshape(1000, 1000).T / 7\nA[600, 700] *= <<1|1 + 1e-9>>",
    ).wrong()
    assert [each.element for each in wrong.divergences] == ["(601,701)"]


@pytest.mark.parametrize(
    ("module", "limit"), [(runner, "MAX_TRACE_BYTES"), (stream, "MAX_STEPS")], ids=["bytes", "steps"]
)
def test_past_the_limit_the_check_says_how_to_narrow_it(pair, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 500)
    result = pair(*loop(1000)).check()
    assert (result.verdict, stream.NARROW_IT in result.summary) == ("error", True)


def test_a_run_past_the_limit_is_stopped_early(pair, monkeypatch):
    monkeypatch.setattr(runner, "MAX_TRACE_BYTES", 100_000)
    assert "limit" in pair(*loop(10**9)).check().summary
