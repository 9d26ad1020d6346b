"""What counts as a step."""

import numpy as np
import pytest

from parity_tests.parity.pairs import left_out, places
from pyport.parity import run_port, run_reference

pytestmark = pytest.mark.octave

X = "x = [1.5 2.25 4.75 8.5];\n", "x = np.array([1.5, 2.25, 4.75, 8.5])\n"
PYPLOT = "import matplotlib.pyplot as plt\n"


def test_line_numbers_are_the_files_own(pair):
    _, wrong = pair(
        X[0] + "\n% note\nm = ...\n  mean(x);\n\ny = x - m;", X[1] + "m = x.mean()\n\ny = x <<-|+>> m"
    ).proves()
    assert (wrong.matlab.line, wrong.matlab.text.rstrip(";"), wrong.python.text) == (7, "y = x - m", "y = x + m")


def test_helper_files_and_modules_are_traced(pair):
    files = {
        "centre.m": "function y = centre(x)\nm = mean(x);\ny = x - m;\nend\n",
        "tools.py": "def centre(x):\n    m = x.<<mean|max>>()\n    y = x - m\n    return y\n",
    }
    _, wrong = pair(X[0] + "z = centre(x);", "from tools import centre\n" + X[1] + "z = centre(x)", files).proves()
    assert (wrong.variable, wrong.matlab.file.name, wrong.matlab.line) == ("m", "centre.m", 2)


def test_a_write_in_place_is_a_step(pair):
    pair(X[0] + "y = -x;\ny = sort(y);\nlow = y(1);", X[1] + "y = -x\ny<<|[:2]>>.sort()\nlow = y[0]").proves()


def test_np_empty_must_be_filled(pair):
    matlab = X[0] + "d = zeros(1, 4);\nfor i = 2:4\n d(i) = x(i) - x(i-1);\nend"
    loop = "for i in range(1, 4):\n    d[i] = x[i] - x[i - 1]"
    pair(matlab, X[1] + "d = np.empty(4)\nd[0] = 0\n" + loop).matches()
    _, wrong = pair(matlab, X[1] + "d = np.<<zeros|empty>>(4)\n" + loop).proves()
    assert "never written" in wrong.hint


def test_a_write_through_shared_memory_is_blamed_when_a_wrong_step_reads_it(pair):
    result = pair(
        X[0] + "old = x;\nx(1) = 9;\nchange = sum(x - old);",
        X[1] + "old = x<<.copy()|>>\nx[0] = 9\nchange = sum(x - old)",
    ).rejects()
    assert [each.python.line in (3, 4) for each in result.divergences] == [True]
    assert "the two are one array" in result.divergences[0].message


def test_a_write_through_shared_memory_is_blamed_when_a_condition_reads_it(pair):
    result = pair(
        X[0] + "for k = 1:9\n old = x;\n x(4) = x(4) / 2;\n if norm(x - old) < 1\n  break\n end\nend",
        X[1] + "for k in range(9):\n    old = x<<.copy()|>>\n    x[3] /= 2\n"
        "    if np.linalg.norm(x - old) < 1:\n        break",
    ).rejects()
    assert [each.python.line in (4, 5) for each in result.divergences] == [True]


def test_shared_memory_spoils_a_final_variable_that_nothing_reads_again(pair):
    pair(X[0] + "y = x;\ny(1) = 9;\ns = sum(y);", X[1] + "y = x<<.copy()|>>\ny[0] = 9\ns = y.sum()").rejects()


@pytest.mark.parametrize(
    "printing",
    [
        "print(f'spread {x.std(ddof=<<1|0>>):.3f}')",
        "print('spread %.3f' % x.std(ddof=<<1|0>>))",
    ],
)
def test_printed_numbers_are_steps(pair, printing):
    result, _ = pair(X[0] + "fprintf('spread %.3f\\n', std(x));", X[1] + printing).proves()
    assert [row.status for row in result.rows if row.kind == "print"] == ["match"]


def test_another_number_without_the_label_is_a_doubt_unless_the_check_is_strict(pair):
    both = pair(X[0] + "fprintf('spread %.3f\\n', std(x));", X[1] + "print(x.std(ddof=<<1|0>>))")
    assert both.doubts() == [("print-missing", "fprintf")]
    both.proves(strict=True)


@pytest.mark.parametrize(
    "drawing",
    [
        "plt.plot(x, x**2, 'r', x, <<2|3>> * x, 'b')",
        "plt.plot(x, x**2, color='red')\nplt.plot(x, <<2|3>> * x, linewidth=2)",
        "plt.plot(x, np.column_stack([x**2, <<2|3>> * x]))",
        "ax = plt.figure().add_subplot()\nax.plot(x, x**2)\nax.plot(x, <<2|3>> * x)",
    ],
)
def test_plots_are_compared_by_series(pair, drawing):
    pair(X[0] + "plot(x, x.^2, 'r', x, 2*x, 'b');", PYPLOT + X[1] + drawing).proves()


def test_each_side_keeps_its_figures(pair):
    both = pair(
        X[0] + "figure; plot(x, 2*x); title('Twice');",
        PYPLOT + X[1] + "plt.plot(x, 2 * x)\nplt.title('Twice')\nplt.show()",
    )
    for side in run_reference(both.ref), run_port(both.port):
        (figure,) = side.figures
        assert figure.labels["title"] == "Twice"
        assert np.ravel(figure.series[0].data[1]).tolist() == [3, 4.5, 9.5, 17]


def test_an_input_replaces_the_first_assignment_and_survives_clear_all(pair):
    both = pair(
        "clear all\nx = 1;\nclear all\nk = 0;\nk = k + 1;\ny = k * 2;", "x = 1\nk = 0\nk = k + 1\ny = k * <<2|3>>"
    )
    result, _ = both.proves(inputs={"k": 4.0})
    assert result.reference.variables["y"] == result.port.variables["y"] == 10


def test_an_input_is_listed_as_not_compared(pair):
    result = pair("x = 1;\ny = x * 2;", "x = 7\ny = x * 2").matches(inputs={"x": np.array([1.5, 2.5])})
    assert list(left_out(result)) == ["x"]


def test_a_port_cannot_change_the_callers_input(pair):
    given = np.array([1.5, 2.5])
    pair("x = 1;\nx = x * 2;", "x = 1\nx *= <<2|3>>").proves(inputs={"x": given})
    assert given.tolist() == [1.5, 2.5]


@pytest.mark.parametrize(("name", "file"), [("b", "model.m"), ("a", "model.py")])
def test_an_input_that_one_side_never_assigns_is_an_error(pair, name, file):
    result = pair("a = 1;\ny = a * 2;", "b = 1\ny = b * 2").check(inputs={name: 1.0})
    assert result.verdict == "error"
    assert f"{file} never assigns `{name}`" in result.summary


def test_edits_are_checked_in_place_of_the_file(pair):
    both = pair(X[0] + "y = x * 2;", X[1] + "y = x * 2")
    assert places(both.check(edits={both.ref: X[0] + "y = x * 3;"})) == [("y", 2, 3)]
    both.matches()
