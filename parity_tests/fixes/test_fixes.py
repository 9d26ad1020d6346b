"""Which edits are offered, and which are not."""

import json
import subprocess

import numpy as np
import pytest

from parity_tests.report.patching import skip_without_patch
from pyport.parity import check, record
from pyport.parity.fixes import search
from pyport.report.patch import as_patch, fixes_of

pytestmark = pytest.mark.octave

X = "x = [2.5 0.5 4.25 3.1];\n", "x = np.array([2.5, 0.5, 4.25, 3.1])\n"


def offered(result):
    assert result.verdict == "diverged"
    return [each.fix and each.fix.after for each in result.divergences]


@pytest.fixture
def fixes(pair):
    return lambda matlab, python: offered(pair(X[0] + matlab, X[1] + python).check())


BORROWED = {
    "constant": ("y = 0.5 * x;", "y = 0.05*x   # half", "y = 0.5*x   # half"),
    "operator": ("y = x + x(1);", "y = x - x[0]", "y = x + x[0]"),
    "function": ("y = cos(x);", "y = np.sin(x)", "y = np.cos(x)"),
    "missing factor": ("y = 0.5 * x .^ 2;", "y = x**2", "y = 0.5 * x**2"),
    "renamed operand": ("a = x / 3;\nb = x / 7;\ny = a ./ b;", "p = x / 3\nq = x / 7\ny = p / p", "y = p / q"),
    "counter": (
        "y = 0;\nfor k = 1:4\ny = y + k * x(k);\nend",
        "y = 0\nfor i in range(4):\n    y += i * x[i]",
        "    y += (i + 1) * x[i]",
    ),
    "condition": (
        "y = 0;\nfor k = 1:4\nif x(k) > 1, y = y + x(k); end\nend",
        "y = 0\nfor v in x:\n    if v > 3: y += v",
        "    if v > 1: y += v",
    ),
    "loop bound": (
        "y = 0;\nfor k = 1:numel(x)\ny = y + x(k);\nend",
        "y = 0\nfor k in range(len(x) - 1):\n    y += x[k]",
        "for k in range(len(x)):",
    ),
    "print": ("fprintf('sd %.3f\\n', std(x));", "print(f'sd {x.std():.3f}')", "print(f'sd {x.std(ddof=1):.3f}')"),
    "two traps": ("y = var([x; 2 * x]);", "y = np.var([x, 2 * x])", "y = np.var([x, 2 * x], ddof=1, axis=0)"),
    "several lines": ("y = std(x);", "y = np.std(\n    x,\n)", "y = np.std(\n    x, ddof=1,\n)"),
    "shared line": ("w = 2 * x; y = std(w);", "w = 2 * x; y = w.std()  # é", "w = 2 * x; y = w.std(ddof=1)  # é"),
}


@pytest.mark.parametrize("name", BORROWED)
def test_only_the_wrong_characters_change(fixes, name):
    matlab, wrong, right = BORROWED[name]
    assert fixes(matlab, wrong) == [right]


def test_a_half_that_rounds_down_gets_matlabs_rounding_and_no_plus_one(pair):
    [after] = offered(pair("y = round(25 / 2);", "y = round(25 / 2)").check())
    for number, expected in ((25, 13), (26, 13), (-25, -13)):
        names = {"np": np}
        exec(after.replace("25", str(number)), names)
        assert names["y"] == expected


def test_a_product_with_a_number_is_not_taken_for_a_matrix_product(pair):
    matlab, python = (
        "A = reshape(sin(1:24), 3, 8);\ny = A(:, 8) * 2;",
        "A = np.sin(np.arange(1, 25)).reshape(8, 3).T\ny = A[:, 6] * 2",
    )
    assert offered(pair(matlab, python).check()) == ["y = A[:, 7] * 2"]


def test_a_subscript_that_fits_only_these_values_is_not_offered(pair):
    result = pair(X[0] + "y = mode(x);", X[1] + "y = x[0]").check()
    assert offered(result) == [None]
    assert any(each.startswith("Tried `y = x[1]`") and each.endswith("right.") for each in result.explanation)


def test_an_edit_that_leaves_a_second_mistake_in_its_statement_is_not_offered(fixes):
    assert fixes("y = abs(x) * 7;", "y = x * 3") == ["y = np.abs(x) * 7"]


def test_a_print_is_not_put_right_by_leaving_it_out(fixes):
    [after] = fixes("m = mean(x);\nfprintf('mean %.3f\\n', m);", "m = x.mean()\nprint(f'mean {-m:.3f}')")
    assert after == "print(f'mean {m:.3f}')"


def test_no_edit_sends_the_port_to_another_file(pair):
    python = X[1] + "np.savetxt('y.csv', [3 * x], delimiter=',')"
    result = pair(X[0] + "csvwrite('y.csv', sinh(x) + erf(x));", python).check()
    tried = [each for each in result.explanation if each.startswith("Tried `np.")]
    assert tried
    assert all("np.savetxt('y.csv', " in each for each in tried)


def test_a_wrong_temporary_gets_the_blame_and_the_edit(pair):
    result = pair(X[0] + "y = x / std(x);", X[1] + "s = x.std()\ny = x / s").check()
    assert (offered(result), result.divergences[0].python.line) == (["s = x.std(ddof=1)"], 3)
    assert "model.py:3" in result.summary


def test_each_of_two_mistakes_gets_its_edit(fixes):
    found = fixes("s = std(x);\ny = cos(x);", "s = x.std()\ny = np.sin(x)")
    assert found == ["s = x.std(ddof=1)", "y = np.cos(x)"]


def test_a_function_is_tried_on_other_arguments(pair):
    model = pair("function y = model(x)\ny = std(x);\nend", "def model(x):\n    return x.std()")
    [fix] = fixes_of([model.check(np.array([2.5, 0.5, 4.25, 3.1]))])
    assert (fix.after, fix.outcome) == (
        "    return x.std(ddof=1)",
        "every result then agrees, on these inputs and on 3 other sets",
    )


@pytest.mark.parametrize(
    ("head", "after"), [("import numpy", "y = numpy.fmod(a, 2)"), ("", "import numpy as np\ny = np.fmod(a, 2)")]
)
def test_an_edit_calls_numpy_what_the_port_calls_it(pair, head, after):
    model = pair("a = -3.3;\ny = rem(a, 2);", "")
    assert offered(model.check(edits={model.port: f"{head}\na = -3.3\ny = a % 2\n"})) == [after]


def test_the_patch_of_a_notebook_makes_it_match(pair, tmp_path):
    cells = [["%matplotlib inline\n", "import numpy as np\n", X[1]], ["w = 2 * x\n", "y = np.std(w)"]]
    notebook, reference = tmp_path / "model.ipynb", pair(X[0] + "w = 2 * x;\ny = std(w);", "").ref
    text = json.dumps({"cells": [{"cell_type": "code", "source": each} for each in cells]}, indent=1)
    notebook.write_text(text)
    patch = as_patch(fixes_of([check(reference, notebook)]), tmp_path)
    assert notebook.read_text() == text
    skip_without_patch()
    subprocess.run(["patch", "-p1"], input=patch, cwd=tmp_path, check=True, capture_output=True)
    assert check(reference, notebook).verdict == "match"


def test_a_recording_gets_no_fitted_edit_and_says_that_it_has_one_set_of_inputs(pair, tmp_path):
    model = pair(X[0] + "y = std(x);\n[~, k] = max(x);\nn = 2 * k;", X[1] + "y = x.std()\nn = 2 * x.argmax()")
    record(model.ref, tmp_path / "model.trace")
    result = check(tmp_path / "model.trace", model.port)
    assert offered(result) == ["y = x.std(ddof=1)", None]
    assert "a recording cannot be run on others" in result.divergences[0].fix.outcome


def test_no_edit_is_tried_unless_it_is_wanted(pair):
    result = pair(X[0] + "y = std(x);", X[1] + "y = x.std()").check(fixes=False)
    assert offered(result) == [None]


def test_a_fault_in_the_search_leaves_the_verdict_alone(pair, monkeypatch):
    monkeypatch.setattr(search, "proposals_for", lambda mistake: 1 / 0)
    result = pair(X[0] + "y = std(x);", X[1] + "y = x.std()").check()
    assert offered(result) == [None]
    assert "ZeroDivisionError" in result.explanation[-1]
