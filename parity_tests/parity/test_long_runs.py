"""Long runs are checked whole, and a run past the limit is never a match."""

import tracemalloc
import zipfile

import pytest

from pyport.parity import record
from pyport.parity.octave import runner, stream
from pyport.parity.octave.job import Setting
from pyport.parity.reference import LiveReference
from pyport.parity.source.matlab.program import load_program
from pyport.parity.sources import Sources

pytestmark = pytest.mark.octave


def loop(passes):
    return (
        f"s = 0.5;\nfor i = 1:{passes}\n s = s + 1 / i;\nend",
        f"s = 0.5\nfor i in range(1, {passes} + 1):\n    s = s + 1 / i<<| * (i != {passes - 7})>>",
    )


def test_one_slightly_wrong_late_pass_is_found(pair):
    both = pair(
        "s = 1000;\nfor i = 1:3000\n s = s + 1 / i;\nend",
        "s = 1000\nfor i in range(1, 3001):\n    s = s + 1 / i<<| * (i != 2993)>>",
    )
    assert both.catches().iteration == (("i", 2993),)


@pytest.mark.parametrize("when", ["i == 7", "i > 6", "i == 6007", "i > 6006", "i == 11_007"])
def test_a_long_loop_is_blamed_at_its_first_wrong_pass(pair, when):
    both = pair(
        "function y = model(n)\ns = 0;\nfor i = 1:n\n a = cos(i);\n s = s + a * a;\nend\ny = 2 * s;\nend",
        f"""
        def model(n):
            total = 0.0
            for i in range(1, n + 1):
                c = np.cos(i)<<| + 5 * ({when})>>
                total = total + c * c
            return 2 * total
        """,
    )
    first = next(i for i in range(1, 12_000) if eval(when))
    assert both.catches(12_000).iteration == (("i", first),)


def test_one_wrong_element_of_a_table_is_blamed_at_its_pass(pair):
    both = pair(
        "T = zeros(90);\nfor i = 1:90\n for j = 1:90\n  T(i, j) = i / j;\n end\nend",
        "T = np.zeros((90, 90))\nfor i in range(90):\n    for j in range(90):\n"
        "        T[i, j] = (i + 1) / (j + 1)<<| + (i == 70 and j == 11)>>",
    )
    assert both.catches().iteration == (("i", 71), ("j", 12))


def test_a_field_too_large_to_record_is_blamed_at_its_pass(pair):
    both = pair(
        "u = (1:30000) / 7;\nfor t = 1:400\n d = u / 500;\n u = u - d;\nend\nlast = sum(u);",
        "u = np.arange(1, 30001) / 7\nfor t in range(400):\n    d = u / 500<<| * (1 + (t >= 290))>>\n    u = u - d\n"
        "last = u.sum()",
    )
    assert both.catches().iteration == (("t", 291),)


def test_rounding_that_builds_up_over_a_long_loop_passes(pair):
    pair(
        "s = 0;\nfor i = 1:10000\n s = s + 0.1 + 0.2;\nend",
        "s = 0\nfor i in range(10000):\n    s = s + (0.1 + 0.2)",
    ).matches()


def test_a_fix_in_a_long_loop_is_proved_on_the_whole_run(pair):
    matlab = "s = 0;\nfor i = 1:12000\n a = cos(i / 7);\n s = s + a;\nend\ny = exp(s);"
    python = "s = 0\nfor i in range(1, 12000 + 1):\n    a = np.cos(i <</|//>> 7)\n    s = s + a\ny = np.exp(s)"
    assert pair(matlab, python).catches(fixes=True).fix.outcome.startswith("every result then agrees")
    assert pair(matlab, python + " + 1").wrong(fixes=True).divergences[0].fix is None


def test_only_strict_compares_every_pass(pair):
    both = pair(*loop(5000))
    assert both.matches().steps_compared < 1100
    assert both.matches(strict=True).steps_compared >= 5001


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
    assert "limit" in pair(*loop(10**9)).check(strict=True).summary


@pytest.mark.parametrize(
    ("matlab", "shown"),
    [
        ("'%d: %.2f %g%%\\n', -3, 0.5, NaN", "-3: 0.50 NaN%\n"),
        ("'%5d\\n', 1.5", "1.500000e+00\n"),
        ("'%d,', 1, 2", "1,2,"),
        ("'%s %d', 65, 2", "A 2"),
        ("'%2$d %1$d', 1, 2", "2 1"),
    ],
)
def test_the_quick_way_to_record_a_print_shows_what_matlab_would(pair, matlab, shown):
    program = load_program(pair(f"fprintf({matlab});", "").ref, Sources(), ())
    assert [each.text for each in LiveReference(program, Setting()).trace.printed] == [shown]
